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
