import VitrineControl
import VitrineSystem

// Data is what comes from outside a scene file: from `set`, from JSON and from sources. It is never evaluated.

extension Value {
  init(_ json: JSON, at place: Place) {
    switch json.kind {
    case .list, .record: self.init(.json(json), at: place)
    case .string: self.init((json.string ?? "").withoutTerminalCodes, at: place)
    case .number: self.init(json.text, .number, at: place)
    case .flag: self.init(json.text, at: place)
    case .null, .missing: self = .unknown(at: place)
    }
  }

  /// The list or record that `text` holds as JSON, or nil if it does not start as one.
  init?(json text: String, at place: Place) throws(Problem) {
    guard text.utf8.count <= Limits.data else {
      throw place.problem("the JSON is over the limit of \(Limits.data >> 20) MiB")
    }
    let bytes = Array(text.utf8)
    // A NUL, as UTF-16 has, is left for the reader to name.
    let first = bytes[...].withoutByteOrderMark.first { !$0.isSpace }
    guard first == UInt8(ascii: "[") || first == UInt8(ascii: "{") || bytes.prefix(8).contains(0) else { return nil }
    do { self.init(try JSON(bytes), at: place) } catch { throw place.problem("bad JSON at \(error.description)") }
  }

  /// A problem if this record, or this list's first, lacks the field and has one that is spelt much like it.
  func slip(inField field: String, at place: Place) -> Problem? {
    guard let record = asList.first, record[field] == nil,
      let meant = field.slip(among: record.fields.map { $0.key.text })
    else { return nil }
    return place.problem("there is no field \(field.quoted); did you mean \(meant.quoted)?")
  }

  /// The text that would set a value to this one.
  var dataText: String { isScalar ? shownText : jsonText }

  private var jsonText: String {
    if let json { return json.text }
    if isList { return "[" + items.map { $0.jsonText }.joined(separator: ",") + "]" }
    if isRecord {
      return "{" + fields.map { $0.key.text.jsonQuoted + ":" + $0.value.jsonText }.joined(separator: ",") + "}"
    }
    if isNull || isUnknown { return "null" }
    let kind = style == .plain || style == .number ? (try? JSON(Array(text.utf8)))?.kind : nil
    return kind == .number || kind == .flag ? text : shownText.jsonQuoted
  }
}

extension Scene {
  /// The text that makes a value stale, as JSON's `null` does. No command line or line of a script can hold it.
  public static var staleText: String { "\u{0}" }

  /// What a JSON object says about this scene's values, for `set`. Members that name no value are passed over, and a
  /// value named `a.b` takes the member `b` of the member `a`.
  public func assignments(fromJSON text: String) throws(VitrineError) -> [(name: String, text: String)] {
    let object: JSON
    do { object = try JSON(Array(text.utf8)) } catch { throw VitrineError("bad JSON at \(error.description)") }
    guard object.kind == .record else { throw VitrineError("expected a JSON object, such as {\"progress\": 0.5}") }
    return assignments(from: object, under: nil)
  }

  /// The same for a document that stands for the member `parent` of such an object, if that is given.
  func assignments(from document: JSON, under parent: String?) -> [(name: String, text: String)] {
    valueNames.compactMap { name in
      guard let path = Array(name.utf8)[...].after(parent.map { $0 + "." } ?? "") ?? (name == parent ? [] : nil) else {
        return nil
      }
      let member = path.isEmpty || document.kind == .null ? document : document.member(atPath: path.text)
      return member.exists ? (name, member.kind == .null ? Self.staleText : member.string ?? member.text) : nil
    }
  }
}

extension JSON {
  /// The member with this name, or else the one to which its dotted parts lead. All below `null` is `null` too.
  fileprivate func member(atPath path: String) -> JSON {
    let whole = member(named: path)
    guard !whole.exists, path.utf8.contains(UInt8(ascii: ".")) else { return whole }
    return path.words(separatedBy: ".").reduce(self) { parent, name in
      if parent.kind == .list, let position = Int(name) { return parent[position] }
      return parent.kind == .null ? parent : parent.member(named: name)
    }
  }
}

extension String {
  /// Without the escape sequences of ECMA-48, with which programs colour their output, move the cursor and mark links.
  var withoutTerminalCodes: String {
    let escape: UInt8 = 0x1B
    let bell: UInt8 = 0x07
    guard utf8.contains(escape) else { return self }
    var kept: [UInt8] = []
    var rest = Array(utf8)[...]
    while let byte = rest.popFirst() {
      guard byte == escape else {
        kept.append(byte)
        continue
      }
      if rest.first.map("]PX^_".utf8.contains) == true {
        // A control string ends with a bell, or with a sequence of its own that the next turn drops.
        rest = rest.drop { $0 != bell && $0 != escape }
        if rest.first == bell { rest.removeFirst() }
      } else {
        let lastInner: UInt8 = rest.first == UInt8(ascii: "[") ? 0x3F : 0x2F
        rest = (rest.after("[") ?? rest).drop { (0x20...lastInner).contains($0) }
        if let final = rest.first, (0x30...0x7E).contains(final) { rest.removeFirst() }
      }
    }
    return kept[...].text
  }
}
