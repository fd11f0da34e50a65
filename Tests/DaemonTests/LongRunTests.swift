import Foundation
import Testing
import VitrineModel
import VitrinePlayer
import VitrineRuntime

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
    jumpy.loop.skipWallClock(jump + 3 * 3600 * second, suspended: false)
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
    kiosk.loop.skipWallClock(-3650 * day, suspended: false)
    kiosk.run(for: 3 * second)
    #expect(kiosk.value("job") == "--")
  }

  @Test func aValueAgesWhileTheDisplayIsReleased() throws {
    let kiosk = try Kiosk("values: {pump: {default: unknown, staleAfter: 10s}}")
    kiosk.player.runtime.release(patience: 0)
    kiosk.run(for: second)
    try kiosk.player.set([("pump", "ok")])
    kiosk.run(for: 100 * second)
    kiosk.player.runtime.resume()
    kiosk.run(for: second)
    #expect(kiosk.value("pump") == "--")
  }

  @Test(arguments: [(true, "--"), (false, "ok")])
  func aValueAgesInSuspendButNotWhenTheClockIsSet(isSuspend: Bool, expected: String) throws {
    let kiosk = try Kiosk("values: {pump: {default: unknown, staleAfter: 8s}}")
    try kiosk.player.set([("pump", "ok")])
    kiosk.run(for: second)
    kiosk.loop.skipWallClock(20 * second, suspended: isSuspend)
    kiosk.run(for: 1)
    #expect(kiosk.value("pump") == expected)
    try kiosk.player.set([("pump", "again")])
    kiosk.run(for: 7 * second)
    #expect(kiosk.value("pump") == "again")
  }

  @Test func aReloadNeitherRevivesAValueNorAgesIt() throws {
    let kiosk = try Kiosk("values: {pump: {default: unknown, staleAfter: 10s}}")
    kiosk.run(for: 100 * second)
    try kiosk.player.set([("pump", "ok")])
    var seen: [String?] = []
    for _ in 0..<3 {
      kiosk.run(for: 6 * second)
      seen.append(kiosk.value("pump"))
      try kiosk.reload()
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
    try kiosk.reload()
    kiosk.run(for: second)
    let isKept = kiosk.pixels == before && before != empty
    #expect(isKept)
  }
}
