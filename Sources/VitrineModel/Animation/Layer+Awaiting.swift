#if !hasFeature(Embedded)
  extension Layer {
    /// Adds an animation, and waits for its end.
    ///
    /// - Returns: Whether it has finished. It has not if it was removed first, or if the task was cancelled, which leaves
    ///   the animation running.
    @discardableResult
    public nonisolated(nonsending) final func play(_ animation: Animation, forKey key: String? = nil) async -> Bool {
      await Ending.wait { ending in
        let own = animation.animationDidStop
        defer { animation.animationDidStop = own }
        animation.animationDidStop = {
          own?($0)
          ending.report($0)
        }
        add(animation, forKey: key)
      }
    }

    /// Makes `changes` in a transaction, and waits until the animations that they start have ended.
    ///
    ///     await card.animate(duration: 1) { card.opacity = 0 }
    public nonisolated(nonsending) final func animate(
      duration: Double? = nil, timingFunction: TimingFunction? = nil, _ changes: () -> Void
    ) async {
      _ = await Ending.wait { ending in
        transaction(duration: duration, timingFunction: timingFunction, completion: { ending.report(true) }, changes)
      }
    }
  }

  /// Ends a wait when it is told to, or when its tree is freed and so will never tell it.
  private final class Ending {
    private let continuation: AsyncStream<Bool>.Continuation

    private init(_ continuation: AsyncStream<Bool>.Continuation) { self.continuation = continuation }

    deinit { continuation.finish() }

    func report(_ hasFinished: Bool) { continuation.yield(hasFinished) }

    nonisolated(nonsending) static func wait(after start: (Ending) -> Void) async -> Bool {
      let (reports, continuation) = AsyncStream<Bool>.makeStream()
      start(Ending(continuation))
      for await hasFinished in reports { return hasFinished }
      return false
    }
  }
#endif
