import VitrineModel
import VitrineSystem

/// A request that a feeder has read.
struct FeedMessage {
  /// Without its newline.
  let text: [UInt8]
  /// The line of the input.
  let line: Int
  /// When it was read, by the clock that counts suspend.
  let time: Nanoseconds
  /// Whether it comes from a `FeedMemory`.
  var isRepeat = false
  /// The document that `text` was made from, which spares reading that again.
  var update: JSONUpdate?

  /// Roughly the bytes that keeping it takes.
  var size: Int { text.count + 200 }
}

extension FeedMessage {
  init(_ change: FeedReader.Change, line: Int) {
    switch change {
    case .assignments(let text): self.init(text: Array("set ".utf8) + text, line: line, time: SystemClock.uptime)
    case .json(let update):
      let text = Array(("json " + update.target.prefix).utf8) + update.document.bytes
      self.init(text: text, line: line, time: SystemClock.uptime, update: update)
    }
  }
}

/// The last thing that a feeder has sent for each value, to send again to a new daemon.
struct FeedMemory {
  private struct Entry {
    /// Nested objects with different members may feed different values, so one replaces only another of its shape.
    let shape: Int
    let order: Int64
    let message: FeedMessage
  }

  /// By a value's name or a topic, the oldest first.
  private var entries: [String: [Entry]] = [:]
  private var count: Int64 = 0
  private var size = 0

  /// In bytes. A stream whose keys never repeat would otherwise fill the memory.
  private static var sizeLimit: Int { 32 << 20 }
  private static var shapeLimit: Int { 256 }

  /// The oldest comes first.
  var messages: [FeedMessage] { entries.values.joined().sorted { $0.order < $1.order }.map { $0.message } }

  /// Each value is kept apart, so that a new scene which refuses one still gets the others.
  mutating func remember(_ message: FeedMessage) {
    func keep(_ text: [UInt8], as key: String, shapedLike document: JSON? = nil) {
      var shape = Hasher()
      document?.hashShape(into: &shape)
      let part = FeedMessage(text: text, line: message.line, time: message.time, isRepeat: true)
      add(Entry(shape: shape.finalize(), order: count, message: part), as: key)
    }
    switch message.update.map({ .json($0) }) ?? (try? Request(line: message.text[...])) {
    case .set(let assignments):
      for assignment in assignments { keep(Array(Request.set([assignment]).line.utf8), as: assignment.name) }
    case .json(let update):
      guard case .values = update.target else {
        keep(message.text, as: update.target.prefix, shapedLike: update.document)
        break
      }
      let members = update.document.members
      for (name, value) in members {
        let text = members.count == 1 ? message.text : Array("json {\(name.text):\(value.text)}".utf8)
        keep(text, as: name.text, shapedLike: value)
      }
    default: break
    }
    if size > Self.sizeLimit { makeRoom() }
  }

  private mutating func add(_ entry: Entry, as key: String) {
    var own = entries.removeValue(forKey: key) ?? []
    if let old = own.firstIndex(where: { $0.shape == entry.shape }) ?? (own.count < Self.shapeLimit ? nil : 0) {
      size -= own.remove(at: old).message.size
    }
    own.append(entry)
    entries[key] = own
    size += entry.message.size
    count += 1
  }

  /// Older shapes go first, and then the keys that have been quiet the longest. Freeing much spares a sort each time.
  private mutating func makeRoom() {
    let keys = entries.sorted { $0.value.last?.order ?? 0 < $1.value.last?.order ?? 0 }.map { $0.key }
    for keptCount in [1, 0] {
      for key in keys where size > Self.sizeLimit / 4 * 3 {
        let own = entries[key] ?? []
        size -= own.dropLast(keptCount).reduce(0) { $0 + $1.message.size }
        entries[key] = keptCount == 0 ? nil : Array(own.suffix(keptCount))
      }
    }
  }
}

extension JSON {
  /// Hashes the names of its members, and of theirs.
  fileprivate func hashShape(into hasher: inout Hasher) {
    let members = members
    hasher.combine(members.count)
    for (name, value) in members {
      hasher.combine(name.utf8)
      value.hashShape(into: &hasher)
    }
  }
}
