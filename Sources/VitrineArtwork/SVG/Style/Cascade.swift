// The cascade of CSS. It appends to each element's attributes the declarations that apply to it, weakest first.

import VitrineSystem

/// The declarations between a pair of braces, or in a `style` attribute.
private struct Block {
  var normal: [SVGDeclaration] = []
  var important: [SVGDeclaration] = []
  var variables: [(name: String, value: SVGText)] = []

  init(_ text: SVGText) {
    for declaration in text.parts(separatedBy: ";") {
      guard let colon = declaration.firstIndex(of: UInt8(ascii: ":")) else { continue }
      let key = declaration[..<colon].trimmed.text
      var value = declaration[(colon + 1)...].trimmed
      let mark = value.lastIndex(of: UInt8(ascii: "!")).flatMap {
        value[($0 + 1)...].trimmed.equals("important") ? $0 : nil
      }
      if let mark { value = value[..<mark].trimmed }
      if key.hasPrefix("--") { variables.append((key, value)) }
      guard let name = SVGName.byName[key], name != .id, name != .class, name != .href else { continue }
      if mark == nil {
        normal.append(SVGDeclaration(name: name, value: value))
      } else {
        important.append(SVGDeclaration(name: name, value: value))
      }
    }
  }

  var count: Int { normal.count + important.count + variables.count }
}

private struct Rule {
  let selector: Selector
  let block: Block
}

extension SVGDocument {
  /// Gives each element the rules of the `style` elements and its own `style` attribute, and writes out `var()`.
  func applyStyles() {
    let rules = elements.filter { $0.tag == .style }.flatMap(rules)
    var rulesByKey: [String: [Int]] = [:]
    for (index, rule) in rules.enumerated() { rulesByKey[rule.selector.key, default: []].append(index) }

    for element in elements where failure == nil {
      // One number orders the rules: by specificity, and then by their places in the file.
      var ranks: [Int64] = []
      for key in rules.isEmpty ? [] : element.selectorKeys {
        for index in rulesByKey[key] ?? [] where rules[index].selector.matches(element, in: self) {
          ranks.append(Int64(min(rules[index].selector.specificity, 1 << 30)) << 32 + Int64(index))
        }
      }
      var blocks = ranks.sorted().map { rules[Int($0 & 0xFFFF_FFFF)].block }
      if let own = element[.style] { blocks.append(Block(own.withoutComments)) }
      for block in blocks where spend(32 * block.count, at: element) {
        element.declarations += block.normal
        for (name, value) in block.variables { element.variables[name] = value }
      }
      for block in blocks where failure == nil { element.declarations += block.important }
      for index in element.declarations.indices {
        let declaration = element.declarations[index]
        guard declaration.name != .d, declaration.name != .href, declaration.name != .style else { continue }
        guard spend(declaration.value.count, at: element), declaration.value.firstVariable != nil else { continue }
        // A property whose variable is missing is as if it were inherited.
        element.declarations[index].value = expand(declaration.value, for: element) ?? Array("inherit".utf8)[...]
      }
    }
  }

  private func rules(of sheet: SVGElement) -> [Rule] {
    var rules: [Rule] = []
    var rest = sheet.children.flatMap { $0.characters }[...].withoutComments.trimmed
    while !rest.isEmpty {
      let open = rest.firstIndex(ofBare: "{") ?? rest.endIndex
      let prelude = rest[..<open].trimmed
      if prelude.first == UInt8(ascii: "@"), let end = prelude.firstIndex(ofBare: ";") {
        if prelude.after("@import") != nil { omit("@import is not followed", at: sheet) }
        rest = rest[(end + 1)...].trimmed
        guard spend(prelude.count, at: sheet) else { break }
        continue
      }
      let inside = rest[open...].dropFirst()
      let close = inside.firstIndex(ofBare: "}") ?? inside.endIndex
      rest = inside[close...].dropFirst().trimmed
      guard prelude.first != UInt8(ascii: "@") else {
        omit("the style rule \(prelude.excerpt) is left out", at: sheet)
        continue
      }
      let block = Block(inside[..<close])
      for text in prelude.parts(separatedBy: ",") {
        if let selector = Selector(text) {
          rules.append(Rule(selector: selector, block: block))
        } else {
          omit("the selector \(text.excerpt) is left out", at: sheet)
        }
      }
    }
    return rules
  }

  /// The value with each `var()` written out, or nil if one has neither a value nor a fallback.
  private func expand(_ value: SVGText, for element: SVGElement, depth: Int = 0) -> SVGText? {
    guard depth < SVGLimits.nesting, spend(64 + 4 * value.count, at: element) else { return nil }
    var expanded: [UInt8] = []
    var rest = value
    while let start = rest.firstVariable {
      expanded += rest[..<start]
      let inside = rest[start...].dropFirst("var(".utf8.count)
      guard let close = inside.firstIndex(ofBare: ")") else { return nil }
      let comma = inside[..<close].firstIndex(ofBare: ",")
      let name = inside[..<(comma ?? close)].trimmed.text
      let owner = sequence(first: element) { $0.parent }.first { $0.variables[name] != nil }
      guard let text = owner?.variables[name] ?? comma.map({ inside[($0 + 1)..<close].trimmed }),
        let part = expand(text, for: owner ?? element, depth: depth + 1)
      else { return nil }
      expanded += part
      rest = inside[(close + 1)...]
    }
    return (expanded + rest)[...]
  }
}

extension SVGText {
  /// Where the first `var(` starts.
  fileprivate var firstVariable: Int? {
    indices.first { self[$0] == UInt8(ascii: "v") && self[$0...].starts(with: "var(".utf8) }
  }

  fileprivate var withoutComments: SVGText {
    func start(of pair: String, in text: SVGText) -> Int? {
      text.indices.first { text[$0] == pair.utf8.first && text[$0...].starts(with: pair.utf8) }
    }
    guard contains(UInt8(ascii: "*")) else { return self }
    var kept: [UInt8] = []
    var rest = self
    while let open = start(of: "/*", in: rest) {
      kept += rest[..<open]
      rest = rest[open...].dropFirst(2)
      rest = rest[(start(of: "*/", in: rest) ?? rest.endIndex)...].dropFirst(2)
    }
    return (kept + rest)[...]
  }
}
