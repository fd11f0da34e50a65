import Testing
import VitrineAssets
import VitrineCompositor
import VitrineModel

struct MovingTextTests {
  /// A page that is several times the screen's size, with lines that are not whole pixels apart.
  private func page() throws -> TextLayer {
    let font = try FontList()
    return make(TextLayer(), rect(3, 5, 900, 900)) {
      $0.font = font
      $0.fontSize = 15.3
      $0.string = (0..<40).map { String(repeating: "Wäj \($0) ▇ ", count: 3 + $0 % 7) }.joined(separator: "\n")
    }
  }

  @Test(arguments: [Point(x: 0, y: -2.3), Point(x: -3.37, y: 0), Point(x: -11.1, y: -9.7), Point(x: 4.2, y: 3.1)])
  func keptCoverageGivesTheBytesOfStamping(step: Point) throws {
    let pages = try [page(), page()]
    let kept = Rendering(background: Color(hex: 0x203040), pages[0])
    let stamped = Rendering(background: Color(hex: 0x203040), pages[1])
    stamped.compositor.movingTextBudget = 0
    var screen = [UInt32](repeating: 0, count: 160 * 120)
    for frame in 0..<50 {
      for (rendering, page) in zip([kept, stamped], pages) {
        rendering.step {
          page.position = page.position + step
          page.opacity = frame % 9 < 5 ? 1 : 0.6
        }
      }
      screen.withUnsafeMutableBytes { kept.compositor.paint(into: RenderTarget(pixels: $0.baseAddress!, pitch: 640)) }
      try #require(screen == stamped.compositor.snapshot().pixels, "frame \(frame)")
    }
    #expect(kept.compositor.keptTextBytes > 0 && stamped.compositor.keptTextBytes == 0)

    kept.step { pages[0].string = "Other" }
    #expect(kept.compositor.keptTextBytes == 0)
  }

  @Test func linesKeepTheirDistanceWhileTheyMove() throws {
    let page = try page()
    let rendering = Rendering(page)
    let first = rendering.picture().pixels
    for _ in 0..<10 {
      rendering.step { page.position.y += 0.13 }
      let moved = rendering.picture().pixels
      #expect((0...2).contains { moved.dropFirst(160 * $0).elementsEqual(first.dropLast(160 * $0)) })
    }
  }
}
