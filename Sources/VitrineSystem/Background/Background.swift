// Work that may block for ever, such as a read from a mount whose server has gone, is done here.
//
// A thread alone would not do. One that is stuck in the kernel cannot be killed, and until it ends, its process keeps
// every socket and device open and cannot be waited for. So each piece of work gets a thread, and that thread hands it
// to a child process which shares our memory but none of our descriptors. If the child sticks, we can still exit.

import CSystem

/// Runs work away from the calling thread.
package enum Background {
  /// Runs `work` in a child process that shares our memory, and then `finish` on the thread that waited for it.
  ///
  /// Of our descriptors, `work` has only those in `kept`, and any that it opens end with it. So it must not log, return
  /// an open file or start background work of its own.
  package static func run(keeping kept: [Int32] = [], _ work: @escaping () -> Void, finish: @escaping () -> Void = {}) {
    runOnThread {
      runInChild(keeping: kept, work)
      finish()
    }
  }

  /// Runs `body` on a thread of its own. If the system allows no more threads, the caller's runs it.
  package static func runOnThread(_ body: @escaping () -> Void) {
    if let thread = try? startThread(body) { pthread_detach(thread) } else { body() }
  }

  private static func runInChild(keeping kept: [Int32], _ work: @escaping () -> Void) {
    var hasStarted = false
    var hasFinished = false
    let closure = ThreadBody {
      hasStarted = true
      vitrine_end_with_parent()
      vitrine_set_thread_name("background")
      FileDescriptor.closeAll(except: kept)
      work()
      hasFinished = true
    }
    withExtendedLifetime(closure) {
      vitrine_run_in_child(
        { address in
          Unmanaged<ThreadBody>.fromOpaque(address!).takeUnretainedValue().run()
          return 0
        }, Unmanaged.passUnretained(closure).toOpaque())
    }
    // Emulators and some sandboxes allow no such child.
    guard hasStarted else { return work() }
    // The child may have died holding one of our locks, so we cannot go on.
    if !hasFinished { CrashHandler.giveUpAfterChild() }
  }
}
