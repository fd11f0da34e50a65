import Glibc
import TestSupport
import Testing
import VitrineModel

private func circle(radius: Double) -> Path {
  Path(ovalIn: Rect(x: -radius, y: -radius, width: 2 * radius, height: 2 * radius))
}

private func outline(_ path: Path, _ style: StrokeStyle) -> Polylines {
  path.strokeOutline(style, tolerance: 0.001, visible: nil)
}

/// The distance from `target` to the nearest point of a cubic whose normal passes through it, by brute force.
private func distanceAlongNormal(to target: Point, controls: [Point]) -> Double {
  func blend(_ weights: [Double]) -> Point { zip(controls, weights).reduce(Point.zero) { $0 + $1.0 * $1.1 } }
  func offset(_ t: Double) -> Point {
    target - blend([pow(1 - t, 3), 3 * pow(1 - t, 2) * t, 3 * (1 - t) * t * t, t * t * t])
  }
  let squares = (0...200).map { pow(offset(Double($0) / 200).length, 2) }
  var nearest = Double.infinity
  for step in 1..<200 {
    let here: Double = squares[step]
    if (squares[step - 1] < here) == (squares[step + 1] < here) { nearest = min(nearest, here.squareRoot()) }
  }
  return nearest
}

@Suite struct StrokeTests {
  /// Signed area counts overlaps twice, so it equals the true area only if the outline has none.
  @Test func outlinesDoNotOverlapThemselves() throws {
    let cases: [(String, LineJoin, LineCap, Double)] = [
      ("M0 0 H40 V30", LineJoin.miter, LineCap.butt, 280), ("M0 0 H40 V-30", .bevel, .butt, 278),
      ("M0 0 H40 V30", .round, .round, 276 + 5 * .pi), ("M0 0 H40 V30", .miter, .square, 296),
      ("M0 0 H40 V30 H0 Z", .miter, .round, 560), ("M0 0 V30 H40 V0 Z", .miter, .round, 560),
      ("M0 0 L40 9 L0 18", .miter, .butt, 328), ("M0 0 A20 20 0 0 1 40 0", .miter, .butt, 80 * .pi),
      ("M5 5 Z", .miter, .round, 4 * .pi), ("M5 5 h0", .miter, .square, 16), ("M5 5 h0", .miter, .butt, 0),
      ("M5 5", .round, .round, 0),
    ]
    for (data, join, cap, area) in cases {
      #expect(
        try abs(outline(svg(data), StrokeStyle(lineWidth: 4, lineCap: cap, lineJoin: join)).signedArea - area) < 0.06)
    }
  }

  @Test func windingIsNeverNegative() {
    for seed in 0..<100 {
      var random = Seeded(state: UInt64(seed))
      let style = StrokeStyle(lineWidth: random.number(2...80), lineJoin: random.pick([.miter, .round, .bevel]))
      let outline = random.path(in: 20...44, curves: seed % 3 > 0).strokeOutline(style, tolerance: 0.05, visible: nil)
      #expect((0..<60).allSatisfy { _ in outline.winding(at: random.point(0...64)) >= 0 }, "seed \(seed)")
    }
  }

  /// Cairo only approximates this where a curve is tighter than the pen, so the definition is the reference.
  @Test func wideStrokesCoverWhatTheirNormalsSweep() {
    for seed in 0..<30 {
      var random = Seeded(state: UInt64(seed))
      let controls = (0..<4).map { _ in random.point(0...30) }
      var path = Path()
      path.move(to: controls[0])
      path.addCurve(to: controls[3], control1: controls[1], control2: controls[2])
      let outline = outline(path, StrokeStyle(lineWidth: 24))
      for _ in 0..<25 {
        let target = random.point(-10...40)
        let isInside = outline.winding(at: target) != 0
        let nearby = [point(0, 0), point(0.3, 0), point(-0.3, 0), point(0, 0.3), point(0, -0.3)]
        #expect(
          nearby.contains { (distanceAlongNormal(to: target + $0, controls: controls) <= 12) == isInside },
          "seed \(seed) at \(target)")
      }
    }
  }

  @Test(arguments: [1, 1.001, 1.02, 1.5, 2, 10])
  func aRingAsWideAsItsCircleHasNoPinhole(ratio: Double) {
    for radius in [3.0, 20, 1101.4] {
      let outline = circle(radius: radius).strokeOutline(
        StrokeStyle(lineWidth: 2 * radius * ratio), tolerance: 0.05, visible: nil)
      var magnified = outline
      magnified.points = outline.points.map { $0 * 4 + point(32, 32) }
      let center = Coverage(filling: magnified).values.enumerated().filter {
        abs($0.offset % 64 - 32) < 12 && abs($0.offset / 64 - 32) < 12
      }
      #expect(center.allSatisfy { $0.element >= 250 }, "radius \(radius)")
    }
  }

  @Test func aSmallLoopStrokedWideIsSolid() {
    for width in [10.0, 14, 19, 30] {
      let square = Path(rect: Rect(x: -5, y: -5, width: 10, height: 10))
      #expect(outline(square, StrokeStyle(lineWidth: width)).winding(at: point(0.1, 0.2)) > 0)
    }
  }

  @Test func centerLines() throws {
    let cases: [(String, StrokeStyle, [[Point]])] = [
      ("M0 0 H10 V10", StrokeStyle(start: 0.25, end: 0.75), [[point(5, 0), point(10, 0), point(10, 5)]]),
      (
        "M0 0 H10 M0 5 H30", StrokeStyle(start: 0.125, end: 0.5),
        [[point(5, 0), point(10, 0)], [point(0, 5), point(10, 5)]]
      ),
      ("M0 0 H10", StrokeStyle(start: 0.5, end: 0.5), []), ("M0 0 H10", StrokeStyle(start: 0.7, end: 0.2), []),
      ("M0 0 H0 H10 H10", StrokeStyle(start: -3, end: 7), [[point(0, 0), point(10, 0)]]),
      (
        "M0 0 H16", StrokeStyle(dashPattern: [2, 4], start: 0.5),
        [[point(8, 0), point(10, 0)], [point(14, 0), point(16, 0)]]
      ),
      (
        "M0 0 H16", StrokeStyle(dashPattern: [4], dashPhase: -2),
        [[point(2, 0), point(6, 0)], [point(10, 0), point(14, 0)]]
      ),
      ("M0 0 H16", StrokeStyle(dashPattern: [0, 8]), [[point(0, 0)], [point(8, 0)], [point(16, 0)]]),
      ("M0 0 H16", StrokeStyle(dashPattern: [8, 8]), [[point(0, 0), point(8, 0)]]),
      ("M0 0 H16", StrokeStyle(dashPattern: [3, -1]), [[point(0, 0), point(16, 0)]]),
      ("M0 0 H8 V8 H0 Z", StrokeStyle(dashPattern: [0, 16]), [[point(0, 0)], [point(8, 8)]]),
      ("M0 0 H8 V8 H0 Z", StrokeStyle(dashPattern: [4, 28], dashPhase: 2), [[point(0, 2), point(0, 0), point(2, 0)]]),
      ("M3 4 Z", StrokeStyle(), [[point(3, 4)]]),
    ]
    for (data, style, expected) in cases {
      #expect(try svg(data).centerLine(of: style, tolerance: 0.01, visible: nil).runs == expected)
    }
  }

  @Test func trimmingOpensALoop() {
    let quarter = circle(radius: 100).centerLine(of: StrokeStyle(end: 0.25), tolerance: 0.01, visible: nil)
    #expect(isNear(quarter.points.first, point(100, 0)) && isNear(quarter.points.last, point(0, 100), within: 1e-4))
    #expect(quarter.contours.map(\.isClosed) == [false])
    #expect(circle(radius: 100).centerLine(of: StrokeStyle(), tolerance: 0.01, visible: nil).contours[0].isClosed)
  }
}
