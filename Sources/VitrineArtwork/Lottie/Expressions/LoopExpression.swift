import VitrineModel
import VitrineSystem

/// An expression that only repeats a property's keyframes, such as `loopOut('pingpong', 2)`.
struct LoopExpression {
  struct Loop {
    fileprivate var kind = "cycle"
    /// How many spans between keyframes repeat, or with `isInSeconds` how many seconds. Zero means all.
    fileprivate var length = 0.0
    fileprivate var isInSeconds = false

    /// `keyTimes` starts at the end that the loop goes on from.
    func extrapolation(keyTimes: [Double]) -> Extrapolation {
      var period: Double?
      if isInSeconds && length > 0 {
        period = length
      } else if length >= 1 && length < Double(keyTimes.count) {
        period = abs(keyTimes[Int(length)] - keyTimes[0])
      }
      return switch kind {
      case "pingpong": .pingPong(period: period)
      case "offset": .accumulate(period: period)
      case "continue": .drift
      default: .cycle(period: period)
      }
    }
  }

  private(set) var before: Loop?
  private(set) var after: Loop?

  /// Returns nil for code that does anything else.
  init?(_ code: ArraySlice<UInt8>) {
    let uncommented = code.lines.flatMap { line in
      line.prefix(upTo: line.indices.first { line[$0...].starts(with: "//".utf8) } ?? line.endIndex) + [0x20]
    }
    var words = uncommented.split { $0.isSpace || "()=,;'\"".utf8.contains($0) }.map { $0.text.lowercased() }[...]
    // The exporter wraps the code in an assignment, and spells `loopIn() + loopOut() - value` with functions.
    let filler = ["var", "$bm_rt", "type", "numkeyframes", "duration"]
    words.removeAll { filler.contains($0) }
    guard !words.isEmpty else { return nil }
    let isSum = words.count > 2 && words[0].hasSuffix("sub") && words[1].hasSuffix("sum") && words.last == "value"
    if isSum { words = words.dropFirst(2).dropLast() }
    while let name = words.popFirst() {
      guard ["loopin", "loopout", "loopinduration", "loopoutduration"].contains(name) else { return nil }
      var loop = Loop(isInSeconds: name.hasSuffix("duration"))
      if let kind = words.first, ["cycle", "pingpong", "offset", "continue"].contains(kind) {
        loop.kind = words.removeFirst()
      }
      if let length = words.first.flatMap({ DecimalScanner.number($0) }) {
        loop.length = length
        words.removeFirst()
      }
      // Of several statements, the last gives the value.
      if !isSum { (before, after) = (nil, nil) }
      if name.hasPrefix("loopin") { before = loop } else { after = loop }
    }
  }
}
