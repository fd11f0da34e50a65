import Glibc
import Testing
import VitrineModel

@Suite struct PathTests {
  let box = Rect(x: 10, y: 20, width: 100, height: 40)
  let square = Rect(x: -10, y: -10, width: 20, height: 20)

  private func area(_ path: Path) -> Double { path.flattened(tolerance: 1e-4, visible: nil).signedArea }

  private func arc(from start: Double, to end: Double, clockwise: Bool = true, after prefix: Path = Path()) -> Path {
    var path = prefix
    path.addArc(center: .zero, radius: 10, startAngle: start, endAngle: end, clockwise: clockwise)
    return path
  }

  @Test func shapesRunClockwiseAndFillTheirBox() {
    for (path, expected) in [
      (Path(rect: box), 4000), (Path(ovalIn: box), 1000 * .pi),
      (Path(roundedRect: box, cornerRadius: 10), 3600 + 100 * .pi),
      (Path(roundedRect: box, cornerRadius: 999), 2400 + 400 * .pi), (Path(roundedRect: box, cornerRadius: .nan), 4000),
    ] as [(Path, Double)] {
      #expect(abs(area(path) / expected - 1) < 4e-4 && abs(area(path.reversed()) / expected + 1) < 4e-4)
      #expect(path.boundingBox == box && path.reversed().reversed().elements == path.elements)
    }
  }

  @Test func continuousCornersStartEarlyAndFitAnyBox() {
    let roomy = Path(roundedRect: box, cornerRadius: 10, curve: .continuous)
    #expect(isNear(roomy.points[0], point(25.287, 20), within: 0.001) && roomy.primitive == nil)
    for radius in [10.0, 15, 20] {
      let path = Path(roundedRect: box, cornerRadius: radius, curve: .continuous)
      #expect(path.boundingBox == box)
      #expect(abs(area(path) / area(Path(roundedRect: box, cornerRadius: radius)) - 1) < 0.005)
    }
  }

  @Test func arcsSweepTheRightWay() {
    let cases: [(Double, Double, Bool, Double)] = [
      (0, 1, true, 1), (0, 1, false, 2 * .pi - 1), (1, 0, true, 2 * .pi - 1), (-.pi / 2, 1.5 * .pi, true, 2 * .pi),
      (0, 2 * .pi, false, 2 * .pi), (0, 15, true, 15), (3, 3, false, 0),
    ]
    for (start, end, clockwise, sweep) in cases {
      let measure = PathMeasure(arc(from: start, to: end, clockwise: clockwise))
      let angle = start + sweep * (clockwise ? 0.3 : -0.3)
      #expect(abs(measure.length - 10 * sweep) < 0.03)
      #expect(isNear(measure.point(at: 0.3), point(cos(angle), sin(angle)) * 10, within: 0.01))
    }
  }

  @Test func primitivesAreKeptOnlyWhileTheyAreTrue() {
    let circle = Path(ovalIn: square)
    let rounded = Path(roundedRect: box, cornerRadius: 4)
    let grow = AffineTransform(translationX: 1, y: 2).scaledBy(x: 3, y: 3)
    var moved = Path()
    var appended = Path()
    var extended = rounded
    var closed = arc(from: 0, to: 1)
    moved.move(to: point(10, 0))
    appended.append(rounded)
    extended.addLine(to: .zero)
    closed.closeSubpath()
    func whole(_ center: Point, _ radius: Double) -> Path.Primitive {
      .arc(center: center, radius: radius, startAngle: 0, sweep: 2 * .pi, isClosed: true)
    }
    #expect(circle.applying(grow).primitive == whole(point(1, 2), 30))
    #expect(circle.interpolated(to: circle.applying(grow), progress: 0.5).primitive == whole(point(0.5, 1), 20))
    #expect(appended.primitive == .roundedRect(box, radius: 4))
    #expect(
      rounded.interpolated(to: Path(roundedRect: box, cornerRadius: 8), progress: 0.25).primitive
        == .roundedRect(box, radius: 5))
    #expect(
      arc(from: 0, to: -1, clockwise: false, after: moved).primitive
        == .arc(center: .zero, radius: 10, startAngle: 0, sweep: -1, isClosed: false))
    for path in [
      extended, closed, Path(ovalIn: box), arc(from: 1, to: 2, after: moved), circle.reversed(),
      circle.applying(AffineTransform(scaleX: 1, y: 2)), circle.interpolated(to: circle.applying(grow), progress: -1),
      arc(from: 0, to: 1).interpolated(to: arc(from: 0, to: 1.2), progress: 0.5),
      Path(rect: box.offsetBy(dx: .nan, dy: 0)),
    ] {
      #expect(path.primitive == nil)
    }
  }

  @Test func interpolationIsPointwiseOrDiscrete() throws {
    let from = try svg("M0 0 L8 0")
    let other = Path(rect: box)
    #expect(try from.interpolated(to: svg("M4 4 L0 8"), progress: 0.25) == svg("M1 1 L6 2"))
    #expect(
      from.interpolated(to: other, progress: 0.49) == from && from.interpolated(to: other, progress: 0.5) == other)
  }

  @Test func aReversedSubpathCutsAHole() {
    var path = Path(rect: square.insetBy(dx: -5, dy: -5))
    path.append(Path(ovalIn: square).reversed())
    #expect(!path.contains(.zero) && path.contains(point(9, 9)) && !path.contains(point(16, 0)))
  }

  @Test func theBoundingBoxHugsCurves() throws {
    #expect(try svg("M0 0 C0 40 20 40 20 0").boundingBox == Rect(x: 0, y: 0, width: 20, height: 30))
    #expect(Path().boundingBox == .zero)
  }

  @Test func measuresAgreeWithClosedForms() throws {
    let parabola = PathMeasure(try svg("M-1 1 Q0 -1 1 1"))
    #expect(abs(parabola.length - (sqrt(5) + asinh(2) / 2)) < 1e-8)
    #expect(isNear(parabola.point(at: 0.5), .zero) && isNear(parabola.tangent(at: 0.5), point(1, 0)))
    #expect(
      isNear(parabola.tangent(at: 1), point(1, 2) * (1 / sqrt(5))) && isNear(parabola.point(at: .nan), point(-1, 1)))
    let cusp = PathMeasure(try svg("M0 0 C1 1 0 1 1 0"))
    #expect(abs(cusp.length - (2 * sqrt(2) - 1)) < 1e-8)
    let loop = PathMeasure(Path(rect: square))
    #expect(loop.length == 80 && loop.point(at: 0.875) == point(-10, 0) && loop.tangent(at: 1) == point(0, -1))
    #expect(PathMeasure(Path()).point(at: 0) == nil)
  }
}
