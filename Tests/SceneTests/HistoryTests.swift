import Foundation
import TestSupport
import Testing
import VitrineAssets
import VitrineModel
import VitrineWidgets

@testable import VitrineScene

/// Once a scene has settled, its picture follows from its file, its values and the screen, and not from how it got there.
@Suite struct HistoryTests {
  /// `VITRINE_SEEDS=5000 VITRINE_FIRST_SEED=1000` tries 5,000 further scenes.
  static var seeds: Range<Int> {
    let environment = ProcessInfo.processInfo.environment
    let first = environment["VITRINE_FIRST_SEED"].flatMap { Int($0) } ?? 0
    return first..<first + (environment["VITRINE_SEEDS"].flatMap { Int($0) } ?? 200)
  }

  @Test func aDrivenSceneSettlesOnTheFreshPicture() throws {
    let folder = try Folder()
    try Image(width: 30, height: 30, pixels: (0..<900).map { 0xFF00_0000 + $0 * 9 })
      .writePNG(to: folder.path + "/square.png")
    let ring = "<svg viewBox='0 0 9 6'><circle cx='4' cy='3' r='2' stroke='teal' fill='FILL'/></svg>"
    try folder.write(ring.replacing("FILL", with: "currentColor"), to: "icon.svg")
    try folder.write(ring.replacing("FILL", with: "none"), to: "mark.svg")
    var changedPictures = 0
    for seed in Self.seeds {
      let file = RandomScene(seed: seed)
      var drive = try Drive(path: folder.write(file.text), seed: seed)
      let first = drive.screen.pixels
      for _ in 0..<10 { try drive.step(choosingAmong: file.choices) }
      let driven = drive.screen.settled(after: drive.time)
      let fresh = try drive.freshScene().show(drive.size.width, drive.size.height).settled(after: 0)
      if driven != fresh {
        let extra = driven.layers.filter { !fresh.layers.contains($0) }
        let lacking = fresh.layers.filter { !driven.layers.contains($0) }
        Issue.record("seed \(seed) has \(extra) in place of \(lacking) after \(drive.log):\n\(file.text)")
      }
      if driven.pixels != first { changedPictures += 1 }
    }
    #expect(changedPictures > Self.seeds.count / 2)
  }

  @Test func theRandomScenesHaveEveryKey() {
    let used = (0..<200).reduce(into: Set<String>()) { $0.formUnion(RandomScene(seed: $1).usedKeys) }
    #expect(RandomScene.allKeys.subtracting(used) == [])
  }
}

/// A scene on one screen, to which random things are done as time passes.
private struct Drive {
  private(set) var screen: SceneInstance
  private(set) var size = Size(width: 96, height: 64)
  private(set) var time = 0.0
  private(set) var log: [String] = []

  private let path: String
  private var scene: Scene
  private var random: Seeded
  private var values: [String: String] = [:]

  init(path: String, seed: Int) throws {
    self.path = path
    random = Seeded(state: ~UInt64(seed))
    scene = try Scene.load(path)
    screen = scene.show(size.width, size.height)
  }

  /// The same file, given the last of each value before it is shown.
  func freshScene() throws -> Scene {
    let fresh = try Scene.load(path)
    try fresh.set(values.map { ($0.key, $0.value) }, animated: false)
    return fresh
  }

  mutating func step(choosingAmong choices: [(name: String, texts: [String])]) throws {
    switch random.whole(0...19) {
    case 0:
      log.append("reload")
      let new = try freshScene()
      new.takeOverPast(of: scene)
      scene = new
      screen = new.makeInstance(size: size)
    case 1...4:
      let (width, height) = random.pick([(96.0, 64.0), (64, 96), (121, 75), (50, 50), (400, 401)])
      size = Size(width: width, height: height)
      log.append("resize \(width)x\(height)")
      screen.resize(to: size)
    default:
      let assignments = (0..<random.whole(1...3)).map { _ in random.pick(choices) }
        .map { (name: $0.name, text: random.pick($0.texts)) }
      let isAnimated = random.chance(0.8)
      log.append((isAnimated ? "set " : "jump ") + assignments.map { "\($0)=\($1)" }.joined(separator: " "))
      try scene.set(assignments, animated: isAnimated)
      for (name, text) in assignments { values[name] = text }
    }
    // Several changes may fall into one frame, or interrupt each other's easing.
    guard random.chance(0.75) else { return }
    time += random.pick([0.02, 0.1, 3])
    log.append("at \(time)")
    screen.run(to: time)
  }
}

/// A picture, and where its layers are. One layer often covers another, so the pixels alone would miss much.
private struct Outcome: Equatable {
  let pixels: [UInt32]
  let layers: [String]
}

extension PresentedLayer {
  fileprivate func describeVisibleLayers(at path: String = "") -> [String] {
    guard !style.isHidden, style.opacity > 0 else { return [] }
    let box = style.bounds
    let numbers =
      [box.minX, box.minY, box.width, box.height, style.opacity, style.cornerRadius]
      + [toParent.a, toParent.b, toParent.c, toParent.d, toParent.tx, toParent.ty]
    let own = "\(path) \(numbers.map { ($0 * 1000).rounded() / 1000 + 0 })"
    return [own] + (children + [mask].compactMap(\.self)).flatMap { $0.describeVisibleLayers(at: path + "/") }
  }
}

extension SceneInstance {
  /// What shows once all easing is over. The endless animations inside widgets are stopped, since they never settle.
  fileprivate func settled(after time: Double) -> Outcome {
    func stopEndlessAnimations(in layer: Layer) {
      let parts = layer.sublayers.filter { $0 !== layer.contentsLayer }
      (layer as? TextLayer)?.scrollSpeed = 0
      if layer is Spinner { parts[2].removeAllAnimations() }
      if layer is ProgressBar { parts[0].sublayers[0].removeAllAnimations() }
      if layer is RetroProgressBar { parts[1].sublayers[0].removeAllAnimations() }
      for child in layer.sublayers + [layer.mask].compactMap(\.self) { stopEndlessAnimations(in: child) }
    }
    // A list makes its new rows in the next frame.
    run(to: time)
    stopEndlessAnimations(in: tree.root)
    run(to: time + 1, time + 10, time + 20)
    return Outcome(pixels: pixels, layers: tree.presentation.root.describeVisibleLayers().sorted())
  }
}
