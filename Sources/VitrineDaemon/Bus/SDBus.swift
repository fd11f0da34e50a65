import VitrineSystem

/// The functions of sd-bus that we use. They are looked up at run time, so that the program runs without them.
package struct SDBus {
  package typealias Object = OpaquePointer?
  package typealias Text = UnsafePointer<CChar>?
  package typealias Out = UnsafeMutablePointer

  package let new: @convention(c) (Out<Object>) -> Int32
  package let setAddress: @convention(c) (Object, Text) -> Int32
  package let start: @convention(c) (Object) -> Int32
  package let process: @convention(c) (Object, Out<Object>) -> Int32
  package let send: @convention(c) (Object, Object, Out<UInt64>) -> Int32
  package let close: @convention(c) (Object) -> Void
  package let release: @convention(c) (Object) -> Object
  package let newCall: @convention(c) (Object, Out<Object>, Text, Text, Text, Text) -> Int32
  package let append: @convention(c) (Object, CChar, Text) -> Int32
  package let replyCookie: @convention(c) (Object, Out<UInt64>) -> Int32
  package let enter: @convention(c) (Object, CChar, Text) -> Int32
  package let read: @convention(c) (Object, CChar, UnsafeMutableRawPointer) -> Int32
  package let releaseMessage: @convention(c) (Object) -> Object
  package let setDescriptors: @convention(c) (Object, Int32, Int32) -> Int32
  package let setBusClient: @convention(c) (Object, Int32) -> Int32
  package let addMatch: @convention(c) (Object, Object, Text, Object, Object) -> Int32
  package let wait: @convention(c) (Object, UInt64) -> Int32
  package let setAutoStart: @convention(c) (Object, Int32) -> Int32
  package let isSignal: @convention(c) (Object, Text, Text) -> Int32
  package let destination: @convention(c) (Object) -> Text
  package let isAtEnd: @convention(c) (Object, Int32) -> Int32
  package let skip: @convention(c) (Object, Text) -> Int32
  package let leave: @convention(c) (Object) -> Int32
  let openContainer: @convention(c) (Object, CChar, Text) -> Int32
  let closeContainer: @convention(c) (Object) -> Int32
  let call: @convention(c) (Object, Object, UInt64, Object, Out<Object>) -> Int32

  /// Returns one of D-Bus's letters for types.
  package static func code(_ letter: Unicode.Scalar) -> CChar { CChar(letter.value) }

  package init?() {
    guard let library = try? SharedLibrary("libsystemd.so.0") else { return nil }
    func find<Function>(_ name: String) throws(VitrineError) -> Function { try library.symbol("sd_bus_" + name) }
    do {
      new = try find("new")
      setAddress = try find("set_address")
      start = try find("start")
      process = try find("process")
      send = try find("send")
      close = try find("close")
      release = try find("unref")
      newCall = try find("message_new_method_call")
      append = try find("message_append_basic")
      replyCookie = try find("message_get_reply_cookie")
      enter = try find("message_enter_container")
      read = try find("message_read_basic")
      releaseMessage = try find("message_unref")
      setDescriptors = try find("set_fd")
      setBusClient = try find("set_bus_client")
      addMatch = try find("add_match")
      wait = try find("wait")
      setAutoStart = try find("message_set_auto_start")
      isSignal = try find("message_is_signal")
      destination = try find("message_get_destination")
      isAtEnd = try find("message_at_end")
      skip = try find("message_skip")
      leave = try find("message_exit_container")
      openContainer = try find("message_open_container")
      closeContainer = try find("message_close_container")
      call = try find("call")
    } catch { return nil }
  }
}
