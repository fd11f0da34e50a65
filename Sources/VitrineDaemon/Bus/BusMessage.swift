/// A D-Bus message that has arrived. It is read from front to back.
package final class BusMessage {
  private let message: OpaquePointer
  private let library: SDBus

  /// Takes over the reference that sd-bus has handed out.
  package init(_ message: OpaquePointer, _ library: SDBus) {
    self.message = message
    self.library = library
  }

  deinit { _ = library.releaseMessage(message) }

  /// Whether it answers one of our calls, perhaps with an error.
  package var isReply: Bool {
    var cookie: UInt64 = 0
    return library.replyCookie(message, &cookie) >= 0
  }

  /// The bus checks a broadcast's sender against our rules. A signal that is addressed to us could be anybody's.
  package func isBroadcast(_ interface: String, _ member: String) -> Bool {
    library.isSignal(message, interface, member) > 0 && library.destination(message) == nil
  }

  /// Goes into the next item, if it is a container of this type.
  package func enter(_ type: Unicode.Scalar) -> Bool { library.enter(message, SDBus.code(type), nil) > 0 }

  /// Passes over the rest of the current container, and goes on after it.
  package func leave() {
    while library.isAtEnd(message, 0) == 0 && library.skip(message, nil) > 0 {}
    _ = library.leave(message)
  }

  package func readText() -> String? {
    var text: UnsafePointer<CChar>?
    let result = withUnsafeMutablePointer(to: &text) { library.read(message, SDBus.code("s"), $0) }
    return result > 0 ? text.map { String(cString: $0) } : nil
  }

  /// Reads an item of one of the 64-bit types.
  package func readBits(_ type: Unicode.Scalar) -> UInt64? {
    var bits: UInt64 = 0
    return library.read(message, SDBus.code(type), &bits) > 0 ? bits : nil
  }

  package func readNumber() -> Int32? {
    var number: Int32 = 0
    return library.read(message, SDBus.code("i"), &number) > 0 ? number : nil
  }
}
