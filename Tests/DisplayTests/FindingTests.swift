import CSystem
import FakeKernel
import Testing
import VitrineDisplay
import VitrineKMS
import VitrineModel

/// Which device is chosen, and how it is followed as it comes and goes.
struct FindingTests {
  let rig = Rig()
  var kernel: FakeKernel { rig.kernel }

  @Test func choosesByCapabilityAndSaysWhy() {
    let renderer = kernel.addGPU("/dev/dri/card0", monitors: [])
    kernel.addGPU("/dev/dri/card1") { $0.hasDumbBuffers = false }
    let firmware = kernel.addGPU("/dev/dri/card2") { $0.driver = "simpledrm" }
    let real = kernel.addGPU("/dev/dri/card7")
    rig.draw(7)
    expectShows(real, 7)
    #expect(renderer.openCount == 0 && firmware.openCount == 0)
    rig.hotplug()
    for reason in [
      "card0: passed over: it drives no", "card1: passed over: it has no dumb", "preferred to simpledrm",
      "card7 HDMI-A-1: showing",
    ] {
      #expect(kernel.timesLogged(reason) == 1, "\(reason)")
    }
  }

  @Test(arguments: [true, false]) func waitsForALateDriver(withUevents: Bool) {
    kernel.sendsUevents = withUevents
    rig.draw(1, thenRun: 60_000)
    #expect(rig.infos.isEmpty && kernel.consoleMode == .text)
    #expect(withUevents ? kernel.loop.wakeUps == 1 : kernel.loop.wakeUps < 70)
    let gpu = kernel.addGPU()
    rig.keepDrawing(2)
    expectShows(gpu, 2)
    #expect(kernel.consoleMode == .graphics)
  }

  @Test func movesFromFirmwareToTheRealDriver() throws {
    kernel.add(try FakeFramebuffer(size: size(20, 10), pitch: 128))
    #expect(rig.infos.map(\.device) == ["/dev/fb0"])
    kernel.remove("/dev/fb0")
    kernel.addGPU("/dev/dri/card0") { $0.driver = "simpledrm" }
    rig.hotplug()
    #expect(rig.infos.map(\.driver) == ["simpledrm"])
    let gpu = kernel.addGPU("/dev/dri/card1")
    rig.hotplug()
    #expect(rig.infos.map(\.device) == ["/dev/dri/card1"])
    rig.draw(3)
    expectShows(gpu, 3)
  }

  @Test(arguments: [true, false]) func tellsInUseFromNoPermissionAndTouchesNothingMeanwhile(isRoot: Bool) throws {
    let gpu = kernel.addGPU {
      $0.isHeldByAnother = true
      $0.faults[.open] = [EACCES]
      $0.isClientPrivileged = isRoot
    }
    kernel.add(try FakeFramebuffer(size: size(20, 10), pitch: 128))
    #expect(rig.display.notes[0].contains("no permission") && !rig.display.isInUse)
    rig.keepDrawing(1)
    #expect(rig.display.isInUse && kernel.timesLogged("in use by another program") == 1)
    #expect(rig.infos.isEmpty && kernel.consoleMode == .text && gpu.openCount == 0)
    gpu.isHeldByAnother = false
    rig.keepDrawing(2)
    expectShows(gpu, 2)
  }

  @Test(arguments: ["/dev/dri/card1", "/dev/dri/by-path/panel", "panel", "card1"]) func takesANamedDevice(name: String)
  {
    rig.options.device = name
    let other = kernel.addGPU("/dev/dri/card0")
    let gpu = kernel.addGPU("/dev/dri/card1") { $0.driver = "panel" }
    rig.draw(1)
    kernel.links["/dev/dri/by-path/panel"] = "/dev/dri/card1"
    rig.keepDrawing(2)
    expectShows(gpu, 2)
    #expect(other.openCount == 0 && other.updates.isEmpty)
  }

  @Test(arguments: [true, false]) func survivesTheDriverBeingReplaced(isAnnounced: Bool) {
    let old = kernel.addGPU()
    rig.draw(1)
    if isAnnounced { kernel.remove("/dev/dri/card0") } else { old.isGone = true }
    rig.draw(2)
    #expect(rig.infos.isEmpty && old.openCount == 0 && old.bufferCount == 0)
    let new = kernel.addGPU(monitors: [size(32, 16)])
    rig.keepDrawing(3)
    expectShows(new, 3)
  }

  @Test func followsUnplugReplugAndAnotherMonitor() {
    let gpu = kernel.addGPU()
    rig.draw(1)
    gpu.plug([])
    rig.hotplug()
    #expect(rig.infos.isEmpty && gpu.bufferCount == 0 && gpu.heads[0].mode == nil)
    gpu.plug([size(40, 30)])
    rig.hotplug()
    rig.draw(2)
    expectShows(gpu, 2)
    // Swapped so quickly that it never looked unplugged.
    gpu.plug([size(80, 20), size(40, 30)])
    rig.hotplug()
    rig.draw(3, thenRun: 500)
    expectShows(gpu, 3)
    #expect(rig.sizes == [size(80, 20)] && gpu.bufferCount == 2)
  }

  @Test func findsAMonitorWithoutUeventsAndProbesOnlyThen() {
    kernel.sendsUevents = false
    let gpu = kernel.addGPU(monitors: [nil])
    rig.keepDrawing(1)
    gpu.plug([size(40, 30)])
    rig.keepDrawing(2)
    expectShows(gpu, 2)
    #expect(gpu.probes == 2)
  }

  @Test(arguments: [true, false]) func retrainsABadLink(isAtomic: Bool) {
    let gpu = kernel.addGPU { $0.isAtomic = isAtomic }
    rig.draw(1)
    gpu.ports[0].properties["link-status"] = 1
    rig.hotplug()
    rig.draw(2)
    expectShows(gpu, 2)
  }

  @Test func aHotplugLeavesOtherOutputsAlone() {
    let gpu = kernel.addGPU(monitors: [size(64, 48), nil])
    rig.draw(1)
    let first = rig.display.outputs[0]
    gpu.plug([size(30, 50)], into: 1)
    rig.hotplug()
    rig.draw(2)
    #expect(rig.display.outputs[0] === first && gpu.modeSets == 2 && gpu.probes == 4)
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
