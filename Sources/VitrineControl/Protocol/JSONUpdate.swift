import VitrineSystem

/// A JSON document for a scene's values.
package struct JSONUpdate {
  package enum Target {
    /// The document is an object, whose members are named after values.
    case values
    /// The whole document is for the value of this name.
    case value(String)
    /// It came with this MQTT topic, which may name a value.
    case topic(String)
  }

  package let target: Target
  package let document: JSON

  package init(_ document: JSON, for target: Target) throws(VitrineError) {
    if case .values = target, document.kind != .record {
      throw VitrineError(
        "expected a JSON object, such as {\"progress\": 0.5}; for anything else, name the value that it is for")
    }
    self.document = document
    self.target = target
  }

  /// A document from a stream. `name` is the value that all of the stream is for, if there is one.
  init(_ item: JSONStream.Item, name: String?) throws(VitrineError) {
    try self.init(try item.document.get(), for: name.map { .value($0) } ?? item.topic.map { .topic($0) } ?? .values)
  }

  /// Reads all the documents of a text, of which there must be one at least.
  package static func all(in text: [UInt8], name: String? = nil) throws(VitrineError) -> [JSONUpdate] {
    try JSONStream.checkEncoding(ofStart: text)
    var stream = JSONStream()
    let items = stream.read(text[...]) + stream.finish()
    guard !items.isEmpty else { throw VitrineError("expected JSON, found nothing") }
    return try items.map { item throws(VitrineError) in
      do throws(VitrineError) { return try JSONUpdate(item, name: name) } catch {
        throw VitrineError("line \(item.line): \(error.description)")
      }
    }
  }
}

extension JSONUpdate.Target {
  /// What stands before the document in a request.
  var prefix: String {
    switch self {
    case .values: ""
    case .value(let name): name + "="
    case .topic(let topic): topic.jsonQuoted + " "
    }
  }
}

extension LineScanner {
  /// Reads `OBJECT`, `NAME=DOCUMENT` or `"TOPIC" DOCUMENT`. While the document is open, `nextLine` is asked for more.
  package mutating func jsonUpdate(nextLine: () -> ArraySlice<UInt8>? = { nil }) throws(VitrineError) -> JSONUpdate {
    var target = JSONUpdate.Target.values
    if let name = nameBeforeEquals() {
      target = .value(name)
    } else if nextByte == UInt8(ascii: "\"") {
      target = .topic(try value(of: "the topic"))
    }
    var text = Array(takeRest())
    if let document = try? JSON(checkingUTF8: text) { return try JSONUpdate(document, for: target) }

    var stream = JSONStream()
    var isOpen = stream.read(text[...]).isEmpty && stream.isInDocument
    while isOpen, let line = nextLine() {
      let more = [UInt8(ascii: "\n")] + line
      text += more
      isOpen = stream.read(more[...]).isEmpty
    }
    let document: JSON
    do { document = try JSON(checkingUTF8: text) } catch { throw VitrineError("bad JSON at \(error.description)") }
    return try JSONUpdate(document, for: target)
  }
}
