/// A scalar, list or mapping of a scene file, with its place. An alias is the same node as its anchor.
final class Node {
  enum Form {
    /// An unquoted scalar.
    case plain
    case quoted
    /// A scalar that did not come from a file. A `$` in it is just a character.
    case literal
    /// An empty scalar where an unquoted colour was taken for a comment.
    case commentedColor
    case list, mapping
  }

  struct Place {
    let file: String
    let line, column: Int32
  }

  typealias Entry = (key: Node, value: Node)

  let form: Form
  let place: Place
  let text: String
  let items: [Node]
  let entries: [Entry]
  /// Roughly the bytes that it would take with its aliases written out.
  let weight: Int
  /// How many levels of lists and mappings it has.
  let depth: Int32
  /// Whether a `$` occurs anywhere in it.
  let mentionsValues: Bool

  init(_ text: String, _ form: Form = .literal, at place: Place) {
    (self.form, self.place, self.text, items, entries) = (form, place, text, [], [])
    (weight, depth) = (8 + text.utf8.count, 0)
    mentionsValues = form != .literal && text.utf8.contains(UInt8(ascii: "$"))
  }

  convenience init(list items: [Node], at place: Place) { self.init(.list, items, [], place) }
  convenience init(mapping entries: [Entry], at place: Place) { self.init(.mapping, [], entries, place) }

  private init(_ form: Form, _ items: [Node], _ entries: [Entry], _ place: Place) {
    (self.form, self.place, text, self.items, self.entries) = (form, place, "", items, entries)
    var (weight, depth, mentionsValues) = (8, Int32(0), false)
    func include(_ child: Node) {
      weight += child.weight
      depth = max(depth, child.depth)
      mentionsValues = mentionsValues || child.mentionsValues
    }
    for item in items { include(item) }
    for (key, value) in entries {
      weight += key.weight
      include(value)
    }
    (self.weight, self.depth, self.mentionsValues) = (weight, depth + 1, mentionsValues)
  }

  var isScalar: Bool { form != .list && form != .mapping }
  var isNull: Bool { form == .plain && (text.isEmpty || text == "~" || text == "null") }
  /// The items of a list. Anything else stands for a list of one, and null for an empty one.
  var asList: [Node] { form == .list ? items : isNull ? [] : [self] }

  subscript(key: String) -> Node? { entries.last { $0.key.text == key }?.value }

  /// An entry that the file does not spell out, but which belongs to this node's place.
  func entry(_ key: String, _ value: Node) -> Entry { (Node(key, at: place), value) }

  func problem(_ message: String) -> Problem {
    let trap = "an unquoted # starts a comment; put the colour in quotes, as \"\(text.excerpt)\""
    return Problem(
      file: place.file, line: Int(place.line), column: Int(place.column),
      message: form == .commentedColor ? trap : message)
  }

  /// The problem that this is not `what`.
  func expected(_ what: String) -> Problem {
    let found =
      form == .list
      ? "a list of \(items.count)" : form == .mapping ? "a mapping" : text.isEmpty ? "nothing" : text.quoted
    return problem("expected \(what), found \(found)")
  }

  /// The problem that this scalar is none of `known`.
  func unknown(_ what: String, among known: [String]) -> Problem {
    problem("unknown \(what) \(text.quoted)" + text.advice(among: known))
  }

  /// This mapping with the entries of `top` in place of its own. Sublayers are added, not replaced.
  func overlaid(with top: Node) -> Node {
    let replaced = Set(top.entries.map { $0.key.text })
    let added = top.entries.map { entry -> Entry in
      guard entry.key.text == "sublayers", let own = self["sublayers"] else { return entry }
      return (entry.key, Node(list: own.asList + entry.value.asList, at: entry.value.place))
    }
    return Node(mapping: entries.filter { !replaced.contains($0.key.text) } + added, at: top.place)
  }
}
