import VitrineAssets
import VitrineSystem

/// A layer's font and the texts that it draws, for finding the characters that would show as boxes, and the
/// weights and axes that would do nothing.
struct TextCheck {
  let font: Expression
  /// What the layer has for `fontWeight` and `fontVariations`.
  let variations: [Expression]
  let texts: [Expression]

  /// Whether it shows a value's past, in which a line stays after the value has moved on.
  var showsHistory: Bool { texts.contains { if case .history = $0 { true } else { false } } }

  /// A warning for each text that the font does not cover.
  ///
  /// - Parameter isThorough: Whether to look at every result of a choice and every line of a history, and not only
  ///   at the newest.
  func problems(in scope: Scope, assets: Assets, isThorough: Bool) -> [Problem] {
    guard let font = try? assets.font(font.evaluate(in: scope), report: Report()) else { return [] }
    if !variations.isEmpty { assets.loadWeights(of: font) }
    let reader = Reader(assets: assets, report: Report())
    let unheeded = (isThorough ? variations : []).compactMap { try? $0.evaluate(in: scope) }.flatMap {
      Self.problems(varying: font, by: $0, reader)
    }
    return unheeded
      + texts.flatMap { text in
        var values = (try? text.evaluate(in: scope))?.asList ?? []
        if case .history = text, !isThorough { values = values.suffix(1) }
        if isThorough, case let count = text.branchCount, count > 1 {
          values += (0..<count).flatMap { (try? text.evaluate(in: scope, branch: $0))?.asList ?? [] }
        }
        return values.compactMap { Self.problem(with: $0.text, in: font, at: $0) }
      }
  }

  private static func problems(varying font: FontList, by value: Value, _ reader: Reader) -> [Problem] {
    let name = FilePath.name(of: font.files[0].location.path)
    guard !value.isRecord else {
      let axes = font.files.flatMap { $0.axes }
      let known = axes.isEmpty ? "it is not a variable font" : "it has " + axes.joined(separator: ", ")
      return value.fields.map { $0.0 }.filter { !axes.contains($0.text) }.map {
        $0.problem("\(name) has no axis \($0.text.quoted); \(known)")
      }
    }
    guard let weight = try? Kind<Double>.fontWeight.readFixed(value, reader),
      case let nearest = font.nearestWeight(to: weight),
      abs(nearest - weight) > 200
    else { return [] }
    return [value.problem("the nearest weight in the family of \(name) is \(Int(nearest))")]
  }

  static func problem(with text: String, in font: FontList, at site: Value) -> Problem? {
    let missing = font.missingCharacters(in: text).prefix(8).map { scalar in
      let digits = String(scalar.value, radix: 16, uppercase: true)
      return "\(Character(scalar)) (U+" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits + ")"
    }
    guard !missing.isEmpty else { return nil }
    return site.problem("no font covers " + missing.joined(separator: ", ") + "; add one that does to `font`")
  }
}

/// The warnings about text that follows values, as the values stand.
///
/// A layer keeps the words of its first warning for as long as it keeps its font. So a feeder that sends one bad text
/// after another adds nothing to the list, or to a log of it.
struct TextWarnings {
  /// Both are by a layer's place in `Program.textChecks`.
  private var first: [Int: [Problem]] = [:]
  private var standing: Set<Int> = []

  var all: [Problem] { standing.sorted().flatMap { first[$0] ?? [] } }

  /// Looks at all of a layer's text afresh.
  mutating func review(_ index: Int, of program: Program, in scope: Scope) {
    first[index] = nil
    note(program.textChecks[index].problems(in: scope, assets: program.assets, isThorough: true), for: index)
  }

  /// Looks at the text that `cause` has just given a layer.
  mutating func follow(_ cause: Declaration, in index: Int, of program: Program, in scope: Scope) {
    let check = program.textChecks[index]
    if check.showsHistory && standing.contains(index) { return }
    // The warning stands at the value, so that it is listed once however many layers show that.
    let problems = check.problems(in: scope, assets: program.assets, isThorough: false).prefix(1)
    note(problems.map { cause.initial.place.problem("\(cause.name): \($0.message)") }, for: index)
  }

  private mutating func note(_ problems: [Problem], for index: Int) {
    standing.remove(index)
    guard !problems.isEmpty, first[index] != nil || first.count < Limits.problems else { return }
    first[index] = first[index] ?? Array(problems.prefix(Limits.problems))
    standing.insert(index)
  }
}
