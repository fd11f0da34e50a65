import CSystem
import CWayland
import VitrineSystem

/// The functions of libwayland-client that we use. They are looked up at run time, so that the program runs without them.
///
/// What it loads and allocates lasts as long as the process, so make one and keep it.
package struct WaylandLibrary {
  typealias Object = OpaquePointer?
  typealias Interface = UnsafePointer<wayland_interface>
  typealias Arguments = UnsafeMutablePointer<wayland_argument>?
  typealias Dispatcher = @convention(c) (UnsafeRawPointer?, Object, UInt32, UnsafeRawPointer?, Arguments) -> Int32

  let connect: @convention(c) (Int32) -> Object
  let disconnect: @convention(c) (Object) -> Void
  let flush: @convention(c) (Object) -> Int32
  let prepareRead: @convention(c) (Object) -> Int32
  let readEvents: @convention(c) (Object) -> Int32
  let dispatchPending: @convention(c) (Object) -> Int32
  let lastError: @convention(c) (Object) -> Int32
  let marshal: @convention(c) (Object, UInt32, Interface?, UInt32, UInt32, Arguments) -> Object
  let addDispatcher: @convention(c) (Object, Dispatcher, UnsafeRawPointer?, UnsafeRawPointer?) -> Int32
  let destroy: @convention(c) (Object) -> Void

  private var interfaces: [InterfaceName: Interface] = [:]

  /// Reads the library from disk, which may block.
  package init() throws(VitrineError) {
    do { try self.init(SharedLibrary("libwayland-client.so.0")) } catch {
      throw VitrineError("a window needs " + error.description)
    }
  }

  private init(_ library: SharedLibrary) throws(VitrineError) {
    connect = try library.symbol("wl_display_connect_to_fd")
    disconnect = try library.symbol("wl_display_disconnect")
    flush = try library.symbol("wl_display_flush")
    prepareRead = try library.symbol("wl_display_prepare_read")
    readEvents = try library.symbol("wl_display_read_events")
    dispatchPending = try library.symbol("wl_display_dispatch_pending")
    lastError = try library.symbol("wl_display_get_error")
    marshal = try library.symbol("wl_proxy_marshal_array_flags")
    addDispatcher = try library.symbol("wl_proxy_add_dispatcher")
    destroy = try library.symbol("wl_proxy_destroy")
    for name in InterfaceName.allCases {
      if let messages = name.messages {
        interfaces[name] = Self.describe(name, requests: messages.requests, events: messages.events)
      } else {
        interfaces[name] = try library.symbol(name.rawValue + "_interface") as Interface
      }
    }
    // The library would write to standard error, which may block.
    typealias Logger = @convention(c) (UnsafeRawPointer?, UnsafeRawPointer?) -> Void
    let setLogger: @convention(c) (Logger) -> Void = try library.symbol("wl_log_set_handler_client")
    setLogger { _, _ in }
  }

  func interface(_ name: InterfaceName) -> Interface? { interfaces[name] }

  private static func describe(_ name: InterfaceName, requests: String, events: String) -> Interface {
    let requests = describe(requests)
    let events = describe(events)
    let interface = UnsafeMutablePointer<wayland_interface>.allocate(capacity: 1)
    interface.initialize(
      to: wayland_interface(
        name: strdup(name.rawValue), version: 1, request_count: Int32(requests.count), requests: requests.baseAddress,
        event_count: Int32(events.count), events: events.baseAddress))
    return UnsafePointer(interface)
  }

  private static func describe(_ messages: String) -> UnsafeMutableBufferPointer<wayland_message> {
    let words = Array(messages.utf8)[...].words
    let table = UnsafeMutableBufferPointer<wayland_message>.allocate(capacity: words.count)
    for (opcode, word) in words.enumerated() {
      let parts = word.utf8.split { $0 == UInt8(ascii: ":") }.map { Array($0)[...].text }
      let signature = parts.dropFirst().first ?? ""
      // Null stands for any interface.
      let interfaces = calloc(signature.utf8.count + 1, MemoryLayout<Interface>.stride)
      table[opcode] = wayland_message(
        name: strdup(parts[0]), signature: strdup(signature), argument_interfaces: interfaces)
    }
    return table
  }
}
