import VitrineModel

/// When values go stale, and when the pixel shift next moves.
struct Schedule {
  private struct Watch {
    let value: NamedValue
    var expiry: Nanoseconds?
    /// It has been set since the last `advance(to:)`, which will say when that was.
    var isRenewed = false
  }

  private var watches: [Watch]
  private let shiftInterval: Nanoseconds?
  private var time: Nanoseconds = 0

  init(_ values: [NamedValue], shiftInterval: Nanoseconds?) {
    watches = values.filter { $0.staleAfter != nil }.map {
      Watch(value: $0, expiry: $0.source == nil ? $0.staleAfter : nil)
    }
    self.shiftInterval = shiftInterval
  }

  var shiftStep: Int { shiftInterval.map { Int(time / $0) } ?? 0 }

  var next: Nanoseconds? {
    let times = watches.map { $0.isRenewed ? time : $0.expiry }
    return (times + [shiftInterval.map { (time / $0 + 1) * $0 }]).compactMap { $0 }.min()
  }

  mutating func noteSetting(of value: NamedValue) {
    guard value.staleAfter != nil, let index = watches.firstIndex(where: { $0.value === value })
    else { return }
    watches[index].isRenewed = value.staleAfter != nil
  }

  /// Setting a value again after a reload is no sign of life from its feeder.
  mutating func takeOverExpiries(of old: Schedule) {
    var expiries: [String: Nanoseconds] = [:]
    for watch in old.watches where watch.value.staleAfter != nil && !watch.isRenewed {
      expiries[watch.value.name] = watch.expiry ?? 0
    }
    for index in watches.indices where watches[index].isRenewed {
      guard let expiry = expiries[watches[index].value.name] else { continue }
      (watches[index].expiry, watches[index].isRenewed) = (expiry, false)
    }
  }

  /// Returns the values that have a new reading, and with no text those that have gone stale.
  mutating func advance(to now: Nanoseconds) -> [(value: NamedValue, text: String?)] {
    time = max(time, min(now, .max / 2))
    var changes: [(value: NamedValue, text: String?)] = []
    for index in watches.indices {
      var watch = watches[index]
      let value = watch.value
      if watch.isRenewed { (watch.expiry, watch.isRenewed) = (value.staleAfter.map { time + $0 }, false) }
      if let expiry = watch.expiry, expiry <= time {
        watch.expiry = nil
        changes.append((value, nil))
      }
      watches[index] = watch
    }
    return changes
  }
}
