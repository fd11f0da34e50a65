/// A dictionary with a byte budget, which drops what has gone unused for longest, half the budget at a time.
struct BoundedCache<Key: Hashable, Value> {
  private let budget: Int
  private var recent: [Key: (value: Value, bytes: Int)] = [:]
  private var older: [Key: (value: Value, bytes: Int)] = [:]
  private var recentBytes = 0

  init(budget: Int) { self.budget = budget }

  /// The value for `key`, if it is still held.
  @inline(__always) mutating func find(_ key: Key) -> Value? {
    if let entry = recent[key] { return entry.value }
    guard let entry = older.removeValue(forKey: key) else { return nil }
    insert(entry.value, bytes: entry.bytes, for: key)
    return entry.value
  }

  /// A value too large for the budget is not kept.
  mutating func insert(_ value: Value, bytes: Int, for key: Key) {
    guard bytes <= budget / 2 else { return }
    if recentBytes + bytes > budget / 2 {
      older = recent
      recent = [:]
      recentBytes = 0
    }
    recent[key] = (value, bytes)
    recentBytes += bytes + MemoryLayout<(Key, Value)>.size
  }
}
