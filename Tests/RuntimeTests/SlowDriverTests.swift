import FakeKernel
import Testing
import VitrineModel
import VitrineRuntime

/// Drivers that sleep, as those for e-paper, USB and SPI do, or as a slow EDID read makes any.
struct SlowDriverTests {
  let rig = Rig()

  /// Runs the loop with a timer that stands for keys and commands, and returns the most that it was late.
  func longestDelay(overSeconds seconds: Int64) -> Nanoseconds {
    let loop = rig.runtime.loop
    var longest: Nanoseconds = 0
    var due = loop.now
    var timer: EventLoop.Timer?
    timer = EventLoop.Timer(on: loop) {
      longest = max(longest, loop.now - due)
      due = loop.now + .milliseconds(10)
      timer?.deadline = due
    }
    timer?.deadline = due
    rig.run(milliseconds: 1000 * seconds)
    timer = nil
    return longest
  }

  @Test(arguments: [FakeGPU.Call.open, .resources, .probe, .createDumb, .modeSet, .flip, .dirty, .power, .close])
  func noCallDelaysTheLoop(call: FakeGPU.Call) {
    let gpu = rig.kernel.addGPU {
      $0.sleeps[call] = .milliseconds(700)
      $0.vblankPeriod = nil
      $0.hasDamageClips = call != .dirty
    }
    let events: [() -> Void] = [
      {}, { rig.slide(to: 40, seconds: 3) }, { rig.kernel.sendUevent() },
      { rig.runtime.blankingDelay = .seconds(1) }, { rig.runtime.blankingDelay = nil }, { rig.runtime.wake() },
      { rig.runtime.release() }, { rig.runtime.resume() }, { rig.kernel.switchConsole(toOurs: false) },
      { rig.kernel.switchConsole(toOurs: true) }, { rig.slide(to: 10, seconds: 1) },
    ]
    for (index, event) in events.enumerated() {
      event()
      #expect(longestDelay(overSeconds: 8) == 0, "after event \(index)")
    }
    #expect(rig.shownX == 10)
    rig.expectUpToDate(gpu)
    rig.kernel.remove("/dev/dri/card0")
    #expect(longestDelay(overSeconds: 2) == 0 && gpu.openCount == 0 && gpu.violations.isEmpty)
  }

  @Test func anOrdinaryFlipNeedsNoOtherThreadAndOneWakeUp() {
    let gpu = rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    rig.slide(to: 60, seconds: 2)
    rig.run(milliseconds: 500)
    let before = (jobs: rig.kernel.jobCount, wakeUps: rig.kernel.loop.wakeUps, updates: gpu.updates.count)
    rig.run(milliseconds: 1000)
    #expect(rig.kernel.jobCount == before.jobs && gpu.updates.count == before.updates + 60)
    // One more wake-up ends the run.
    #expect(rig.kernel.loop.wakeUps <= before.wakeUps + 61)
  }

  @Test func flipsThatStartToSleepDelayTheLoopOnlyOnce() {
    let gpu = rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    rig.slide(to: 60, seconds: 4)
    rig.run(milliseconds: 500)
    gpu.sleeps[.flip] = .milliseconds(200)
    rig.run(milliseconds: 100)
    #expect(longestDelay(overSeconds: 5) == 0)
    rig.expectUpToDate(gpu)
  }

  @Test func ePaperHoldsUpNoOtherCard() {
    let monitor = rig.kernel.addGPU("/dev/dri/card0")
    let paper = rig.kernel.addGPU("/dev/dri/card1") {
      $0.vblankPeriod = nil
      $0.hasDamageClips = false
      $0.sleeps[.dirty] = .milliseconds(500)
    }
    rig.run(milliseconds: 100)
    rig.slide(to: 60, seconds: 2)
    rig.run(milliseconds: 500)
    let before = (monitor: monitor.updates.count, paper: paper.updates.count)
    rig.run(milliseconds: 1000)
    #expect(monitor.updates.count == before.monitor + 60 && paper.updates.count == before.paper + 2)
  }

  @Test(arguments: [FakeGPU.Call.probe, .dirty, .close]) func closingWaitsOnlyBrieflyForAStuckDriver(call: FakeGPU.Call)
  {
    let gpu = rig.kernel.addGPU {
      $0.vblankPeriod = nil
      $0.hasDamageClips = false
    }
    rig.run(milliseconds: 100)
    gpu.sleeps[call] = .seconds(3600)
    rig.slide(to: 60, seconds: 2)
    rig.kernel.sendUevent()
    rig.run(milliseconds: 100)
    let start = rig.kernel.now
    rig.runtime.close()
    #expect(rig.kernel.now - start <= .milliseconds(600) && rig.kernel.consoleMode == .text)
  }

  /// The program that had the display may end as soon as it hears of this state, and take its own picture with it.
  @Test func resumingCountsAsShowingOnlyOnceTheModeSetIsOver() {
    let gpu = rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    rig.runtime.release()
    rig.run(milliseconds: 100)
    gpu.sleeps = [.resources: .milliseconds(100), .modeSet: .seconds(1)]
    var states: [Runtime.State] = []
    rig.runtime.onStateChange = { states.append(rig.runtime.state) }
    rig.runtime.resume()
    rig.run(milliseconds: 1000)
    #expect(states.isEmpty)
    rig.run(milliseconds: 1000)
    #expect(states == [.showing])
  }

  @Test func releaseCompletesOnlyOnceTheDisplayIsFree() {
    let gpu = rig.kernel.addGPU { $0.sleeps[.modeSet] = .seconds(4) }
    rig.run(milliseconds: 100)
    var wasFree: Bool?
    rig.runtime.release { wasFree = !gpu.hasMaster }
    rig.run(milliseconds: 3800)
    #expect(wasFree == nil && rig.kernel.loop.wakeUps < 10)
    rig.run(milliseconds: 200)
    #expect(wasFree == true && rig.runtime.state == .released && gpu.violations.isEmpty)
  }
}
