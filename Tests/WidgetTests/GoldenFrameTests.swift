import Testing
import VitrineTesting
import VitrineWidgets

/// After a deliberate change, record the frames again with `VITRINE_RECORD=1`, and look at them.
@Suite struct GoldenFrameTests {
  @Test func bar() throws {
    let bar = RetroProgressBar()
    bar.cornerRadius = 10
    bar.borderWidth = 4
    bar.backgroundColor = Color(white: 0.85)
    bar.setValue(0.4)
    let stage = try stage(bar, width: 280, height: 20, margin: 10, background: Color(white: 0.85))
    try stage.advance(to: 2)
    assertSnapshot(of: stage, named: "rest")
    try stage.advance(to: 4.75)
    bar.setValueWithAnimation(1)
    try stage.advance(to: 5.25)
    assertSnapshot(of: stage, named: "moving")
    bar.setValueWithAnimation(0, duration: 0.4)
    try stage.advance(to: 5.5)
    assertSnapshot(of: stage, named: "interrupted")
    try stage.advance(to: 6)
    assertSnapshot(of: stage, named: "empty")
  }

  @Test func loader() throws {
    let loader = CircularLoader()
    var pixels: [UInt32] = []
    for y in 0..<90 as Range<UInt32> {
      for x in 0..<120 as Range<UInt32> { pixels.append(0xFF00_0080 + x * 0x20000 + y * 0x200) }
    }
    let picture = Image(width: 120, height: 90, pixels: pixels)
    loader.image = picture
    loader.progress = 0.7
    let stage = try stage(loader, width: 120, height: 90)
    assertSnapshot(of: stage, named: "rest")
    loader.reveal()
    try stage.advance(to: 0.35)
    assertSnapshot(of: stage, named: "moving")
    loader.transaction(disableActions: true) { loader.bounds.size = Size(width: 60, height: 80) }
    try stage.advance(to: 0.4)
    assertSnapshot(of: stage, named: "interrupted")

    // Nothing of the background is left, at the corners or in the centre.
    loader.transaction(disableActions: true) { loader.bounds.size = Size(width: 120, height: 90) }
    for time in [0.999, 1] {
      try stage.advance(to: time)
      #expect(try Comparison(expected: picture, actual: stage.image()).changedPixels == 0)
    }
  }

  @Test func ring() throws {
    let ring = ProgressRing()
    ring.progress = 0.3
    let stage = try stage(ring, width: 120, height: 120, margin: 4)
    assertSnapshot(of: stage, named: "rest")
    ring.progress = 1.64
    try stage.advance(to: 0.5)
    assertSnapshot(of: stage, named: "moving")
    ring.progress = 0.8
    try stage.advance(to: 0.9)
    assertSnapshot(of: stage, named: "interrupted")
  }

  @Test func rings() throws {
    let rings = ActivityRings()
    for (ring, progress) in zip(rings.rings, [2.3, 0.75, 0]) { ring.progress = progress }
    assertSnapshot(of: try stage(rings, width: 120, height: 120, margin: 4, background: .black), named: "rest")
  }

  private func stage(_ widget: Layer, width: Int, height: Int, margin: Int = 0, background: Color = .white) throws
    -> Stage
  {
    let root = Layer()
    root.backgroundColor = background
    widget.frame = Rect(x: Double(margin), y: Double(margin), width: Double(width), height: Double(height))
    root.addSublayer(widget)
    return try Stage(root, on: .init(width: width + 2 * margin, height: height + 2 * margin))
  }
}
