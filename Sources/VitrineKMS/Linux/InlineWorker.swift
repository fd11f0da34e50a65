import VitrineSystem

/// Stands in where a limit on processes or descriptors allows no thread. A picture that can stall the event loop is
/// better than none.
final class InlineWorker: Worker {
  private var completions: [() -> Void] = []
  private var timer: EventLoop.Timer?

  init(on loop: EventLoop) { timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in _ = finish(within: 0) } }

  func run(_ job: consuming @escaping () -> Void, then completion: @escaping () -> Void) {
    job()
    completions.append(completion)
    timer?.fire(after: 0)
  }

  func finish(within patience: Int64) -> Bool {
    withExtendedLifetime(self) {
      while !completions.isEmpty { completions.removeFirst()() }
    }
    return true
  }
}
