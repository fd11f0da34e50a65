import VitrineModel
import VitrineSystem

/// UTF-8 text from an SVG file.
typealias SVGText = ArraySlice<UInt8>

/// One attribute or style property.
struct SVGDeclaration {
  let name: SVGName
  var value: SVGText
}

/// An element of an SVG file. The document owns all of them.
final class SVGElement {
  let tag: SVGTag
  /// The tag as it is spelt, without a prefix.
  let name: String
  /// Where the element starts in the file, in bytes.
  let offset: Int
  unowned(unsafe) let parent: SVGElement?
  unowned(unsafe) let previous: SVGElement?
  var children: [SVGElement] = []
  /// Its attributes, and after the cascade its style too. A later one overrides an earlier one, if it is valid.
  var declarations: [SVGDeclaration] = []
  /// The custom properties that it sets, such as `--brand`.
  var variables: [String: SVGText] = [:]
  /// The text of a `characters` element.
  var characters: [UInt8] = []
  /// The path that its data gives, kept for an element that is used again.
  var path: Path?
  /// Whether it is being drawn, in which case a reference to it is a circle.
  var isOpen = false

  init(_ tag: SVGTag, name: String, offset: Int, parent: SVGElement?) {
    self.tag = tag
    self.name = name
    self.offset = offset
    self.parent = parent
    previous = parent?.children.last { $0.tag != .characters }
    parent?.children.append(self)
  }

  /// The value that wins.
  subscript(name: SVGName) -> SVGText? {
    var index = declarations.count
    while index > 0 {
      index -= 1
      if declarations[index].name == name { return declarations[index].value }
    }
    return nil
  }
}

extension SVGText {
  /// Whether the text is this word. Keywords of CSS have no case.
  func equals(_ word: StaticString) -> Bool {
    count == word.utf8CodeUnitCount && word.withUTF8Buffer { elementsEqual($0) { $0 | 0x20 == $1 | 0x20 } }
  }

  /// The text without the quotes round it, if it has any.
  var unquoted: SVGText {
    let isQuoted = count >= 2 && first == last && (first == UInt8(ascii: "\"") || first == UInt8(ascii: "'"))
    return isQuoted ? dropFirst().dropLast() : self
  }

  /// The start of the text in quotes, for a message.
  var excerpt: String {
    "\"" + prefix(40).map { $0 < 0x20 || $0 == 0x7F ? 0x20 : $0 }[...].text + (count > 40 ? "…\"" : "\"")
  }

  /// The index of the first `byte` that is in neither quotes nor brackets.
  func firstIndex(ofBare byte: Unicode.Scalar) -> Int? {
    var depth = 0
    var quote: UInt8?
    for index in indices {
      let next = self[index]
      if let open = quote {
        if next == open { quote = nil }
        continue
      }
      if depth == 0 && next == UInt8(ascii: byte) { return index }
      switch Unicode.Scalar(next) {
      case "\"", "'": quote = next
      case "(", "{", "[": depth += 1
      case ")", "}", "]": depth = Swift.max(0, depth - 1)
      default: break
      }
    }
    return nil
  }

  /// The trimmed parts between the separators that are in neither quotes nor brackets. Empty ones are left out.
  func parts(separatedBy separator: Unicode.Scalar) -> [SVGText] {
    var parts: [SVGText] = []
    var rest = self
    while !rest.isEmpty {
      let end = rest.firstIndex(ofBare: separator) ?? rest.endIndex
      let part = rest[..<end].trimmed
      if !part.isEmpty { parts.append(part) }
      rest = rest[end...].dropFirst()
    }
    return parts
  }

  /// Takes a call such as `rotate(30)` from the start of the text, with the space and comma that follow it.
  mutating func takeCall() -> (name: SVGText, arguments: SVGText)? {
    guard let open = firstIndex(of: UInt8(ascii: "(")), let close = self[(open + 1)...].firstIndex(ofBare: ")") else {
      return nil
    }
    defer { self = self[(close + 1)...].drop { $0.isSpace || $0 == UInt8(ascii: ",") } }
    return (self[..<open].trimmed, self[(open + 1)..<close].trimmed)
  }
}
