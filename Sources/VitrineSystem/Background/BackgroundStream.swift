import CSystem

/// A thread that listens to something for as long as the process lasts, and whose events come back on an event loop.
///
/// The thread may wait for as long as it likes, and the loop wakes only for its events. They are received in order, and
/// only while the stream is held.
package final class BackgroundStream<Event> {
  /// What the stream shares with its thread. Only the loop's thread touches `receive`.
  private final class Receiver {
    var receive: ((Event) -> Void)?
  }

  private let receiver = Receiver()

  /// Starts `listen`, which must touch nothing that the loop's thread uses. A loop on a virtual clock has no streams.
  package init(
    on loop: EventLoop, listen: @escaping (_ send: @escaping (Event) -> Void) -> Void,
    receive: @escaping (Event) -> Void
  ) throws(Errno) {
    guard let mailbox = loop.openMailbox() else { throw Errno(EMFILE) }
    receiver.receive = receive
    let thread = try startThread { [receiver] in
      listen { event in mailbox.post { receiver.receive?(event) } }
    }
    pthread_detach(thread)
  }

  deinit { receiver.receive = nil }
}
