import VitrineSystem

/// A move of a value to its next option, or to the one before.
package struct Step: Equatable {
  package let name: String
  package let isBackwards: Bool

  package init(name: String, isBackwards: Bool = false) {
    self.name = name
    self.isBackwards = isBackwards
  }
}

extension LineScanner {
  /// Reads `NAME` or `NAME back`.
  package mutating func step() throws(VitrineError) -> Step {
    let name = word()
    let direction = word()
    guard Request.isName(name), direction.isEmpty || direction == "back" else {
      throw VitrineError("expected step NAME or step NAME back")
    }
    return Step(name: name, isBackwards: !direction.isEmpty)
  }
}
