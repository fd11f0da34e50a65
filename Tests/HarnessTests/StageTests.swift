import Testing
import VitrineCompositor
import VitrineTesting

@Suite struct StageTests {
  @Test func aChangeStartsAtOnceAndThenTheStageIsIdle() throws {
    let (root, square) = square()
    let stage = try Stage(root, on: .init(width: 64, height: 64))
    #expect(try stage.isIdle && stage.advance(to: 1.003).frames == 0)

    square.transaction(duration: 1, timingFunction: .linear) { square.opacity = 0 }
    #expect(!stage.isIdle)
    let activity = try stage.advance(by: 0.5)
    #expect(stage.layer(named: "square")?.presentationValue(of: .opacity) == 0.5)
    #expect((29...31).contains(activity.frames) && activity.damage == PixelRect(x: 16, y: 32, width: 16, height: 16))
    #expect(activity.damagedPixels == activity.frames * 256)

    try stage.advance(by: 0.6)
    #expect(try stage.isIdle && stage.advance(to: 3600).frames == 0)
  }

  @Test func lookingDoesNotChangeWhatHappens() throws {
    func picture(lookingEvery step: Double) throws -> Image {
      let (root, square) = square()
      let stage = try Stage(root, on: .init(width: 400, height: 64))
      func hop(_ count: Int) {
        let next = { if count > 1 { hop(count - 1) } }
        square.transaction(duration: 0.11, completion: next) { square.position.x += 60 }
      }
      hop(6)
      for time in stride(from: step, to: 0.6, by: step) {
        try stage.advance(to: time)
        _ = stage.image()
      }
      try stage.advance(to: 0.6)
      #expect(!stage.isIdle)
      return stage.image()
    }
    let unobserved = try picture(lookingEvery: 1)
    for step in [0.001, 0.007, 1.0 / 60, 0.04, 0.11] { #expect(try same(unobserved, picture(lookingEvery: step))) }
  }

  @Test func displayChangesShowInThePicture() throws {
    let stage = try Stage(square().root, on: .init(width: 64, height: 48, background: Color(hex: 0x0000FF)))
    #expect(stage.image()[20, 36] == 0xFFFF_FFFF)
    stage.rotation = .half
    try stage.resize(to: PixelSize(width: 100, height: 50))
    #expect(stage.image()[79, 13] == 0xFFFF_FFFF && stage.tree?.root.bounds.width == 100)
    stage.isPluggedIn = false
    #expect(stage.image()[0, 0] == 0xFF00_0000 && stage.tree == nil)
    stage.isPluggedIn = true
    #expect(try stage.image()[0, 0] == 0xFF00_00FF && stage.advance(by: 1).damagedPixels >= 5000)
  }

  @Test func aSceneEasesToTheValuesThatAreSet() throws {
    let setup = Stage.Setup(width: 160, height: 120)
    let stage = try Stage(scene: "rings", on: setup)
    let started = try Stage(scene: "rings", values: ["progress": "80%"], on: setup)
    try stage.set(["progress": "0.8"])
    for (time, isThere) in [(0.1, false), (5, true)] {
      for each in [stage, started] { try each.advance(to: time) }
      #expect(try same(stage.image(), started.image()) == isThere)
    }
  }

  @Test func misuseIsAnErrorAndNotATrap() throws {
    let stage = try Stage(Layer())
    try stage.advance(to: 1)
    for time in [0.5, -1, .nan, .infinity, 1e300] {
      #expect(complaint { try stage.advance(to: time) }.contains("clock"))
    }
    #expect(complaint { try stage.set(["a": "b"]) }.contains("only a scene"))
    #expect(complaint { _ = try Stage(Layer(), on: .init(width: 0, height: .max)) }.contains("16384"))
    #expect(complaint { _ = try Stage(scene: "retro", values: ["progres": "1"]) }.contains("progres"))
  }

  @Test func overlaysMarkBoundsAndTheLatestDamage() throws {
    let (root, square) = square()
    var setup = Stage.Setup(width: 64, height: 64)
    setup.overlays = [.damage, .bounds]
    let stage = try Stage(root, on: setup)
    func isRed(_ x: Int, _ y: Int) -> Bool { stage.image()[x, y] >> 16 & 255 > 0 }

    try stage.advance(to: 1)
    #expect(!isRed(30, 45) && stage.image()[18, 38] != 0xFFFF_FFFF && stage.image()[19, 38] == 0xFFFF_FFFF)
    square.transaction(disableActions: true) { square.backgroundColor = .black }
    try stage.advance(to: 1.1)
    #expect(isRed(30, 45) && !isRed(33, 45))
    try stage.advance(to: 2)
    #expect(try !isRed(30, 45) && stage.advance(to: 3).frames == 0)
  }
}
