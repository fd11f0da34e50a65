import VitrineModel

/// What formulas reckon with: a number, a point or a colour.
struct Vector: Equatable {
  private(set) var count = 1
  private var parts = (0.0, 0.0, 0.0, 0.0)

  init(_ number: Double) { parts.0 = number }

  /// Parts after the fourth are dropped.
  init(count: Int, part: (Int) -> Double) {
    self.count = min(count, 4)
    parts = (count > 0 ? part(0) : 0, count > 1 ? part(1) : 0, count > 2 ? part(2) : 0, count > 3 ? part(3) : 0)
  }

  static func == (a: Vector, b: Vector) -> Bool { a.count == b.count && a.parts == b.parts }

  /// A part that it lacks is zero.
  subscript(index: Int) -> Double {
    index == 0 ? parts.0 : index == 1 ? parts.1 : index == 2 ? parts.2 : index == 3 ? parts.3 : 0
  }

  var number: Double { parts.0 }

  /// A number that is added to a point moves only its first part, but one that multiplies it scales them all.
  func combined(with other: Vector, spreads: Bool = false, _ operation: (Double, Double) -> Double) -> Vector {
    Vector(count: max(count, other.count)) {
      operation(self[spreads && count == 1 ? 0 : $0], other[spreads && other.count == 1 ? 0 : $0])
    }
  }
}

/// The operators and functions of formulas.
enum Arithmetic {
  typealias Function = ([Vector]) -> Vector

  /// The function with this name that takes `count` arguments, if there is one.
  static func function(named name: String, count: Int) -> Function? {
    // The exporter writes operators as functions, with or without a prefix.
    let name = name.hasPrefix("$bm_") ? String(name.dropFirst(4)) : name
    if count == 1, let function = unary(name) { return { all in Vector(count: all[0].count) { function(all[0][$0]) } } }
    if count == 2, let function = binary(name) {
      let spreads = !["+", "sum", "add", "-", "sub"].contains(name)
      return { $0[0].combined(with: $0[1], spreads: spreads, function) }
    }
    switch (name, count) {
    case ("clamp", 3):
      return { all in
        let low = all[1].combined(with: all[2], spreads: true, min)
        let high = all[1].combined(with: all[2], spreads: true, max)
        return all[0].combined(with: low, spreads: true, max).combined(with: high, spreads: true, min)
      }
    case ("length", 1), ("length", 2):
      return { all in
        let span = all.count == 1 ? all[0] : all[0].combined(with: all[1], -)
        return Vector((0..<span.count).reduce(0) { $0 + span[$1] * span[$1] }.squareRoot())
      }
    case ("linear", 3), ("linear", 5): return interpolation(.linear)
    case ("ease", 3), ("ease", 5): return interpolation(TimingFunction(controlPoints: 0.33, 0, 0.667, 1))
    case ("easeIn", 3), ("easeIn", 5): return interpolation(TimingFunction(controlPoints: 0.333, 0, 0.833, 0.833))
    case ("easeOut", 3), ("easeOut", 5): return interpolation(TimingFunction(controlPoints: 0.167, 0.167, 0.667, 1))
    default: return nil
    }
  }

  private static func unary(_ name: String) -> ((Double) -> Double)? {
    switch name {
    case "neg": { -$0 }
    case "abs": { abs($0) }
    case "floor": { $0.rounded(.down) }
    case "ceil": { $0.rounded(.up) }
    case "round": { ($0 + 0.5).rounded(.down) }
    case "sqrt": { $0.squareRoot() }
    case "exp": { exponential($0) }
    case "sin": { Point(angle: $0).y }
    case "cos": { Point(angle: $0).x }
    case "degreesToRadians": { $0 / 180 * .pi }
    case "radiansToDegrees": { $0 / .pi * 180 }
    default: nil
    }
  }

  private static func binary(_ name: String) -> ((Double, Double) -> Double)? {
    switch name {
    case "+", "sum", "add": { $0 + $1 }
    case "-", "sub": { $0 - $1 }
    case "*", "mul": { $0 * $1 }
    case "/", "div": { $0 / $1 }
    case "%", "mod": { $0.truncatingRemainder(dividingBy: $1) }
    case "==", "===": { $0 == $1 ? 1 : 0 }
    case "!=", "!==": { $0 != $1 ? 1 : 0 }
    case "<": { $0 < $1 ? 1 : 0 }
    case ">": { $0 > $1 ? 1 : 0 }
    case "<=": { $0 <= $1 ? 1 : 0 }
    case ">=": { $0 >= $1 ? 1 : 0 }
    case "&&": { $0 == 0 ? 0 : $1 }
    case "||": { $0 == 0 ? $1 : $0 }
    case "min": { min($0, $1) }
    case "max": { max($0, $1) }
    case "atan2": { Point(x: $1, y: $0).angle }
    default: nil
    }
  }

  /// Its arguments are a number, optionally the range that this runs over in place of 0...1, and the two ends.
  private static func interpolation(_ curve: TimingFunction) -> Function {
    { all in
      let range = all.count == 5 ? [all[1].number, all[2].number].sorted() : [0, 1]
      let share = curve.progress(at: (all[0].number - range[0]) / (range[1] - range[0]))
      return all[all.count - 2].combined(with: all[all.count - 1]) { $0 + ($1 - $0) * share }
    }
  }
}
