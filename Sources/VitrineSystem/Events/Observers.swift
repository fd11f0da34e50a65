/// Actions that any number of parties want run at some recurring moment, in the order in which they were added.
package final class Observers {
  /// Keeps an action on the list for as long as it is held, as with the event loop's timers and watches.
  package final class Observation {
    fileprivate let action: () -> Void
    fileprivate var isDue = false
    private let list: Observers

    fileprivate init(list: Observers, action: @escaping () -> Void) {
      self.list = list
      self.action = action
    }

    deinit {
      let address = Unmanaged.passUnretained(self).toOpaque()
      list.entries.removeAll { $0.toOpaque() == address }
    }
  }

  private var entries: [Unmanaged<Observation>] = []

  package init() {}

  package func add(_ action: @escaping () -> Void) -> Observation {
    let observation = Observation(list: self, action: action)
    entries.append(.passUnretained(observation))
    return observation
  }

  /// Runs each action once. An action may add or drop observations, so the list is searched afresh after each.
  package func notify() {
    for entry in entries { entry.takeUnretainedValue().isDue = true }
    while let observation = entries.first(where: { $0.takeUnretainedValue().isDue })?.takeUnretainedValue() {
      observation.isDue = false
      withExtendedLifetime(observation) { observation.action() }
    }
  }
}
