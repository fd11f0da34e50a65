import CSystem
import FakeKernel
import Testing
import VitrineDisplay
import VitrineKMS
import VitrineModel

/// Which device is chosen, and how it is followed as it comes and goes.
struct FindingTests {
  let bench = Bench()
  var kernel: FakeKernel { bench.kernel }

  @Test func choosesByCapabilityAndSaysWhy() {
    let renderer = kernel.addGPU("/dev/dri/card0", monitors: [])
    kernel.addGPU("/dev/dri/card1") { $0.hasDumbBuffers = false }
    let firmware = kernel.addGPU("/dev/dri/card2") { $0.driver = "simpledrm" }
    let real = kernel.addGPU("/dev/dri/card7")
    bench.draw(7)
    expectShows(real, 7)
    #expect(renderer.openCount == 0 && firmware.openCount == 0)
    bench.hotplug()
    for reason in [
      "card0: passed over: it drives no", "card1: passed over: it has no dumb", "preferred to simpledrm",
      "card7 HDMI-A-1: showing",
    ] {
      #expect(kernel.timesLogged(reason) == 1, "\(reason)")
    }
  }

  @Test(arguments: [true, false]) func waitsForALateDriver(withUevents: Bool) {
    kernel.sendsUevents = withUevents
    bench.draw(1, thenRun: 60_000)
    #expect(bench.infos.isEmpty && kernel.consoleMode == .text)
    #expect(withUevents ? kernel.loop.wakeUps == 1 : kernel.loop.wakeUps < 70)
    let gpu = kernel.addGPU()
    bench.keepDrawing(2)
    expectShows(gpu, 2)
    #expect(kernel.consoleMode == .graphics)
  }

  @Test func movesFromFirmwareToTheRealDriver() throws {
    kernel.add(try FakeFramebuffer(size: size(20, 10), pitch: 128))
    #expect(bench.infos.map(\.device) == ["/dev/fb0"])
    kernel.remove("/dev/fb0")
    kernel.addGPU("/dev/dri/card0") { $0.driver = "simpledrm" }
    bench.hotplug()
    #expect(bench.infos.map(\.driver) == ["simpledrm"])
    let gpu = kernel.addGPU("/dev/dri/card1")
    bench.hotplug()
    #expect(bench.infos.map(\.device) == ["/dev/dri/card1"])
    bench.draw(3)
    expectShows(gpu, 3)
  }

  @Test(arguments: [true, false]) func tellsInUseFromNoPermissionAndTouchesNothingMeanwhile(isRoot: Bool) throws {
    let gpu = kernel.addGPU { ($0.isHeldByAnother, $0.faults[.open], $0.isClientPrivileged) = (true, [EACCES], isRoot) }
    kernel.add(try FakeFramebuffer(size: size(20, 10), pitch: 128))
    #expect(bench.display.notes[0].contains("no permission") && !bench.display.isInUse)
    bench.keepDrawing(1)
    #expect(bench.display.isInUse && kernel.timesLogged("in use by another program") == 1)
    #expect(bench.infos.isEmpty && kernel.consoleMode == .text && gpu.openCount == 0)
    gpu.isHeldByAnother = false
    bench.keepDrawing(2)
    expectShows(gpu, 2)
  }

  @Test(arguments: ["/dev/dri/card1", "/dev/dri/by-path/panel", "panel", "card1"]) func takesANamedDevice(name: String)
  {
    bench.options.device = name
    let other = kernel.addGPU("/dev/dri/card0")
    let gpu = kernel.addGPU("/dev/dri/card1") { $0.driver = "panel" }
    bench.draw(1)
    kernel.links["/dev/dri/by-path/panel"] = "/dev/dri/card1"
    bench.keepDrawing(2)
    expectShows(gpu, 2)
    #expect(other.openCount == 0 && other.updates.isEmpty)
  }

  @Test(arguments: [true, false]) func survivesTheDriverBeingReplaced(isAnnounced: Bool) {
    let old = kernel.addGPU()
    bench.draw(1)
    if isAnnounced { kernel.remove("/dev/dri/card0") } else { old.isGone = true }
    bench.draw(2)
    #expect(bench.infos.isEmpty && old.openCount == 0 && old.bufferCount == 0)
    let new = kernel.addGPU(monitors: [size(32, 16)])
    bench.keepDrawing(3)
    expectShows(new, 3)
  }

  @Test func followsUnplugReplugAndAnotherMonitor() {
    let gpu = kernel.addGPU()
    bench.draw(1)
    gpu.plug([])
    bench.hotplug()
    #expect(bench.infos.isEmpty && gpu.bufferCount == 0 && gpu.heads[0].mode == nil)
    gpu.plug([size(40, 30)])
    bench.hotplug()
    bench.draw(2)
    expectShows(gpu, 2)
    // Swapped so quickly that it never looked unplugged.
    gpu.plug([size(80, 20), size(40, 30)])
    bench.hotplug()
    bench.draw(3, thenRun: 500)
    expectShows(gpu, 3)
    #expect(bench.sizes == [size(80, 20)] && gpu.bufferCount == 2)
  }

  @Test func findsAMonitorWithoutUeventsAndProbesOnlyThen() {
    kernel.sendsUevents = false
    let gpu = kernel.addGPU(monitors: [nil])
    bench.keepDrawing(1)
    gpu.plug([size(40, 30)])
    bench.keepDrawing(2)
    expectShows(gpu, 2)
    #expect(gpu.probes == 2)
  }

  @Test(arguments: [true, false]) func retrainsABadLink(isAtomic: Bool) {
    let gpu = kernel.addGPU { $0.isAtomic = isAtomic }
    bench.draw(1)
    gpu.ports[0].properties["link-status"] = 1
    bench.hotplug()
    bench.draw(2)
    expectShows(gpu, 2)
  }

  @Test func aHotplugLeavesOtherOutputsAlone() {
    let gpu = kernel.addGPU(monitors: [size(64, 48), nil])
    bench.draw(1)
    let first = bench.display.outputs[0]
    gpu.plug([size(30, 50)], into: 1)
    bench.hotplug()
    bench.draw(2)
    #expect(bench.display.outputs[0] === first && gpu.modeSets == 2 && gpu.probes == 4)
    expectShows(gpu, 2, on: 1)
  }

  @Test func surveysWithoutChangingAnything() throws {
    let gpu = kernel.addGPU(monitors: [size(64, 48), nil]) { $0.ports[0].properties["panel orientation"] = 3 }
    let survey = DeviceSurvey(kernel: kernel)
    #expect(
      survey.lines == [
        "/dev/dri/card0: fake, atomic, free", "  HDMI-A-1: connected, needs turning 90 degrees",
        "    formats: xrgb8888 rgb565", "    modes: 64x48@60 (preferred)", "  HDMI-A-2: disconnected",
        "    formats: xrgb8888 rgb565",
      ])
    #expect(survey.hasFreeScreen && gpu.openCount == 0 && gpu.modeSets == 0)
    gpu.isHeldByAnother = true
    #expect(!DeviceSurvey(kernel: kernel).hasFreeScreen)
  }
}
