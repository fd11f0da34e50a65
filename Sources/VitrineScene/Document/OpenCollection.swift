/// A list or a mapping that the parser is in the middle of.
struct OpenCollection {
  let place: Place
  let anchor: String?
  /// The parser's reckoning of the document's size before this began.
  let sizeBefore: Int
  /// How many levels of collections lie within it.
  private(set) var depth = 0

  private let isMapping: Bool
  /// A list's items, or the mappings that `<<` has named.
  private var items: [Value] = []
  private var fields: [Value.Field] = []
  /// The key whose value comes next.
  private var key: Value?
  /// The keys so far. Most mappings are too small for a set to pay, and leave it nil.
  private var seen: Set<String>?
  private var mentionsValues = false

  /// Room for this many spares most collections from growing.
  private static var usualCount: Int { 4 }

  init(isMapping: Bool, place: Place, anchor: String?, sizeBefore: Int) {
    self.isMapping = isMapping
    self.place = place
    self.anchor = anchor
    self.sizeBefore = sizeBefore
    if isMapping { fields.reserveCapacity(Self.usualCount) } else { items.reserveCapacity(Self.usualCount) }
  }

  /// Takes the next item, key or value, which has `depth` levels of its own.
  mutating func add(_ value: consuming Value, depth: Int, _ report: Report) {
    self.depth = max(self.depth, depth)
    if !isMapping {
      mentionsValues = mentionsValues || value.mentionsValues
      return items.append(value)
    }
    guard let key = key.take() else {
      self.key = value
      return
    }
    if !key.isScalar {
      report.add(key.expected("a key"))
    } else if key.text.equals("<<") && key.style == .plain {
      items += value.asList
    } else if isNew(key.text) {
      mentionsValues = mentionsValues || value.mentionsValues
      fields.append((key, value))
    } else {
      report.add(key.problem("the key \(key.text.quoted) is given twice"))
    }
  }

  /// A mapping's own keys win over those that it merges, and then the earlier of those.
  mutating func finish(_ report: Report) -> Value {
    guard isMapping else { return Value(.list(items), at: place, mentionsValues: mentionsValues) }
    for merged in items {
      if !merged.isRecord { report.add(merged.expected("a mapping to merge")) }
      for field in merged.fields where isNew(field.key.text) {
        mentionsValues = mentionsValues || field.value.mentionsValues
        fields.append(field)
      }
    }
    return Value(.record(fields), at: place, mentionsValues: mentionsValues)
  }

  private mutating func isNew(_ name: String) -> Bool {
    if fields.count < 16 { return !fields.indices.contains { fields[$0].key.text.equals(name) } }
    if seen == nil { seen = Set(fields.map { $0.key.text }) }
    return seen?.insert(name).inserted == true
  }
}
