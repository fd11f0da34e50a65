import Testing
import VitrineModel
import VitrineScene

/// Scenes whose right pixels follow from their text.
@Suite struct DrawingTests {
  private func picture(_ text: String, width: Int = 96, height: Int = 96, at time: Double = 0) throws -> Image {
    try load(text).show(Double(width), Double(height)).run(to: time).picture
  }

  private func levels(of image: Image) -> [Int] { image.withUnsafePixels { $0.map { Int($0 & 255) } } }

  @Test func whiteFadingOutOverWhiteStaysWhite() throws {
    let scene = """
      backgroundColor: white
      sublayers:
        - {type: gradient, frame: [0, 0, 50%, 100%], colors: [white, transparent]}
        - frame: [50%, 0, 50%, 100%]
          backgroundColor: white
          animations: [{keyPath: backgroundColor, to: transparent, duration: 1s}]
      """
    #expect(Set(levels(of: try picture(scene, at: 0.5))) == [255])
  }

  @Test(arguments: [
    "cornerRadius: 24, backgroundColor: white", "cornerRadius: 24, cornerCurve: continuous, backgroundColor: white",
    "cornerRadius: 24, type: gradient, colors: [white, white]", "rotation: 20deg, backgroundColor: white",
  ]) func anOpaqueBorderHidesTheEdgeOfWhatItSurrounds(keys: String) throws {
    func card(_ size: String, _ more: String) throws -> [Int] {
      levels(of: try picture("sublayers: [{\(size), \(more)}]"))
    }
    let bordered = try card("width: 70, height: 60", keys + ", borderWidth: 6, borderColor: black")
    let inside = try card("width: 58, height: 48", keys.replacing("24", with: "18"))
    #expect(zip(bordered, inside).allSatisfy { abs($0 - $1) <= 2 } && inside.contains(255))
  }

  /// A black border takes its share of each pixel from the white background, and no more or less.
  @Test(
    arguments: ["cornerRadius: 24", "cornerRadius: 24, cornerCurve: continuous", "rotation: 20deg", "offsetX: 0.5"],
    [(1, 1), (0.5, 1), (1, 0.4), (6, 0.5)])
  func aThinOrTranslucentBorderHasNoFringe(shape: String, border: (width: Double, alpha: Double)) throws {
    func card(_ keys: String) throws -> [Int] {
      levels(of: try picture("sublayers: [{frame: [13, 18, 70, 60], \(shape), \(keys)}]"))
    }
    let rim = "borderWidth: \(border.width), borderColor: {alpha: \(border.alpha), color: "
    let expected = zip(try card("backgroundColor: white"), try card(rim + "white}")).map { $0 - $1 }
    for background in ["backgroundColor: white", "type: gradient, colors: [white, white]"] {
      #expect(zip(try card(rim + "black}, " + background), expected).map { abs($0 - $1) }.max() ?? 255 <= 2)
    }
  }

  @Test(
    arguments: [
      "type: row\nspacing: 0\nsublayers: [{backgroundColor: white}, {backgroundColor: white}, {backgroundColor: white}]",
      """
      sublayers:
        - {frame: [0, 0, 23, 36], backgroundColor: white, masksToBounds: true}
        - {frame: [23, 0, 37, 11], type: gradient, colors: [white, white]}
        - {frame: [23, 11, 37, 25], sublayers: [{frame: [0, 0, 9, 25], backgroundColor: white}]}
        - {frame: [32, 11, 28, 25], opacity: 1, sublayers: [{backgroundColor: white}]}
      """,
    ], [(80, 48), (90, 54), (50, 30), (145, 87)])
  func panelsThatTouchLeaveNoSeamUnderADesignSize(scene: String, size: (Int, Int)) throws {
    #expect(Set(levels(of: try picture("designSize: [60, 36]\n" + scene, width: size.0, height: size.1))) == [255])
  }

  @Test(arguments: [(80, 1), (100, 2)]) func aBorderHasFourLikeSidesUnderADesignSize(side: Int, pixels: Int) throws {
    let scene = "designSize: [60, 60]\nsublayers: [{frame: [7, 8, 40, 41], borderWidth: 1, borderColor: white}]"
    let all = levels(of: try picture(scene, width: side, height: side))
    for line in [(0..<side).map { all[40 * side + $0] }, (0..<side).map { all[$0 * side + 40] }] {
      #expect(
        line.split(separator: 0).map(Array.init) == Array(repeating: Array(repeating: 255, count: pixels), count: 2))
    }
  }

  @Test func underADesignSizeHairlinesStayAndBoxesMoveSmoothly() throws {
    for y in 10..<14 {
      let line = "designSize: [192, 192]\nsublayers: [{frame: [0, \(y), 192, 1], backgroundColor: white}]"
      #expect(levels(of: try picture(line)).max() == 128)
    }
    let widths = try (0...20).map { step in
      let bar =
        "{frame: [0, 0, 20, 72], backgroundColor: white, animations: [{keyPath: position.x, by: 4, duration: 2.01}]}"
      let row = levels(of: try picture("designSize: [72, 72]\nsublayers: [\(bar)]", at: Double(step) / 10))[16..<96]
      return row.reduce(0, +)
    }
    #expect(zip(widths, widths.dropFirst()).allSatisfy { (40...110).contains($1 - $0) })
  }

  @Test func aGradientLayerAndAGradientValueHaveTheSameKeys() throws {
    let shared = "colors: [white, transparent], focalPoint: [0.4, 0.5], focalRadius: 10%, endPoint: [0.7, 0.7]"
    func both(_ more: String) throws -> [Int] {
      let layer = "type: gradient, gradientType: radial, gradientTransform: {scale: 1.2}, \(shared), \(more)"
      let value = "{type: radial, transform: {scale: 1.2}, \(shared), \(more)}"
      let shape = "type: shape, frame: [0, 0, 96, 96], path: {rect: [0, 0, 96, 96]}, fillGradient: \(value)"
      let first = levels(of: try picture("sublayers: [{\(layer)}]"))
      #expect(first == levels(of: try picture("sublayers: [{\(shape)}]")))
      return first
    }
    // The focus is at (46.1, 57.6), and the outer circle has a radius of 23 about (57.6, 57.6).
    let padded = try both("spread: pad")
    #expect(padded[57 * 96 + 46] == 255 && abs(padded[57 * 96 + 64] - 128) <= 2 && padded[57 * 96 + 90] == 0)
    #expect(abs(try both("spread: reflect")[57 * 96 + 90] - 78) <= 2)
    #expect(abs(try both("interpolation: straight")[57 * 96 + 64] - 64) <= 2)
  }

  @Test(arguments: [
    "[0, -960, 960, 960]", "0 -960 960 960", "'0,-960, 960 960'", "{x: 0, y: -960, width: 960, height: 960}",
  ])
  func aViewBoxMayHaveAnOrigin(viewBox: String) throws {
    let shape = "type: shape, width: 96, height: 96, fillColor: white, path: M160-160v-640h640v640Z"
    let square = (0..<96 * 96).map { (16..<80).contains($0 % 96) && (16..<80).contains($0 / 96) ? 255 : 0 }
    #expect(levels(of: try picture("sublayers: [{\(shape), viewBox: \(viewBox)}]")) == square)
  }
}
