import TestSupport
import Testing
import VitrineModel

/// Cairo fills our outline, and strokes the path itself. It samples 15 rows a pixel, so a nearly level edge that moves
/// at all can change a pixel by 17 of 255, and two edges of a thin line by twice that.
private let allowedDifference = 36

private func difference(_ path: Path, _ style: StrokeStyle) -> Int {
  Coverage(filling: path.strokeOutline(style, tolerance: 0.01, visible: Coverage.bounds))
    .difference(from: Coverage(stroking: path, style))
}

extension Seeded {
  fileprivate mutating func style(widths: ClosedRange<Double>) -> StrokeStyle {
    StrokeStyle(
      lineWidth: number(widths), lineCap: pick([.butt, .round, .square]), lineJoin: pick([.miter, .round, .bevel]),
      miterLimit: pick([1, 1.5, 4, 10, 30]))
  }
}

/// Whether a curve bends more tightly than a circle of `radius` just after its start or before its end.
private func endsInHook(_ path: Path, radius: Double) -> Bool {
  var pen = Point.zero
  return path.elements.contains { element in
    var curve = Path()
    curve.move(to: pen)
    switch element {
    case .move(let to), .line(let to): pen = to
    case .closeSubpath: break
    case .curve(let to, let first, let second):
      pen = to
      curve.addCurve(to: to, control1: first, control2: second)
    }
    let measure = PathMeasure(curve)
    let step = radius / 4 / measure.length
    return [0, step, 2 * step, 1 - 3 * step, 1 - 2 * step, 1 - step].contains { (from: Double) in
      guard let a = measure.tangent(at: from), let b = measure.tangent(at: from + step) else { return false }
      return (a - b).length > 1.0 / 4
    }
  }
}

/// Describes each of `count` random strokes that differs from Cairo's.
private func failures(count: Int, _ make: (inout Seeded) -> (Path, StrokeStyle)) -> [String] {
  (0..<count).compactMap { seed in
    var random = Seeded(state: UInt64(seed))
    let (path, style) = make(&random)
    let difference = difference(path, style)
    return difference > allowedDifference ? "seed \(seed): \(difference)" : nil
  }
}

@Suite struct CairoComparisonTests {
  @Test func fills() {
    for seed in 0..<200 {
      var random = Seeded(state: UInt64(seed))
      let path = random.path(in: seed % 2 == 0 ? 0...64 : -500...564, curves: true)
      let ours = Coverage(filling: path.flattened(tolerance: 0.01, visible: Coverage.bounds))
      #expect(ours.difference(from: Coverage(filling: path)) <= allowedDifference, "seed \(seed)")
    }
  }

  @Test func polylines() {
    #expect(failures(count: 400) { ($0.path(in: 4...60, curves: false), $0.style(widths: 1...20)) } == [])
  }

  @Test func segmentsShorterThanTheWidth() {
    #expect(failures(count: 400) { ($0.path(in: 26...38, curves: false), $0.style(widths: 8...36)) } == [])
  }

  @Test func hairlines() {
    #expect(failures(count: 100) { ($0.path(in: 4...60, curves: true), $0.style(widths: 0.05...0.5)) } == [])
  }

  @Test func curves() {
    let found = failures(count: 600) { random in
      let path = random.path(in: 4...60, curves: true)
      var style = random.style(widths: 1...10)
      // Cairo leaves out part of what a pen sweeps on the inside of a hook, which only round ends and joins hide.
      if endsInHook(path, radius: style.lineWidth / 2) {
        style.lineCap = .round
        style.lineJoin = .round
      }
      return (path, style)
    }
    #expect(found == [])
  }

  @Test func pathsThatLeaveTheScreen() {
    #expect(failures(count: 300) { ($0.path(in: -300...364, curves: true), $0.style(widths: 1...40)) } == [])
  }

  @Test func dashedLines() {
    let found = failures(count: 400) { random in
      var style = random.style(widths: 1...6)
      style.dashPattern = (0..<random.pick([1, 2, 3, 4])).map { _ in random.number(2...14) }
      style.dashPhase = random.number(0...40)
      return (random.path(in: random.pick([4...60, -200...264]), curves: false), style)
    }
    #expect(found == [])
  }

  @Test func dashedCurves() {
    let found = failures(count: 150) { random in
      let dashes = [random.pick([0, 3, 9]), random.number(4...12)]
      let style = StrokeStyle(lineWidth: random.number(1...6), lineCap: .round, lineJoin: .round, dashPattern: dashes)
      return (random.path(in: random.pick([4...60, -100...164]), curves: true), style)
    }
    #expect(found == [])
  }

  @Test(arguments: [
    "M10 50 C54 10 10 10 54 50", "M10 32 C70 32 -6 32 54 32", "M10 32 L50 32 L20 32", "M10 10 C10 10 54 10 54 54",
    "M10 10 C54 10 54 54 54 54", "M32 50 C70 0 -6 0 32 50", "M32 32 L32 32", "M32 32 Z", "M32 32 C32 32 32 32 32 32",
    "M20 20 H44 V44 H20 Z", "M-30000 -29990 L30000 30010",
  ])
  func cuspsAndDegenerateSegments(data: String) throws {
    for width in [2.0, 9, 30] {
      let style = StrokeStyle(lineWidth: width, lineCap: .round, lineJoin: .round)
      #expect(try !Coverage(stroking: svg(data), style).isBlank)
      #expect(try difference(svg(data), style) <= allowedDifference, "width \(width)")
    }
  }

  @Test func publicOutline() throws {
    let path = try svg("M8 50 C8 0 56 0 56 50 L32 36")
    let style = StrokeStyle(lineWidth: 7, lineCap: .square)
    #expect(
      Coverage(filling: path.stroked(style)).difference(from: Coverage(stroking: path, style)) <= allowedDifference)
  }

  @Test(arguments: [FillRule.nonZero, .evenOdd])
  func containment(rule: FillRule) {
    for seed in 0..<30 {
      var random = Seeded(state: UInt64(seed))
      let path = random.path(in: 0...64, curves: true)
      let coverage = Coverage(filling: path, rule: rule).values
      let wrong = stride(from: 0, to: coverage.count, by: 7).filter { index in
        let center = point(Double(index % Coverage.side) + 0.5, Double(index / Coverage.side) + 0.5)
        return coverage[index] == (path.contains(center, using: rule) ? 0 : 255)
      }
      #expect(wrong == [], "seed \(seed)")
    }
  }
}
