import CSystem
import CWayland

/// Our end of an object in the compositor. Its events come for as long as it is held.
final class Proxy {
  enum Argument {
    /// Signed or not, only the low 32 bits are sent.
    case number(Int)
    case text(String)
    case object(Proxy?)
    /// The object that the request makes.
    case new
  }

  /// It is valid only in the handler. The library has checked its arguments against the interface's signature.
  struct Event {
    let opcode: Int
    fileprivate let arguments: UnsafeMutablePointer<wayland_argument>

    subscript(index: Int) -> Int { Int(arguments[index].number) }

    func text(at index: Int) -> String {
      arguments[index].pointer.map { String(cString: $0.assumingMemoryBound(to: CChar.self)) } ?? ""
    }

    func numbers(at index: Int) -> [Int] {
      guard let array = arguments[index].pointer?.load(as: wayland_array.self), let bytes = array.bytes else {
        return []
      }
      return (0..<array.size / 4).map { Int(bytes.loadUnaligned(fromByteOffset: 4 * $0, as: Int32.self)) }
    }
  }

  private let connection: Connection
  /// It is nil if the connection had failed, and requests then do nothing.
  private let pointer: OpaquePointer?
  private var handler: (Event) -> Void = { _ in }

  init(
    _ interface: InterfaceName, madeBy opcode: Int, of parent: OpaquePointer?, _ arguments: [Argument],
    on connection: Connection
  ) {
    self.connection = connection
    pointer = Self.marshal(opcode, of: parent, arguments, making: interface, with: connection.library)
    guard pointer != nil else { return }
    let dispatch: WaylandLibrary.Dispatcher = { address, _, opcode, _, arguments in
      guard let address, let arguments else { return 0 }
      let proxy = Unmanaged<Proxy>.fromOpaque(address).takeUnretainedValue()
      // A handler may drop its own proxy.
      withExtendedLifetime(proxy) { proxy.handler(Event(opcode: Int(opcode), arguments: arguments)) }
      return 0
    }
    _ = connection.library.addDispatcher(pointer, dispatch, Unmanaged.passUnretained(self).toOpaque(), nil)
  }

  deinit { if pointer != nil { connection.library.destroy(pointer) } }

  func handling(_ handler: @escaping (Event) -> Void) -> Proxy {
    self.handler = handler
    return self
  }

  func send(_ opcode: Int, _ arguments: [Argument] = []) {
    _ = Self.marshal(opcode, of: pointer, arguments, making: nil, with: connection.library)
  }

  /// Sends a request that makes another object.
  func make(_ interface: InterfaceName, by opcode: Int, _ arguments: [Argument] = [.new]) -> Proxy {
    Proxy(interface, madeBy: opcode, of: pointer, arguments, on: connection)
  }

  private static func marshal(
    _ opcode: Int, of target: OpaquePointer?, _ arguments: [Argument], making interface: InterfaceName?,
    with library: WaylandLibrary
  ) -> OpaquePointer? {
    guard target != nil else { return nil }
    var texts: [UnsafeMutablePointer<CChar>?] = []
    defer { for text in texts { free(text) } }
    var packed: [wayland_argument] = []
    for argument in arguments {
      switch argument {
      case .number(let number): packed.append(wayland_argument(number: Int32(truncatingIfNeeded: number)))
      case .text(let text):
        let copy = strdup(text)
        texts.append(copy)
        packed.append(wayland_argument(pointer: copy))
      case .object(let object): packed.append(wayland_argument(pointer: UnsafeRawPointer(object?.pointer)))
      case .new: packed.append(wayland_argument(pointer: nil))
      }
    }
    // The library only keeps the version for us to ask, which we never do.
    return library.marshal(target, UInt32(opcode), interface.flatMap { library.interface($0) }, 0, 0, &packed)
  }
}
