import Foundation
import Testing
import VitrineAssets
import VitrineCompositor
import VitrineModel
import VitrineWidgets

/// After a deliberate change, record the frames again with `VITRINE_RECORD=1`, and look at them.
@Suite struct GoldenFrameTests {
  @Test func retroProgressBar() throws {
    let bar = RetroProgressBar()
    (bar.cornerRadius, bar.borderWidth, bar.backgroundColor) = (10, 4, Color(white: 0.85))
    bar.setValue(0.4)
    let screen = Screen(bar, width: 280, height: 20, margin: 10, background: Color(white: 0.85))
    try expect(screen, at: 2, toMatch: "bar-rest")
    screen.run(to: 4.75)
    bar.setValueWithAnimation(1)
    screen.run(to: 4.75)
    try expect(screen, at: 5.25, toMatch: "bar-moving")
    bar.setValueWithAnimation(0, duration: 0.4)
    screen.run(to: 5.25)
    try expect(screen, at: 5.5, toMatch: "bar-interrupted")
    try expect(screen, at: 6, toMatch: "bar-empty")
  }

  @Test func circularLoader() throws {
    let loader = CircularLoader()
    var pixels: [UInt32] = []
    for y in 0..<90 as Range<UInt32> {
      for x in 0..<120 as Range<UInt32> { pixels.append(0xFF00_0080 + x * 0x20000 + y * 0x200) }
    }
    loader.image = Image(width: 120, height: 90, pixels: pixels)
    loader.progress = 0.7
    let screen = Screen(loader, width: 120, height: 90)
    try expect(screen, at: 0, toMatch: "loader-rest")
    loader.reveal()
    screen.run(to: 0)
    try expect(screen, at: 0.35, toMatch: "loader-moving")
    loader.transaction(disableActions: true) { loader.bounds.size = Size(width: 60, height: 80) }
    try expect(screen, at: 0.4, toMatch: "loader-interrupted")

    // Nothing of the background is left, at the corners or in the centre.
    loader.transaction(disableActions: true) { loader.bounds.size = Size(width: 120, height: 90) }
    for time in [0.999, 1] { #expect(pixelsOf(render(screen, at: time)) == pixels) }
  }

  @Test func progressRing() throws {
    let ring = ProgressRing()
    ring.progress = 0.3
    let screen = Screen(ring, width: 120, height: 120, margin: 4)
    try expect(screen, at: 0, toMatch: "ring-rest")
    ring.progress = 1.64
    screen.run(to: 0)
    try expect(screen, at: 0.5, toMatch: "ring-moving")
    ring.progress = 0.8
    screen.run(to: 0.5)
    try expect(screen, at: 0.9, toMatch: "ring-interrupted")
  }

  @Test func activityRings() throws {
    let rings = ActivityRings()
    for (ring, progress) in zip(rings.rings, [2.3, 0.75, 0]) { ring.progress = progress }
    try expect(Screen(rings, width: 120, height: 120, margin: 4, background: .black), at: 0, toMatch: "rings-rest")
  }

  private func render<Widget>(_ screen: Screen<Widget>, at time: Double) -> Image {
    screen.run(to: time)
    let compositor = Compositor(width: Int(screen.tree.root.bounds.width), height: Int(screen.tree.root.bounds.height))
    compositor.update(from: screen.tree)
    return compositor.snapshot()
  }

  private func pixelsOf(_ image: Image) -> [UInt32] { image.withUnsafePixels { Array($0) } }

  private func expect<Widget>(_ screen: Screen<Widget>, at time: Double, toMatch name: String) throws {
    let path = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "Frames/\(name).png").path
    let actual = render(screen, at: time)
    if ProcessInfo.processInfo.environment["VITRINE_RECORD"] == "1" { try actual.writePNG(to: path) }
    let expected = try Image.load(path)
    let matches = expected.size == actual.size && pixelsOf(expected) == pixelsOf(actual)
    #expect(matches, "the frame differs from \(path)")
  }
}
