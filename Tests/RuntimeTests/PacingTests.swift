import CDRM
import FakeKernel
import Testing
import VitrineKMS
import VitrineModel
import VitrineRuntime

struct PacingTests {
  let rig = Rig()

  /// The times of the updates that one second of sliding sends to the first monitor.
  func updatesInOneSecond(_ gpu: FakeGPU) -> [Int64] {
    rig.run(milliseconds: 105)
    rig.slide(to: 60, seconds: 2)
    rig.run(milliseconds: 500)
    let first = gpu.updates.count
    rig.run(milliseconds: 1000)
    return gpu.updates[first...].filter { $0.head == 0 }.map(\.time)
  }

  @Test(arguments: [1, 2, 3]) func flipsOnEveryVblank(buffers: Int) {
    rig.options.bufferCount = buffers
    let gpu = rig.kernel.addGPU()
    let times = updatesInOneSecond(gpu)
    #expect(times.count == 60 && Set(zip(times, times.dropFirst()).map { $1 - $0 }) == [16_666_667])
    #expect(rig.runtime.screens[0].followsVblank && rig.runtime.screens[0].statistics.missed == 0)
    rig.run(milliseconds: 1000)
    rig.expectUpToDate(gpu)
  }

  @Test func keepsItsOwnBeatWhateverTheDriverDoes() {
    func misreporting<Value>(_ field: WritableKeyPath<drmModeModeInfo, Value>, as value: Value) -> (FakeGPU) -> Void {
      {
        $0.vblankPeriod = nil
        $0.ports[0].modes[0].info[keyPath: field] = value
      }
    }
    let cases: [(name: String, limit: Int?, rates: ClosedRange<Int>, configure: (FakeGPU) -> Void)] = [
      ("made-up events", nil, 59...61, { $0.vblankPeriod = nil }),
      ("1,500 real-looking events a second", nil, 59...61, { $0.vblankPeriod = 666_666 }),
      ("a claim of 0.01 Hz", nil, 59...61, misreporting(\.clock, as: 20)),
      ("a claim of 2 MHz", nil, 59...61, misreporting(\.clock, as: .max)),
      ("no timings", nil, 59...61, misreporting(\.htotal, as: 0)),
      ("no events", nil, 30...61, { $0.eventsToLose = .max }),
      ("a slow panel", nil, 9...11, { $0.vblankPeriod = 100_000_000 }),
      ("legacy calls", nil, 60...60, { $0.isAtomic = false }),
      ("a limit, on a vblank", 30, 30...30, { _ in }),
      ("a limit between two rates", 25, 20...20, { _ in }),
      ("a limit, on a timer", 25, 24...26, { $0.vblankPeriod = nil }),
    ]
    for (name, limit, rates, configure) in cases {
      let test = PacingTests()
      test.rig.options.frameRateLimit = limit
      let gpu = test.rig.kernel.addGPU(configure: configure)
      let rate = test.updatesInOneSecond(gpu).count
      #expect(rates.contains(rate) && test.rig.kernel.loop.wakeUps < 250, "\(name): \(rate)")
      test.rig.run(milliseconds: 1000)
      test.rig.expectUpToDate(gpu)
    }
  }

  @Test func eachOutputFollowsItsOwnVblank() {
    let fast = rig.kernel.addGPU("/dev/dri/card0")
    let slow = rig.kernel.addGPU("/dev/dri/card1", monitors: [size(70, 20)]) {
      $0.vblankPeriod = 20_000_000
      $0.ports[0].modes[0].info.clock = 100_000
    }
    #expect(updatesInOneSecond(fast).count == 60)
    #expect(slow.updates.count { $0.time > .milliseconds(605) } == 50)
    #expect(rig.runtime.screens.map(\.tree.root.bounds.size.width) == [64, 70])
  }

  @Test(arguments: [16_666_667, nil] as [Int64?]) func aSlowFrameIsDroppedAndTheAnimationKeepsTime(vblank: Int64?)
    throws
  {
    rig.kernel.addGPU { $0.vblankPeriod = vblank }
    rig.run(milliseconds: 100)
    var end: Int64 = 0
    rig.slide(to: 63, seconds: 1) { end = rig.kernel.loop.now }
    rig.run(milliseconds: 305)
    rig.kernel.loop.skip(.milliseconds(200))
    rig.run(milliseconds: 1)
    #expect(abs(try #require(rig.shownX) - 33) < 2)
    rig.run(milliseconds: 1000)
    #expect(abs(end - .milliseconds(1100)) < .milliseconds(20))
    #expect((10...12).contains(rig.runtime.screens[0].statistics.missed))
  }

  @Test func aStillSceneNeitherWakesNorCommits() {
    let gpu = rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    rig.slide(to: 30, seconds: 0.1)
    rig.run(milliseconds: 500)
    let wakeUps = rig.kernel.loop.wakeUps
    let updates = gpu.updates.count
    rig.run(milliseconds: 86_400_000)
    // The one wake-up ends the run.
    #expect(rig.kernel.loop.wakeUps == wakeUps + 1 && gpu.updates.count == updates && !rig.runtime.isMoving)
  }

  @Test func onlyTheDamageIsSent() {
    for (hasVblank, hasClips) in [(true, true), (false, true), (false, false)] {
      let test = PacingTests()
      let gpu = test.rig.kernel.addGPU(monitors: [size(128, 128)]) {
        if !hasVblank { $0.vblankPeriod = nil }
        $0.hasDamageClips = hasClips
      }
      #expect(test.updatesInOneSecond(gpu).count >= 59 && gpu.violations.isEmpty)
      #expect(
        gpu.updates.dropFirst().allSatisfy { $0.clips?.reduce(0) { $0 + $1.width * $1.height } ?? .max <= 32 * 16 })
    }
  }
}
