// Joins a loop to Swift's concurrency, which the device binary does not have.
//
// A loop that owns the main thread drains the main queue itself, as a Foundation run loop does. One that runs as a task
// sleeps on another thread, so that the main actor is free meanwhile. Other tasks may then change anything, and
// `noteChange` ends the sleep.

#if !hasFeature(Embedded)
  import CSystem
  import Dispatch
  import VitrineModel

  extension EventLoop {
    /// What is running the loop.
    enum Driver {
      case none
      case thread(pthread_t)
      /// The bell is there while the loop sleeps.
      case mainActor(bell: Mailbox?)

      mutating func noteChange() {
        switch self {
        case .none: break
        case .thread(let thread):
          if pthread_equal(thread, pthread_self()) == 0 { Self.refuse() }
        case .mainActor(let bell):
          if DispatchQueue.getSpecific(key: mainQueueKey) == nil { Self.refuse() }
          bell?.ring()
          self = .mainActor(bell: nil)
        }
      }

      private static func refuse() -> Never {
        fatalError(
          "a layer, a timer or a runtime was changed from the wrong thread. Change it on the main actor, "
            + "or inside Runtime.post { }")
      }
    }

    /// Runs until `stop` is called or the task is cancelled. Other work on the main actor goes on meanwhile.
    @MainActor public func runAsync() async {
      driver = .mainActor(bell: nil)
      defer {
        driver = .none
        isStopping = false
      }
      while !Task.isCancelled, let deadline = prepareToSleep() {
        guard let mailbox = openMailbox() else {
          // A virtual clock jumps to its next timer.
          await Task.yield()
          if deadline < .max { turn(by: deadline) }
          continue
        }
        driver = .mainActor(bell: mailbox)
        let requests = watches.map { $0.takeUnretainedValue().request }
        await Self.sleep(until: deadline, orUntil: requests, orUntilRung: mailbox.bell.number)
        driver = .mainActor(bell: nil)
        wakeUps.tally()
        turn(by: now)
      }
    }

    @MainActor private static func sleep(until deadline: Int64, orUntil requests: [pollfd], orUntilRung bell: Int32)
      async
    {
      await withTaskCancellationHandler {
        await withCheckedContinuation { continuation in
          // A queue of its own keeps the wait from using up one of the few threads that tasks share.
          DispatchQueue(label: "vitrine.sleep").async {
            var polled = requests + [pollfd(fd: bell, events: Int16(POLLIN), revents: 0)]
            var timeout = timespec(nanoseconds: max(deadline - SystemClock.monotonic, 0))
            ppoll(&polled, nfds_t(polled.count), &timeout, nil)
            continuation.resume()
          }
        }
      } onCancel: {
        eventfd_write(bell, 1)
      }
    }

    /// Makes this thread the loop's. On the main thread, it returns a watch that drains the main queue.
    func takeThread() -> Watch? {
      driver = .thread(pthread_self())
      guard !isVirtual else { return nil }
      if withUnsafeCurrentTask(body: { $0 != nil }) {
        if vitrine_is_main_thread() || DispatchQueue.getSpecific(key: mainQueueKey) != nil {
          Log.write(
            "run() was called inside a task, so the main actor waits until it returns; write `await runAsync()`")
        }
        return nil
      }
      guard vitrine_is_main_thread() else { return nil }
      let handle = _dispatch_get_main_queue_handle_4CF()
      return Watch(handle, on: self) {
        var pokes = eventfd_t()
        eventfd_read(handle, &pokes)
        _dispatch_main_queue_callback_4CF(nil)
      }
    }
  }

  /// It has a value only on the main queue, whichever thread is draining that.
  private let mainQueueKey = {
    let key = DispatchSpecificKey<Bool>()
    DispatchQueue.main.setSpecific(key: key, value: true)
    return key
  }()
#endif
