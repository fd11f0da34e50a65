import FakeKernel
import Testing
import VitrineModel
import VitrineRuntime

struct PacingTests {
  let stage = Stage()

  /// The times of the updates that one second of sliding sends to the first monitor.
  func updatesInOneSecond(_ gpu: FakeGPU) -> [Int64] {
    stage.run(milliseconds: 105)
    stage.slide(to: 60, seconds: 2)
    stage.run(milliseconds: 500)
    let first = gpu.updates.count
    stage.run(milliseconds: 1000)
    return gpu.updates[first...].filter { $0.head == 0 }.map(\.time)
  }

  @Test(arguments: [1, 2, 3]) func flipsOnEveryVblank(buffers: Int) {
    stage.options.bufferCount = buffers
    let gpu = stage.kernel.addGPU()
    let times = updatesInOneSecond(gpu)
    #expect(times.count == 60 && Set(zip(times, times.dropFirst()).map { $1 - $0 }) == [16_666_667])
    #expect(stage.runtime.screens[0].followsVblank && stage.runtime.screens[0].statistics.missed == 0)
    stage.run(milliseconds: 1000)
    stage.expectUpToDate(gpu)
  }

  @Test func keepsItsOwnBeatWhateverTheDriverDoes() {
    let cases: [(name: String, limit: Int?, rates: ClosedRange<Int>, configure: (FakeGPU) -> Void)] = [
      ("made-up events", nil, 59...61, { $0.vblankPeriod = nil }),
      ("1,500 real-looking events a second", nil, 59...61, { $0.vblankPeriod = 666_666 }),
      ("a claim of 0.01 Hz", nil, 59...61, { ($0.vblankPeriod, $0.ports[0].modes[0].info.clock) = (nil, 20) }),
      ("a claim of 2 MHz", nil, 59...61, { ($0.vblankPeriod, $0.ports[0].modes[0].info.clock) = (nil, .max) }),
      ("no timings", nil, 59...61, { ($0.vblankPeriod, $0.ports[0].modes[0].info.htotal) = (nil, 0) }),
      ("no events", nil, 30...61, { $0.eventsToLose = .max }),
      ("a slow panel", nil, 9...11, { $0.vblankPeriod = 100_000_000 }),
      ("legacy calls", nil, 60...60, { $0.isAtomic = false }),
      ("a limit, on a vblank", 30, 30...30, { _ in }),
      ("a limit between two rates", 25, 20...20, { _ in }),
      ("a limit, on a timer", 25, 24...26, { $0.vblankPeriod = nil }),
    ]
    for (name, limit, rates, configure) in cases {
      let test = PacingTests()
      test.stage.options.frameRateLimit = limit
      let gpu = test.stage.kernel.addGPU(configure: configure)
      let rate = test.updatesInOneSecond(gpu).count
      #expect(rates.contains(rate) && test.stage.kernel.loop.wakeUps < 250, "\(name): \(rate)")
      test.stage.run(milliseconds: 1000)
      test.stage.expectUpToDate(gpu)
    }
  }

  @Test func eachOutputFollowsItsOwnVblank() {
    let fast = stage.kernel.addGPU("/dev/dri/card0")
    let slow = stage.kernel.addGPU("/dev/dri/card1", monitors: [size(70, 20)]) {
      ($0.vblankPeriod, $0.ports[0].modes[0].info.clock) = (20_000_000, 100_000)
    }
    #expect(updatesInOneSecond(fast).count == 60)
    #expect(slow.updates.count { $0.time > .milliseconds(605) } == 50)
    #expect(stage.runtime.screens.map(\.tree.root.bounds.size.width) == [64, 70])
  }

  @Test(arguments: [16_666_667, nil] as [Int64?]) func aSlowFrameIsDroppedAndTheAnimationKeepsTime(vblank: Int64?)
    throws
  {
    stage.kernel.addGPU { $0.vblankPeriod = vblank }
    stage.run(milliseconds: 100)
    var end: Int64 = 0
    stage.slide(to: 63, seconds: 1) { end = stage.kernel.loop.now }
    stage.run(milliseconds: 305)
    stage.kernel.loop.skip(.milliseconds(200))
    stage.run(milliseconds: 1)
    #expect(abs(try #require(stage.shownX) - 33) < 2)
    stage.run(milliseconds: 1000)
    #expect(abs(end - .milliseconds(1100)) < .milliseconds(20))
    #expect((10...12).contains(stage.runtime.screens[0].statistics.missed))
  }

  @Test func aStillSceneNeitherWakesNorCommits() {
    let gpu = stage.kernel.addGPU()
    stage.run(milliseconds: 100)
    stage.slide(to: 30, seconds: 0.1)
    stage.run(milliseconds: 500)
    let (wakeUps, updates) = (stage.kernel.loop.wakeUps, gpu.updates.count)
    stage.run(milliseconds: 86_400_000)
    // The one wake-up ends the run.
    #expect(stage.kernel.loop.wakeUps == wakeUps + 1 && gpu.updates.count == updates && !stage.runtime.isMoving)
  }

  @Test func onlyTheDamageIsSent() {
    for (kind, hasClips) in [("HDMI-A", true), ("USB", false)] {
      let test = PacingTests()
      let gpu = test.stage.kernel.addGPU(monitors: [size(128, 128)]) {
        ($0.connectorKind, $0.hasDamageClips) = (kind, hasClips)
      }
      #expect(test.updatesInOneSecond(gpu).count >= 59 && gpu.violations.isEmpty)
      #expect(
        gpu.updates.dropFirst().allSatisfy { $0.clips?.reduce(0) { $0 + $1.width * $1.height } ?? .max <= 32 * 16 })
    }
  }
}
