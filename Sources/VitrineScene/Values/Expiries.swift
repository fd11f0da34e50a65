import VitrineModel

/// When the values that have a `staleAfter` go stale, unless they are set again first.
struct Expiries {
  private typealias Entry = (time: Nanoseconds, declaration: Declaration)

  /// The latest comes first, and so the next is cheap to find and to remove.
  private var queue: [Entry] = []
  /// The time of each entry of the queue, by the value's name.
  private var times: [String: Nanoseconds] = [:]
  /// The values that have been set since the last `advance(to:)`, which will say when that was.
  private var renewed: [String: (declaration: Declaration, age: Nanoseconds)] = [:]

  /// A value that has a source goes stale when its reader says so, until it is set.
  init(_ declarations: [Declaration]) {
    for declaration in declarations.reversed() where declaration.source == nil {
      if let time = declaration.staleAfter { schedule(declaration, at: time) }
    }
  }

  /// When `advance(to:)` is next needed, if it was last called at `now`.
  func next(after now: Nanoseconds) -> Nanoseconds? { renewed.isEmpty ? queue.last?.time : now }

  mutating func renew(_ declaration: Declaration) {
    if declaration.staleAfter != nil { renewed[declaration.name] = (declaration, 0) }
  }

  mutating func backdate(_ name: String, by age: Nanoseconds) { renewed[name]?.age = age }

  /// Setting a value again after a reload is no sign of life from its feeder.
  mutating func takeOver(from old: Expiries, hadExpiry: (_ name: String) -> Bool) {
    for (name, (declaration, _)) in renewed where hadExpiry(name) && old.renewed[name] == nil {
      schedule(declaration, at: old.times[name] ?? 0)
      renewed[name] = nil
    }
  }

  /// Returns the values that have gone stale.
  mutating func advance(to now: Nanoseconds) -> [Declaration] {
    for (declaration, age) in renewed.values { schedule(declaration, at: now - age + (declaration.staleAfter ?? 0)) }
    renewed = [:]
    var stale: [Declaration] = []
    while let (time, declaration) = queue.last, time <= now {
      queue.removeLast()
      times[declaration.name] = nil
      stale.append(declaration)
    }
    return stale
  }

  private mutating func schedule(_ declaration: Declaration, at time: Nanoseconds) {
    if let old = times.updateValue(time, forKey: declaration.name) {
      queue.remove(at: position(of: (old, declaration)))
    }
    queue.insert((time, declaration), at: position(of: (time, declaration)))
  }

  private func position(of entry: Entry) -> Int {
    queue.partitionPoint { ($0.time, $0.declaration.index) <= (entry.time, entry.declaration.index) }
  }
}
