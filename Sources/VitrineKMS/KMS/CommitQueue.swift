import CSystem
import VitrineModel
import VitrineSystem

/// One card's link to the event loop, and the thread for those of its commits that may block.
///
/// It lasts from one `joinLoop` to the next `leaveLoop`. Each card has its own, so a slow panel holds up no other card.
final class CommitQueue {
  unowned(unsafe) let display: DeviceDisplay
  var isIdle: Bool { jobCount == 0 }
  /// False while chores wait for the cards to fall idle, which with two slow cards they otherwise never might.
  var takesJobs: Bool { !display.hasChores }

  private var worker: (any Worker)?
  private var jobCount = 0

  init(display: DeviceDisplay) { self.display = display }

  /// Makes a commit on the card's thread, and gives `completion` its outcome on the loop's.
  func submit(_ commit: consuming Commit, then completion: @escaping (Commit.Outcome) -> Void) {
    if worker == nil { worker = display.kernel.makeWorker() }
    jobCount += 1
    var outcome = Commit.Outcome()
    worker?.run(
      { [commit, kernel = display.kernel] in outcome = commit.send(timedBy: kernel) },
      then: { [unowned(unsafe) self, unowned(unsafe) display] in
        jobCount -= 1
        completion(outcome)
        display.startChores()
      })
  }
}

/// One frame's call to the driver, with all that it needs, so that any thread can make it.
struct Commit {
  enum Kind {
    /// Sets everything up. It blocks until the picture is on screen.
    case modeSet(Mode)
    /// Tells the driver to copy the damage. It blocks until that is done.
    case flush
    /// Is meant to return at once. An event with the token follows.
    case flip(token: UInt)
  }

  struct Outcome {
    var error: Errno?
    /// How long the call took, in nanoseconds.
    var duration: Int64 = 0
  }

  let kind: Kind
  let pipeline: Pipeline
  let buffer: DumbBuffer
  let damage: [PixelRect]

  func send(timedBy kernel: any Kernel) -> Outcome {
    var outcome = Outcome()
    let start = kernel.now
    do throws(Errno) {
      if buffer.memory.isLost { throw Errno(ENODEV) }
      switch kind {
      case .modeSet(let mode): try pipeline.show(buffer, mode: mode)
      case .flush: try pipeline.flush(buffer, damage: damage)
      case .flip(let token): try pipeline.flip(to: buffer, damage: damage, token: token)
      }
    } catch {
      outcome.error = error
    }
    outcome.duration = kernel.now - start
    return outcome
  }
}
