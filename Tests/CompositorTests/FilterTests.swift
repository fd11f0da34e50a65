import Glibc
import Testing
import VitrineCompositor
import VitrineModel

struct FilterTests {
  private func square(_ frame: Rect, _ color: Color = .white, _ filters: Filter...) -> Layer {
    make(Layer(), frame) {
      $0.backgroundColor = color
      $0.filters = filters
    }
  }

  private func blur(_ x: Double, _ y: Double) -> Filter { .gaussianBlur(radius: Size(width: x, height: y)) }

  /// How much of a Gaussian about `position` lies within ±`half`.
  private func share(_ position: Double, half: Double, sigma: Double) -> Double {
    (erf((position + half) / (sigma * 2.squareRoot())) - erf((position - half) / (sigma * 2.squareRoot()))) / 2
  }

  /// The largest distance, in levels, of a channel from what `expected` gives for each pixel's centre.
  private func error(of picture: Image, shift: UInt32 = 24, _ expected: (Point) -> Double) -> Double {
    var largest = 0.0
    for y in stride(from: 0, to: picture.height, by: 3) {
      for x in 0..<picture.width {
        let level = 255 * expected(Point(x: Double(x) + 0.5, y: Double(y) + 0.5))
        largest = max(largest, abs(Double(picture[x, y] >> shift & 255) - level))
      }
    }
    return largest
  }

  /// Below σ = 1 the blur has the variance of this curve and a sharper peak, which shows most at corners.
  @Test(arguments: [0.5, 0.7, 1, 1.4, 2, 3]) func aNarrowBlurIsASampledGaussian(sigma: Double) {
    let picture = Rendering(square(rect(40, 30, 60, 50), .white, blur(sigma, sigma))).picture()
    let weights = (-12...12).map { exp(-Double($0 * $0) / (2 * sigma * sigma)) }
    func share(_ position: Double, _ range: Range<Int>) -> Double {
      (-12...12).reduce(0) { $0 + (range.contains(Int(position) + $1) ? weights[$1 + 12] : 0) } / weights.reduce(0, +)
    }
    let across = (0..<160).map { share(Double($0), 40..<100) }
    let down = (0..<120).map { share(Double($0), 30..<80) }
    let largest = error(of: picture) { across[Int($0.x)] * down[Int($0.y)] }
    #expect(largest <= (sigma < 1 ? 11 : 6), "\(largest)")
  }

  @Test(arguments: [0.2, 0.3, 0.5, 1]) func aNarrowBlurHasTheRightVariance(sigma: Double) {
    let picture = Rendering(square(rect(80, 0, 1, 120), .white, blur(sigma, 0))).picture()
    let variance = (-5...5).reduce(0.0) { $0 + Double($1 * $1) * Double(picture[80 + $1, 60] >> 24) / 255 }
    #expect(abs(variance / (sigma * sigma) - 1) < 0.06, "\(variance)")
  }

  @Test(arguments: [
    AffineTransform.identity, .init(scaleX: 1.5, y: -0.75), .init(rotationAngle: 0.6), .init(rotationAngle: .pi / 2),
    .init(a: 1, b: 0.2, c: -0.8, d: 1.1, tx: 0, ty: 0), .init(translationX: -115, y: -70),
  ])
  func aBlurFollowsTheLayersAxes(transform: AffineTransform) throws {
    let toLayer = try #require(transform.inverted())
    for (x, y) in [(4.0, 4.0), (7, 2.5), (9, 9), (20, 3), (40, 40)] {
      let layer = square(rect(50, 40, 60, 40), .white, blur(x, y))
      layer.transform = transform
      let largest = error(of: Rendering(layer).picture()) {
        let point = ($0 - Point(x: 80, y: 60)).applying(toLayer)
        return share(point.x, half: 30, sigma: x) * share(point.y, half: 20, sigma: y)
      }
      #expect(largest <= 7, "σ \(x), \(y): \(largest)")
    }
  }

  @Test func aBlurKeepsColoursApartFromAlpha() {
    let picture = Rendering(square(rect(40, 30, 60, 50), Color(hex: 0xFF8000), blur(3, 3))).picture()
    for pixel in picture.pixels where pixel != 0 {
      guard pixel >> 16 & 255 != pixel >> 24 || pixel & 255 != 0 || abs(Int(pixel >> 8 & 255) - Int(pixel >> 25)) > 2
      else { continue }
      Issue.record("\(String(pixel, radix: 16)) is not orange")
      return
    }
    #expect(picture[70, 55] == 0xFFFF_8000)
  }

