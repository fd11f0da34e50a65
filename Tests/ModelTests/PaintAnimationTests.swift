import Testing
import VitrineModel

@Suite struct PaintAnimationTests {
  private func halfWay<Value>(
    _ layer: Layer, _ property: Property<Value>, from: Value?, to: Value?, isAdditive: Bool = false
  ) -> Value? {
    let fixture = Fixture(layer)
    let animation = BasicAnimation(property, from: from, to: to)
    animation.duration = 1
    animation.isAdditive = isAdditive
    fixture.play(animation)
    return fixture.shown(property, at: 0.5)
  }

  @Test func coloursCountInProportionToTheirAlpha() {
    #expect(halfWay(Layer(), .backgroundColor, from: .white, to: .clear) == Color(white: 1, alpha: 0.5))
    let faintBlue = Color(hex: 0x0000FF, alpha: 0.25)
    let mixed = halfWay(GradientLayer(), .colors, from: [Color(hex: 0xFF0000, alpha: 0.75)], to: [faintBlue])
    #expect(mixed == [Color(red: 0.75, green: 0, blue: 0.25, alpha: 0.5)])
  }

  @Test func filtersEaseNumberByNumberAndFromNothing() {
    let blur = Filter.gaussianBlur(radius: Size(width: 4, height: 2))
    let inverting = Filter.colorCurves(red: [1, 0.5, 0], green: [], blue: [], alpha: [])
    #expect(
      halfWay(Layer(), .filters, from: [.gaussianBlur(radius: Size(width: 2, height: 2))], to: [blur, inverting]) == [
        .gaussianBlur(radius: Size(width: 3, height: 2)),
        .colorCurves(red: [0.5, 0.5, 0.5], green: [], blue: [], alpha: []),
      ])
    let shadow = Filter.innerShadow(color: .white, offset: Size(width: 2, height: 6), radius: 8)
    #expect(
      halfWay(Layer(), .filters, from: [shadow], to: []) == [
        .innerShadow(color: Color(white: 1, alpha: 0.5), offset: Size(width: 1, height: 3), radius: 4)
      ])
    #expect(halfWay(Layer(), .filters, from: [blur], to: [inverting]) == [inverting])
  }

  @Test func anOffsetToAColourFadesEvenly() {
    let layer = Layer()
    layer.backgroundColor = Color(white: 0, alpha: 0.5)
    let shown = halfWay(layer, .backgroundColor, from: Color(white: 1, alpha: 0.5), to: nil, isAdditive: true)
    #expect(shown == Color(white: 0.5, alpha: 0.75))
  }

  @Test(arguments: [Gradient.Interpolation.premultiplied, .straight])
  func aGradientAnimatesEachOfItsParts(interpolation: Gradient.Interpolation) throws {
    let from = Gradient(type: .radial, colors: [.white, .black], interpolation: interpolation)
    var to = from
    to.colors[0] = .clear
    to.transform = AffineTransform(rotationAngle: 2)
    to.focalPoint = Point(x: 1, y: 1)
    to.focalRadius = 0.5
    let shown = try #require(halfWay(ShapeLayer(), .fillGradient, from: from, to: to))
    #expect(shown.colors[0] == Color(white: interpolation == .straight ? 0.5 : 1, alpha: 0.5))
    #expect(shown.focalPoint == Point(x: 0.75, y: 0.5) && shown.focalRadius == 0.25)
    #expect(abs(shown.transform.a - Point(angle: 1).x) < 1e-9 && abs(shown.transform.determinant - 1) < 1e-9)
  }

  @Test func aMissingFocusIsAtTheCentre() {
    let layer = GradientLayer()
    layer.startPoint = Point(x: 0.5, y: 0.5)
    #expect(halfWay(layer, .focalPoint, from: nil, to: Point(x: 1, y: 1)) == Point(x: 0.75, y: 0.75))
    #expect(halfWay(layer, .focalPoint, from: Point(x: 1, y: 1), to: nil) == Point(x: 0.75, y: 0.75))
  }
}
