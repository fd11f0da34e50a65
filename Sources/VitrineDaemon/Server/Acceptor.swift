import CSystem
import VitrineModel
import VitrineSystem

/// Takes the connections that come to a listening socket.
package final class Acceptor {
  /// While it is set, new clients wait in the socket's queue.
  var isFull = false { didSet { watch?.interest = isFull ? .nothing : .reading } }

  private var watch: EventLoop.Watch?
  private var pause: EventLoop.Timer?

  package init(listener: FileDescriptor, loop: EventLoop, action: @escaping (FileDescriptor) -> Void) {
    pause = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in if !isFull { watch?.interest = .reading } }
    watch = EventLoop.Watch(listener.number, on: loop) { [unowned(unsafe) self] in
      do throws(Errno) {
        action(try listener.accept())
      } catch {
        guard error.code != EAGAIN else { return }
        // We are out of descriptors or memory. The client is still queued, and would wake us at once.
        watch?.interest = .nothing
        pause?.fire(after: .milliseconds(100))
      }
    }
  }
}
