import Foundation
import Testing
import VitrineModel
import VitrinePlayer
import VitrineRuntime

@testable import VitrineDaemon
@testable import VitrineScene

private let second: Nanoseconds = 1_000_000_000
private let day = 86_400 * second

/// A scene that plays offscreen on the virtual clock.
private final class Kiosk {
  let loop = EventLoop(clock: .virtual)
  let folder = FileManager.default.temporaryDirectory.appending(path: "kiosk-\(UUID())")
  var wallClockOffset = Nanoseconds(Date().timeIntervalSince1970) * second
  private(set) var player: ScenePlayer!

  init(_ scene: String) throws {
    try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
    try write(scene, to: "scene.yaml")
    var (options, display) = (Scene.Options(), DisplayOptions())
    options.sensors = DeviceSensors { [unowned self] in wallClockOffset + loop.now }
    (display.backend, display.mode.fallback) = (.offscreen, .size(PixelSize(width: 96, height: 64)))
    player = try ScenePlayer(source: folder.path + "/scene.yaml", options: options, values: []) {
      Runtime(options: display, loop: loop, content: $0)
    }
  }

  deinit { try? FileManager.default.removeItem(at: folder) }

  func write(_ text: String, to name: String) throws { try Data(text.utf8).write(to: folder.appending(path: name)) }

  func run(for span: Nanoseconds) { loop.run(until: loop.now + span) }

  func value(_ name: String) -> String? { player.scene.values.first { $0.name == name }?.text }

  var pixels: [UInt32] { player.runtime.snapshot()!.withUnsafePixels { Array($0) } }
  var frames: (shown: Int, missed: Int) {
    (player.runtime.screens[0].statistics.shown, player.runtime.screens[0].statistics.missed)
  }
}

@Suite struct LongRunTests {
  /// Every period in it divides a day.
  let moving = """
    values: {progress: 0, now: {source: clock}}
    sublayers:
      - {type: spinner, diameter: 40, period: 1.2s}
      - {type: bar, frame: [4, 54, 88, 6], value: $progress}
      - frame: [4, 4, 12, 12]
        backgroundColor: gold
        animations:
          - {keyPath: position.x, to: 90, duration: 0.75, autoreverses: true, repeatCount: infinity}
          - {keyPath: transform.rotation.z, to: 1turn, duration: 2, speed: 1.5, repeatCount: infinity}
    """

  @Test func after400DaysEveryFrameIsAsOnTheFirst() throws {
    let (young, old) = (try Kiosk(moving), try Kiosk(moving))
    for (kiosk, age) in [(young, 0), (old, 400 * day)] {
      kiosk.run(for: second)
      // Resuming starts the beat of the frames afresh, so that the two have theirs at the same instants.
      kiosk.player.runtime.onStateChange = { [unowned kiosk] in kiosk.player.planRefresh() }
      kiosk.player.runtime.release(patience: 0)
      kiosk.run(for: second)
      kiosk.loop.skip(age)
      kiosk.player.runtime.resume()
      kiosk.run(for: second)
      try kiosk.player.set([("progress", "0.8")])
    }
    let before = old.frames
    var pictures = Set<[UInt32]>()
    for _ in 0..<60 {
      for kiosk in [young, old] { kiosk.run(for: second / 60) }
      pictures.insert(old.pixels)
      let isSame = young.pixels == old.pixels
      #expect(isSame)
    }
    #expect(
      pictures.count == 60 && abs(old.frames.shown - before.shown - 60) <= 1 && old.frames.missed == before.missed)
  }

  @Test(arguments: [-3650 * day, 3650 * day]) func aJumpOfTheWallClockMovesOnlyTheClock(jump: Nanoseconds) throws {
    let (steady, jumpy) = (try Kiosk(moving), try Kiosk(moving))
    jumpy.wallClockOffset += jump + 3 * 3600 * second
    for kiosk in [steady, jumpy] {
      kiosk.loop.skip(60 * second)
      kiosk.run(for: second / 2)
    }
    let isSame = steady.pixels == jumpy.pixels
    #expect(isSame && steady.value("now") != jumpy.value("now"))
  }

  @Test func aFileWrittenBeforeTheClockWasPutBackGoesStale() throws {
    let kiosk = try Kiosk("values: {job: {source: file, path: job, staleAfter: 1h}}")
    try kiosk.write("printing", to: "job")
    kiosk.run(for: 3 * second)
    #expect(kiosk.value("job") == "printing")
    kiosk.wallClockOffset -= 3650 * day
    kiosk.run(for: 3 * second)
    #expect(kiosk.value("job") == "--")
  }

  @Test func aValueAgesWhileTheDisplayIsReleased() throws {
    let kiosk = try Kiosk("values: {pump: {default: unknown, staleAfter: 10s}}")
    kiosk.player.runtime.onStateChange = { [unowned kiosk] in kiosk.player.planRefresh() }
    kiosk.player.runtime.release(patience: 0)
    kiosk.run(for: second)
    try kiosk.player.set([("pump", "ok")])
    kiosk.run(for: 100 * second)
    kiosk.player.runtime.resume()
    kiosk.run(for: second)
    #expect(kiosk.value("pump") == "--")
  }

  @Test func aReloadNeitherRevivesAValueNorAgesIt() throws {
    let kiosk = try Kiosk("values: {pump: {default: unknown, staleAfter: 10s}}")
    kiosk.run(for: 100 * second)
    try kiosk.player.set([("pump", "ok")])
    var seen: [String?] = []
    for _ in 0..<3 {
      kiosk.run(for: 6 * second)
      seen.append(kiosk.value("pump"))
      try kiosk.player.reload()
      seen.append(kiosk.value("pump"))
    }
    #expect(seen == ["ok", "ok", "--", "--", "--", "--"])
  }

  @Test func aReloadKeepsHistories() throws {
    let kiosk = try Kiosk("values: {level: 0}\nsublayers: [{type: sparkline, capacity: 4, samples: $level}]")
    kiosk.run(for: second)
    let empty = kiosk.pixels
    for level in ["1", "5", "2", "4"] { try kiosk.player.set([("level", level)]) }
    kiosk.run(for: second)
    let before = kiosk.pixels
    try kiosk.player.reload()
    kiosk.run(for: second)
    let isKept = kiosk.pixels == before && before != empty
    #expect(isKept)
  }
}
