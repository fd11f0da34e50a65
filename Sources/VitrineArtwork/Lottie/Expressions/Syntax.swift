import VitrineModel
import VitrineSystem

/// A piece of an expression, in the part of JavaScript that always ends: it has no loops and defines no functions.
indirect enum Syntax {
  case number(Double)
  case text(String)
  case name(String)
  case list([Syntax])
  case member(Syntax, String)
  case element(Syntax, Syntax)
  /// Operators are calls too, of the name that is their sign.
  case call(Syntax, [Syntax])
  case assignment(String, Syntax)
  case choice(Syntax, then: Syntax, otherwise: Syntax)
  case sequence([Syntax])

  /// Whether it is only comments and declarations.
  var isEmpty: Bool { if case .sequence(let parts) = self { parts.allSatisfy { $0.isEmpty } } else { false } }

  /// Returns nil for code outside that part, or too long or deep to be a formula.
  init?(_ code: ArraySlice<UInt8>) {
    guard code.count <= 1 << 14 else { return nil }
    var parser = SyntaxParser(rest: code)
    parser.advance()
    self = parser.statements()
    guard !parser.hasFailed, parser.token.isEmpty else { return nil }
  }
}

/// A mistake sets `hasFailed` and ends the text, so every rule winds up by itself.
private struct SyntaxParser {
  var rest: ArraySlice<UInt8>
  /// The next token as it is written. It is empty at the end.
  var token = ""
  var hasFailed = false
  var depth = 0

  /// From the loosest to the tightest.
  private static var operators: [[String]] {
    [["||"], ["&&"], ["==", "!=", "===", "!=="], ["<", ">", "<=", ">="], ["+", "-"], ["*", "/", "%"]]
  }

  mutating func advance() {
    rest = rest.drop { $0.isSpace }
    while let comment = rest.after("//") ?? rest.after("/*") {
      let close = rest.starts(with: "//".utf8) ? "\n" : "*/"
      let end = comment.indices.first { comment[$0...].starts(with: close.utf8) } ?? comment.endIndex
      rest = comment[end...].dropFirst(close.utf8.count).drop { $0.isSpace }
    }
    var end = rest.startIndex
    if let first = rest.first, first == UInt8(ascii: "'") || first == UInt8(ascii: "\"") {
      end = rest.dropFirst().firstIndex(of: first).map { $0 + 1 } ?? rest.endIndex
    } else if rest.first?.isInName == true || rest.first == UInt8(ascii: "."),
      DecimalScanner.scan(rest, at: &end) == nil
    {
      end = rest.prefix { $0.isInName }.endIndex
    }
    if end == rest.startIndex {
      let signs = ["===", "!==", "==", "!=", "<=", ">=", "&&", "||", "++", "--", "+=", "-=", "*=", "/="]
      end += signs.first { rest.starts(with: $0.utf8) }?.utf8.count ?? min(1, rest.count)
    }
    token = rest[..<end].text
    rest = rest[end...]
  }

  mutating func statements() -> Syntax {
    var parts: [Syntax] = []
    while !token.isEmpty && token != "}" { parts.append(statement()) }
    return .sequence(parts)
  }

  private mutating func statement() -> Syntax {
    depth += 1
    defer { depth -= 1 }
    guard depth < LottieLimits.nesting else { return fail() }
    if take(";") { return .sequence([]) }
    if take("{") {
      defer { expect("}") }
      return statements()
    }
    if take("if") {
      expect("(")
      let condition = expression()
      expect(")")
      return .choice(condition, then: statement(), otherwise: take("else") ? statement() : .sequence([]))
    }
    // Nothing that can be compiled throws, so the handler is dropped.
    if take("try") {
      let body = statement()
      expect("catch")
      _ = primary()
      _ = statement()
      return body
    }
    let isDeclaration = take("var") || take("let") || take("const")
    var parts: [Syntax] = []
    repeat {
      let part = expression()
      if case .name = part, isDeclaration { continue }
      parts.append(part)
    } while take(",")
    _ = take(";")
    return .sequence(parts)
  }

  private mutating func expression() -> Syntax {
    let outer = depth
    defer { depth = outer }
    guard deepen() else { return fail() }
    let first = operation(level: 0)
    if take("?") {
      let then = expression()
      expect(":")
      return .choice(first, then: then, otherwise: expression())
    }
    guard case .name(let name) = first, ["=", "+=", "-=", "*=", "/=", "++", "--"].contains(token) else { return first }
    let sign = token
    advance()
    if sign == "=" { return .assignment(name, expression()) }
    let operand = sign == "++" || sign == "--" ? .number(1) : expression()
    return .assignment(name, .call(.name(String(sign.prefix(1))), [first, operand]))
  }

  private mutating func operation(level: Int) -> Syntax {
    let operators = Self.operators
    guard level < operators.count else { return operand() }
    var result = operation(level: level + 1)
    while operators[level].contains(token) && deepen() {
      let sign = token
      advance()
      result = .call(.name(sign), [result, operation(level: level + 1)])
    }
    return result
  }

  private mutating func operand() -> Syntax {
    if take("-") { return deepen() ? .call(.name("*"), [.number(-1), operand()]) : fail() }
    if take("!") { return deepen() ? .call(.name("=="), [.number(0), operand()]) : fail() }
    var result = primary()
    while [".", "[", "("].contains(token) && deepen() {
      if take(".") {
        result = .member(result, token)
        advance()
      } else if take("[") {
        result = .element(result, expression())
        expect("]")
      } else {
        advance()
        result = .call(result, list(upTo: ")"))
      }
    }
    return result
  }

  private mutating func primary() -> Syntax {
    let written = token
    advance()
    if let number = DecimalScanner.number(written) { return .number(number) }
    if written == "[" { return .list(list(upTo: "]")) }
    if written == "(" { return .sequence(list(upTo: ")")) }
    if written.hasPrefix("'") || written.hasPrefix("\"") {
      return .text(Array(written.utf8).dropFirst().dropLast().text)
    }
    return written.utf8.first?.isInName == true ? .name(written) : fail()
  }

  private mutating func list(upTo close: String) -> [Syntax] {
    var items: [Syntax] = []
    while !token.isEmpty && token != close && (items.isEmpty || take(",")) { items.append(expression()) }
    expect(close)
    return items
  }

  /// Counts one more level of the tree, and returns whether that is within the limit.
  private mutating func deepen() -> Bool {
    depth += 1
    if depth >= LottieLimits.nesting { _ = fail() }
    return !hasFailed
  }

  private mutating func take(_ wanted: String) -> Bool {
    guard token == wanted else { return false }
    advance()
    return true
  }

  private mutating func expect(_ wanted: String) {
    if !take(wanted) { _ = fail() }
  }

  private mutating func fail() -> Syntax {
    hasFailed = true
    rest = []
    token = ""
    return .sequence([])
  }
}

extension UInt8 {
  fileprivate var isInName: Bool {
    switch Unicode.Scalar(self) {
    case "a"..."z", "A"..."Z", "0"..."9", "_", "$": true
    default: false
    }
  }
}
