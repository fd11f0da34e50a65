import TestSupport
import Testing
import VitrineModel

/// Paths and strokes that run over or along themselves, whose coverage is that of their union.
struct OverlapTests {
  private func filled(_ path: Path, rule: FillRule = .nonZero) -> Image {
    Rendering(
      make(ShapeLayer(), .zero) {
        $0.path = path
        $0.fillColor = .white
        $0.fillRule = rule
      }
    ).picture()
  }

  private func filled(_ data: String, rule: FillRule = .nonZero) throws -> Image {
    filled(try Path(svg: data), rule: rule)
  }

  private func stroked(_ data: String, _ configure: (ShapeLayer) -> Void) throws -> Image {
    let path = try Path(svg: data)
    return Rendering(
      make(ShapeLayer(), .zero) {
        $0.path = path
        $0.fillColor = nil
        $0.strokeColor = .white
        $0.lineCap = .round
        $0.lineJoin = .round
        configure($0)
      }
    ).picture()
  }

  @Test(arguments: [
    "M4.5 4.5h10v10h-10Z", "M4 4.5h90v1h-90Z", "M4.5 4h1v90h-1Z", "M4.8 4h0.4v90h-0.4Z", "M-50 -9L150 30.3L20 190Z",
    "M20 60a40 30 0 1 0 80 0a40 30 0 1 0-80 0",
  ]) func aContourThatIsRepeatedCoversWhatItDidAlone(contour: String) throws {
    let once = try filled(contour)
    for count in [2, 3, 32] {
      let repeated = String(repeating: contour, count: count)
      #expect(Difference(try filled(repeated), once).largest <= 1)
      #expect(Difference(try filled(repeated, rule: .evenOdd), count == 3 ? once : filled(Path())).largest <= 1)
    }
  }

  @Test(arguments: [FillRule.nonZero, .evenOdd]) func contoursThatTouchLeaveNoSeamEitherWayRound(rule: FillRule) throws
  {
    let whole = try filled("M10 10H90V70H10Z")
    #expect(Difference(try filled("M10 10H90V30.5H10Z M10 30.5V70H90V30.5Z", rule: rule), whole).largest == 0)
    #expect(Difference(try filled("M10 10H40.5V70H10Z M40.5 10V70H90V10Z", rule: rule), whole).largest == 0)
    #expect(Difference(try filled("M10 10H90V70Z M10 10V70H90Z", rule: rule), whole).largest <= 2)
  }

  /// Corners on a coarse grid make many edges coincide, and many cross in one point.
  @Test func tangledPolygonsHaveExactArea() {
    for seed in 0..<60 {
      var random = Seeded(state: UInt64(seed))
      let isOnGrid = random.chance(0.5)
      var path = Path()
      for _ in 0..<random.whole(1...4) {
        path.addLines(
          (0..<random.whole(3...9)).map { _ in
            isOnGrid
              ? Point(x: 40.25 * Double(random.whole(0...4)), y: 30.5 * Double(random.whole(-1...4))) : random.point()
          })
      }
      let rule = random.pick([FillRule.nonZero, .evenOdd])
      let difference = Difference(
        filled(path, rule: rule), Cairo.picture(oversampling: 4) { $0.fill(path, rule: rule) })
      #expect(difference.largest <= 8, "seed \(seed): \(difference)")
    }
  }

  /// These cross too often to be untangled, so only pixels that no edge passes through are exact.
  @Test(arguments: [FillRule.nonZero, .evenOdd]) func aHopelessTangleIsStillFilled(rule: FillRule) {
    var random = Seeded(state: 1)
    var path = Path(rect: rect(100, 20, 40, 40))
    path.append(Path(rect: rect(110, 30, 20, 20)))
    path.addLines((0..<3000).map { _ in random.point() * 0.5 })
    let picture = filled(path, rule: rule)
    #expect([picture[105, 25], picture[120, 40], picture[40, 90]] == [.max, rule == .nonZero ? .max : 0, 0])
  }

  @Test(arguments: [
    "M10 30.5H110M10 34.5H110", "M30.5 10V110M34.5 10V110", "M10 30.5H110V34.5H10", "M10 10L100 100M10 15.6L100 105.6",
    "M10 30.3H150M10 30.3H150", "M10 30L150 34L10 38", "M40 60a30 30 0 1 0 60 0M36 60a34 34 0 1 0 68 0",
  ]) func thinRoundStrokesThatRunSideBySideLeaveNoSeam(data: String) throws {
    let path = try Path(svg: data)
    let expected = Cairo.picture(oversampling: 4) {
      $0.stroke(path, StrokeStyle(lineWidth: 4, lineCap: .round, lineJoin: .round))
    }
    let difference = Difference(try stroked(data) { $0.lineWidth = 4 }, expected)
    #expect(difference.largest <= 24, "\(difference)")
  }

  @Test(arguments: [LineCap.round, .square]) func dashesWhoseCapsCloseTheGapsAreMerged(cap: LineCap) throws {
    let data = "M25 30H90.7V60C90 100 130 100 135 40"
    let path = try Path(svg: data)
    var style = StrokeStyle(lineWidth: 20, lineCap: cap, lineJoin: .miter, dashPattern: [0.2, 0.9])
    let picture = try stroked(data) {
      $0.lineWidth = style.lineWidth
      $0.lineCap = cap
      $0.lineJoin = .miter
      $0.lineDashPattern = style.dashPattern
    }
    let difference = Difference(picture, Cairo.picture(oversampling: 4) { $0.stroke(path, style) })
    #expect(difference.largest <= 48 && difference.mean < 1, "\(difference)")
    style.dashPattern = [0.01, 0.02]
    #expect(path.strokeOutline(style, tolerance: 0.04, visible: nil).contours.count < 400)
  }
}
