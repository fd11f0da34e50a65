import VitrineSystem

/// A CSS selector of types, classes, ids, `:root` and `:first-child`, joined by spaces, `>`, `+` or `~`.
struct Selector {
  /// What one element must be.
  struct Compound {
    /// How the element of the compound before this one stands to this one's.
    var relation = Relation.ancestor
    /// Each is a tag, or a class, id or pseudo-class with its mark, as in `.logo`.
    var tests: [SVGText] = []
  }

  enum Relation { case ancestor, parent, previous, earlier }

  private var compounds: [Compound] = []
  /// The counts of ids, of classes and of types, weighted so that sums compare as CSS asks.
  private(set) var specificity = 0

  /// Fails for any other selector.
  init?(_ text: SVGText) {
    var rest = text
    var compound = Compound()
    while let byte = rest.first {
      let mark = Unicode.Scalar(byte)
      if byte.isSpace || mark == ">" || mark == "+" || mark == "~" {
        if !compound.tests.isEmpty {
          compounds.append(compound)
          compound = Compound()
        }
        if !byte.isSpace { compound.relation = mark == ">" ? .parent : mark == "+" ? .previous : .earlier }
        rest.removeFirst()
        continue
      }
      let name = rest.dropFirst().prefix { $0.isInCSSName }
      let test = rest[..<name.endIndex]
      let isPseudoClass = test.equals(":root") || test.equals(":first-child")
      guard mark == "*" || mark == "." || mark == "#" || isPseudoClass || byte.isInCSSName else { return nil }
      specificity += mark == "#" ? 1 << 20 : mark == "." || isPseudoClass ? 1 << 10 : mark == "*" ? 0 : 1
      compound.tests.append(test)
      rest = rest[name.endIndex...]
    }
    guard !compound.tests.isEmpty, compounds.count < SVGLimits.nesting else { return nil }
    compounds.append(compound)
  }

  /// One of `SVGElement.selectorKeys` that every matching element has.
  var key: String {
    let tests = compounds[compounds.count - 1].tests
    return tests.last { $0.first != UInt8(ascii: ":") }?.text ?? "*"
  }

  func matches(_ element: SVGElement, in document: SVGDocument) -> Bool {
    matches(element, upTo: compounds.count - 1, in: document)
  }

  private func matches(_ element: SVGElement, upTo index: Int, in document: SVGDocument) -> Bool {
    let compound = compounds[index]
    guard document.spend(compound.tests.count, stepsEach: 8 + (element[.class]?.count ?? 0), at: element),
      compound.tests.allSatisfy(element.passes)
    else { return false }
    guard index > 0 else { return true }
    let isUpwards = compound.relation == .ancestor || compound.relation == .parent
    var other = isUpwards ? element.parent : element.previous
    while let candidate = other, document.failure == nil {
      if matches(candidate, upTo: index - 1, in: document) { return true }
      guard compound.relation == .ancestor || compound.relation == .earlier else { break }
      other = isUpwards ? candidate.parent : candidate.previous
    }
    return false
  }
}

extension SVGElement {
  /// The tests by which rules for this element are looked up, so that it need not try them all.
  var selectorKeys: [String] {
    ["*", name] + classes.map { "." + $0.text } + (self[.id].map { ["#" + $0.text] } ?? [])
  }

  private var classes: [SVGText] { self[.class]?.split { $0.isSpace } ?? [] }

  fileprivate func passes(_ test: SVGText) -> Bool {
    switch Unicode.Scalar(test[test.startIndex]) {
    case "*": true
    case ".": classes.contains(test.dropFirst())
    case "#": self[.id] == test.dropFirst()
    case ":": test.equals(":root") ? parent == nil : previous == nil
    default: test.elementsEqual(name.utf8)
    }
  }
}

extension UInt8 {
  fileprivate var isInCSSName: Bool {
    self >= 0x80 || (self | 0x20) &- UInt8(ascii: "a") < 26 || self &- UInt8(ascii: "0") < 10
      || self == UInt8(ascii: "-") || self == UInt8(ascii: "_")
  }
}
