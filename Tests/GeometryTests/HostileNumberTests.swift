import TestSupport
import Testing
import VitrineModel

@Suite struct HostileNumberTests {
  private func outline(_ data: String, _ style: StrokeStyle) throws -> Polylines {
    try svg(data).strokeOutline(style, tolerance: 0.05, visible: Coverage.bounds)
  }

  @Test func resultsStayFiniteAndBounded() {
    let odd: [Double] = [
      .nan, .infinity, -.infinity, .greatestFiniteMagnitude, 1e300, -1e300, 1e17, -1e9, 1e-300, .leastNonzeroMagnitude,
      0, -1,
    ]
    for seed in 0..<1500 {
      var random = Seeded(state: UInt64(seed))
      func number(_ usual: Double) -> Double { random.next() % 7 == 0 ? random.pick(odd) : usual }
      func coordinate() -> Double { number(random.number(0...64)) }
      func place() -> Point { point(coordinate(), coordinate()) }
      var path = Path()
      path.addLines([place(), place()])
      path.addCurve(to: place(), control1: place(), control2: place())
      if seed % 2 == 0 { path.closeSubpath() }
      if seed % 3 == 0 {
        path.addArc(center: place(), radius: coordinate(), startAngle: number(0), endAngle: number(2), clockwise: true)
      }
      if seed % 5 == 0 {
        let rect = Rect(origin: place(), size: Size(width: coordinate(), height: coordinate()))
        path.addRoundedRect(in: rect, cornerRadius: number(5), curve: .continuous)
      }
      let style = StrokeStyle(
        lineWidth: number(4), lineCap: random.pick([.butt, .round, .square]), lineJoin: random.pick([.miter, .round]),
        miterLimit: number(10), dashPattern: seed % 4 == 0 ? [number(3), number(5)] : [], dashPhase: number(0),
        start: number(0), end: number(seed % 3 == 1 ? 0.7 : 1))
      let tolerance = seed % 50 == 0 ? random.pick(odd) : 0.1
      let visible = seed % 70 == 0 ? nil : Coverage.bounds
      for result in [
        path.flattened(tolerance: tolerance, visible: visible),
        path.centerLine(of: style, tolerance: tolerance, visible: visible),
        path.strokeOutline(style, tolerance: tolerance, visible: visible),
      ] {
        let isFinite = result.points.allSatisfy { $0.isFinite }
        let count = result.points.count
        let used = result.contours.last?.end ?? 0
        #expect(isFinite && count < 6_000_000 && count == used, "seed \(seed)")
      }
      _ = (path.boundingBox, path.contains(place()), PathMeasure(path).tangent(at: number(0.5)))
    }
  }

  @Test func aBadSubpathIsDroppedAndTheRestKept() throws {
    var path = try svg("M0 0 H10 V10 Z")
    path.addLines([point(1, 1), point(.nan, 2), point(3, 3)])
    #expect(path.flattened(tolerance: 0.1, visible: nil).runs == [[point(0, 0), point(10, 0), point(10, 10)]])
  }

  @Test func whatIsOutOfSightCostsNothing() throws {
    let dashed = StrokeStyle(lineWidth: 2, lineCap: .round, dashPattern: [4, 4])
    for (data, style) in [
      ("M-1e6 30 H1e6", dashed), ("M-1e300 30 H1e300", dashed), ("M5 5 C1e300 0 0 1e300 60 60", dashed),
      ("M30 30 a1e7 1e7 0 1 1 0 1e6", dashed), ("M30 30 h5 v5", StrokeStyle(lineWidth: 1e300, lineJoin: .round)),
    ] {
      #expect(try (4..<1500).contains(outline(data, style).points.count), "\(data)")
    }
  }

  @Test func dashesKeepTheirPhaseAcrossAMillionHiddenPixels() throws {
    let style = StrokeStyle(lineWidth: 4, dashPattern: [5, 3])
    let expected = Coverage(stroking: try svg("M0 30 H100"), style)
    #expect(try Coverage(filling: outline("M-1e6 30 H1e6", style)).difference(from: expected) <= 1)
  }

  @Test func dashesTooFineToSeeKeepTheirShareOfInk() throws {
    let result = try outline("M0 30 H60", StrokeStyle(lineWidth: 2, dashPattern: [1e-9, 3e-9]))
    #expect(abs(result.signedArea - 30) < 0.1 && result.points.count < 10_000)
  }

  @Test func aLineBetweenDistantEndsKeepsItsPlace() throws {
    let result = try outline("M-1e300 30 H1e300", StrokeStyle(lineWidth: 4))
    #expect(Set(result.points.map(\.y)) == [28, 32])
  }
}