  @Test func colourFiltersWorkOnStraightAlphaAndInOrder() {
    func pixel(_ filters: Filter...) -> [Int] {
      let layer = square(rect(10, 10, 40, 40), Color(red: 1, green: 0.6, blue: 0.2, alpha: 0.6))
      layer.filters = filters
      let picture = Rendering(layer).picture()
      #expect(picture[9, 30] == 0)
      return [16, 8, 0, 24].map { Int(picture[30, 30] >> $0 & 255) }
    }
    // Red takes blue, green is halved, blue is 0.4, and everything is opaque.
    let matrix = Filter.colorMatrix([0, 0, 1, 0, 0, 0, 0.5, 0, 0, 0, 0, 0, 0, 0, 0.4, 0, 0, 0, 0, 1])
    let curves = Filter.colorCurves(red: [1, 0], green: [], blue: [0, 1, 1], alpha: [])
    #expect(pixel(matrix) == [52, 77, 102, 255])
    #expect(pixel(curves) == [0, 92, 62, 153])
    #expect(pixel(matrix, curves) == [203, 77, 204, 255])
    #expect(pixel(.colorMatrix([1, 2, 3])) == pixel())
  }

  @Test(arguments: [AffineTransform.identity, .init(scaleX: 2, y: -1), .init(rotationAngle: 0.5)])
  func morphologyGrowsAndShrinksARectangle(transform: AffineTransform) {
    for (x, y) in [(5.0, 9.0), (-8, -3), (2.5, 0)] {
      let layer = square(rect(55, 40, 50, 40), .white, .morphology(radius: Size(width: x, height: y)))
      let plain = square(layer.frame.insetBy(dx: -x, dy: -y))
      layer.transform = transform
      plain.transform = transform
      let difference = Difference(Rendering(layer).picture(), Rendering(plain).picture())
      #expect(transform.b == 0 ? difference.largest <= 1 : difference.mean < 3, "\(x), \(y): \(difference)")
    }
  }

  @Test func anInnerShadowIsTheBlurredSurroundingsWithinTheContent() {
    let shadow = Filter.innerShadow(color: Color(white: 0, alpha: 0.8), offset: Size(width: 7, height: -20), radius: 4)
    let picture = Rendering(square(rect(30, 20, 100, 80), .white, shadow)).picture()
    func inside(_ point: Point) -> Double { rect(30, 20, 100, 80).contains(point) ? 1 : 0 }
    #expect(error(of: picture, inside) == 0)
    let largest = error(of: picture, shift: 0) {
      inside($0) * (0.2 + 0.8 * share($0.x - 87, half: 50, sigma: 4) * share($0.y - 40, half: 40, sigma: 4))
    }
    #expect(largest <= 5, "\(largest)")
  }

  @Test func filtersSeeTheClippedOutlineAndComeBeforeTheMaskAndTheShadow() {
    let round = square(rect(20, 20, 80, 80), .white, .innerShadow(color: .black, offset: .zero, radius: 3))
    round.cornerRadius = 40
    let unclipped = Rendering(round).picture()
    round.masksToBounds = true
    round.removeFromSuperlayer()
    #expect(Difference(Rendering(round).picture(), unclipped).largest <= 1)

    let grown = square(rect(40, 40, 20, 20), .white, .morphology(radius: Size(width: 10, height: 10)))
    grown.mask = square(rect(-40, -40, 65, 120))
    grown.shadowOpacity = 1
    grown.shadowRadius = 0
    grown.shadowOffset = Size(width: 0, height: 45)
    let picture = Rendering(grown).picture()
    #expect([picture[31, 31], picture[64, 50], picture[65, 50], picture[31, 110]] == [.max, .max, 0, 0xFF00_0000])
  }

  @Test func aSmallChangeUnderABlurDamagesOnlyItsSurroundings() {
    let dot = square(rect(100, 100, 8, 8), .black)
    let panel = square(rect(0, 0, 600, 400), .white, blur(2, 2))
    panel.addSublayer(dot)
    let rendering = Rendering(width: 600, height: 400, panel)
    rendering.step()
    let damaged = rendering.step { dot.backgroundColor = Color(hex: 0xFF0000) }.reduce(0) { $0 + $1.width * $1.height }
    #expect((1...96 * 96).contains(damaged))
  }
}
