import Testing
import VitrineModel

@Suite struct TrimmingTests {
  @Test func anOffsetWrapsRoundALoopInOnePiece() throws {
    let square = PathMeasure(try Path(svg: "M0 0 H10 V10 H0 Z"))
    #expect(try square.path(from: 0, to: 0.25, offset: -0.125) == Path(svg: "M0 5 V0 H5"))
    #expect(try square.path(from: 0, to: 1, offset: 0.3) == Path(svg: "M0 0 H10 V10 H0 V0 Z"))
    let line = PathMeasure(try Path(svg: "M0 0 H8"))
    #expect(try line.path(from: 0.5, to: 1, offset: 3.25) == Path(svg: "M6 0 H8 M0 0 H2"))
  }

  @Test func partOfACircleIsStillAnArc() {
    let part = PathMeasure(Path(ovalIn: Rect(x: -1, y: -1, width: 2, height: 2))).path(from: 0, to: 0.5, offset: 0.75)
    #expect(part.primitive == .arc(center: .zero, radius: 1, startAngle: 1.5 * .pi, sweep: .pi, isClosed: false))
  }

  @Test func roundedRightAnglesAreQuarterCircles() throws {
    let rounded = try Path(svg: "M0 0 H10 V10 H0 Z").roundingCorners(radius: 2)
    #expect(abs(PathMeasure(rounded).length - (24 + 4 * .pi)) < 0.01)
    let open = try Path(svg: "M0 0 H10 V10").roundingCorners(radius: 50)
    #expect(abs(PathMeasure(open).length - (10 + 2.5 * .pi)) < 0.01 && open.currentPoint == Point(x: 10, y: 10))
  }
}
