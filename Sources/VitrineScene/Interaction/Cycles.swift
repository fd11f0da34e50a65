import VitrineModel

/// When the values that have a `cycle` move on to their next options.
struct Cycles {
  private struct Entry {
    let declaration: Declaration
    let interval: Nanoseconds
    /// It is nil from a restart until the next `advance(to:)`, which will say when that was.
    var nextTurn: Nanoseconds?
  }

  private var entries: [Entry]

  init(_ declarations: [Declaration]) {
    entries = declarations.compactMap { declaration in
      declaration.cycle.map { Entry(declaration: declaration, interval: $0, nextTurn: $0) }
    }
  }

  var declarations: [Declaration] { entries.map { $0.declaration } }

  /// When `advance(to:)` is next needed, if it was last called at `now`.
  func next(after now: Nanoseconds) -> Nanoseconds? { entries.lazy.map { $0.nextTurn ?? now }.min() }

  /// Gives the value's present option its whole time.
  mutating func restart(_ declaration: Declaration) {
    guard declaration.cycle != nil, let index = entries.firstIndex(where: { $0.declaration === declaration }) else {
      return
    }
    entries[index].nextTurn = nil
  }

  /// A reload keeps the rhythm of each value whose interval it leaves alone.
  mutating func takeOver(from old: Cycles) {
    for (index, entry) in entries.enumerated() {
      let past = old.entries.first { $0.declaration.name == entry.declaration.name && $0.interval == entry.interval }
      entries[index].nextTurn = past?.nextTurn
    }
  }

  /// Returns the values that are due, and by how many options each moves on.
  mutating func advance(to now: Nanoseconds) -> [(declaration: Declaration, steps: Int)] {
    var due: [(declaration: Declaration, steps: Int)] = []
    for (index, entry) in entries.enumerated() {
      let turn = entry.nextTurn ?? now + entry.interval
      let steps = turn > now ? 0 : (now - turn) / entry.interval + 1
      entries[index].nextTurn = turn + steps * entry.interval
      if steps > 0 { due.append((entry.declaration, Int(steps % Int64(entry.declaration.options.count)))) }
    }
    return due
  }
}

extension Declaration {
  /// Reads `cycle`, once the options and the source are known.
  func readCycle(_ fields: Fields) throws(Problem) {
    guard let written = fields["cycle"] else { return }
    guard !options.isEmpty else { throw written.problem("only a value that has `options` can cycle") }
    guard source == nil, !initial.mentionsValues else {
      throw written.problem("a value that follows a source or other values cannot cycle too")
    }
    let interval = fields.fixed("cycle", Kind<Double>.interval.optional) ?? nil
    cycle = options.count > 1 ? interval.map { Nanoseconds.seconds($0) } : nil
  }
}
