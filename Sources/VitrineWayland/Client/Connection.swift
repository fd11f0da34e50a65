import CSystem
import VitrineSystem

/// A connection to a compositor. None of its calls waits.
final class Connection {
  let library: WaylandLibrary
  let display: OpaquePointer
  /// The library has a descriptor of its own for it.
  let socket: FileDescriptor

  init(socket: FileDescriptor, library: WaylandLibrary) throws(VitrineError) {
    let duplicate = vitrine_fcntl(socket.number, F_DUPFD_CLOEXEC, 3)
    guard duplicate >= 0, let display = library.connect(duplicate) else {
      throw VitrineError("cannot talk to the compositor: \(Errno.current.description)")
    }
    self.library = library
    self.display = display
    self.socket = socket
  }

  deinit { library.disconnect(display) }

  /// Reads a few kilobytes of events at most, and runs their handlers.
  func receive() throws(VitrineError) {
    let hasRead = library.prepareRead(display) != 0 || library.readEvents(display) == 0
    guard !hasRead || library.dispatchPending(display) < 0 else { return }
    let error = Errno(library.lastError(display))
    let isGone = error.code == EPIPE || error.code == ECONNRESET
    throw VitrineError(isGone ? "the compositor has gone" : "cannot talk to the compositor: \(error.description)")
  }

  /// Sends the requests made so far. We send so little unasked that a full socket means a broken compositor. After any
  /// failure the socket becomes readable, and `receive` reports it.
  func flush() {
    if library.flush(display) < 0 { hangUp() }
  }

  /// Ends the connection, and with it the window, whoever else still has the socket open.
  func hangUp() { socket.shutDown() }

  /// The callback's one event comes when the compositor has handled all earlier requests.
  func sync(then action: @escaping () -> Void) -> Proxy {
    Proxy(.callback, madeBy: Requests.Display.sync, of: display, [.new], on: self).handling { _ in action() }
  }

  func makeRegistry() -> Proxy { Proxy(.registry, madeBy: Requests.Display.getRegistry, of: display, [.new], on: self) }
}
