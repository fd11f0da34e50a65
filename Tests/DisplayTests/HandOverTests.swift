import FakeKernel
import Testing
import VitrineDisplay
import VitrineKMS
import VitrineModel

/// Giving the display to the console or to another program, and taking it back.
struct HandOverTests {
  let rig = Rig()
  var kernel: FakeKernel { rig.kernel }

  @Test func thePictureStaysUntilReplacedAndIsThenFreed() {
    let gpu = kernel.addGPU()
    rig.draw(1)
    rig.draw(2)
    rig.setUse(.released)
    rig.hotplug()
    kernel.run(milliseconds: 10_000)
    expectShows(gpu, 2)
    #expect(!gpu.hasMaster && gpu.bufferCount == 1 && rig.display.retainsPicture && kernel.consoleMode == .graphics)

    gpu.isHeldByAnother = true
    gpu.showForeignPicture(size: size(64, 48))
    kernel.run(milliseconds: 1100)
    let wakeUps = kernel.loop.wakeUps
    kernel.run(milliseconds: 60_000)
    #expect(gpu.bufferCount == 0 && !rig.display.retainsPicture && kernel.loop.wakeUps == wakeUps + 1)

    gpu.isHeldByAnother = false
    rig.setUse(.shown)
    rig.draw(3)
    expectShows(gpu, 3)
    #expect(gpu.blackouts == 0 && gpu.modeSets == 1 && gpu.probes == 2, "only the start and the hotplug probe")
  }

  @Test(arguments: [DisplayUse.shown, .released]) func knowsWhetherItsPictureIsIntact(use: DisplayUse) {
    let gpu = kernel.addGPU()
    rig.draw(1)
    rig.setUse(use)
    #expect(rig.display.isPictureIntact() == true)
    gpu.showForeignPicture(size: size(64, 48))
    #expect(rig.display.isPictureIntact() == false)
  }

  @Test func aPictureOnAnyScreenCountsAsDrawing() {
    let gpu = kernel.addGPU(monitors: [size(64, 48), nil])
    rig.draw(1)
    rig.setUse(.released)
    gpu.showForeignPicture(size: size(64, 48), on: [1], head: 1)
    #expect(rig.display.retainsPicture && rig.display.isPictureIntact() == false)
  }

  @Test func resumesWithoutPrivilegesAndWithoutProbing() {
    let gpu = kernel.addGPU { $0.isClientPrivileged = false }
    rig.draw(1)
    rig.setUse(.released)
    gpu.isHeldByAnother = true
    rig.setUse(.shown)
    rig.keepDrawing(2)
    expectShows(gpu, 1)
    gpu.isHeldByAnother = false
    rig.keepDrawing(3)
    expectShows(gpu, 3)
    #expect(gpu.probes == 1 && gpu.blackouts == 0)
  }

  @Test(arguments: [DisplayUse.released, .blanked]) func aMonitorThatWentMeanwhileIsTurnedOff(use: DisplayUse) {
    let gpu = kernel.addGPU()
    rig.draw(1)
    rig.setUse(use)
    gpu.plug([])
    rig.hotplug()
    rig.setUse(.shown)
    kernel.run(milliseconds: 1000)
    let wakeUps = kernel.loop.wakeUps
    kernel.run(milliseconds: 60_000)
    #expect(gpu.bufferCount == 0 && gpu.heads[0].mode == nil && kernel.loop.wakeUps == wakeUps + 1)
  }

  @Test func aNewCardIsNotOpenedWhileReleased() {
    rig.setUse(.released)
    let gpu = kernel.addGPU()
    rig.keepDrawing(1)
    #expect(gpu.openCount == 0)
  }

  @Test func closingRestoresTheConsoleAndFreesEverything() {
    let gpu = kernel.addGPU()
    rig.draw(1)
    rig.draw(2, thenRun: 0)
    rig.display.close(keepingPicture: false)
    #expect(kernel.consoleMode == .text && gpu.picture() == nil && gpu.openCount == 0 && gpu.bufferCount == 0)
  }

  @Test func closingLeavesTheConsoleToAProgramThatHasTakenOver() {
    let gpu = kernel.addGPU()
    rig.draw(1)
    rig.setUse(.released)
    gpu.isHeldByAnother = true
    rig.display.close(keepingPicture: false)
    #expect(kernel.consoleMode == .graphics && gpu.blackouts == 0)
  }

  @Test(arguments: [true, false]) func closeFBKeepsThePictureForTheNextMaster(hasCloseFB: Bool) {
    let gpu = kernel.addGPU { $0.hasCloseFB = hasCloseFB }
    rig.draw(1)
    rig.setUse(.released)
    gpu.isHeldByAnother = true
    rig.display.close(keepingPicture: true)
    #expect(gpu.shade() == (hasCloseFB ? 1 : nil) && gpu.bufferCount == 0 && gpu.openCount == 0)
  }

  @Test func followsAConsoleSwitchEvenWithAFlipInFlight() {
    let gpu = kernel.addGPU()
    rig.draw(1)
    rig.draw(2, thenRun: 0)
    kernel.switchConsole(toOurs: false)
    kernel.run(milliseconds: 0)
    #expect(!gpu.hasMaster && rig.infos.isEmpty && !kernel.isSwitchPending)
    gpu.showForeignPicture(size: size(64, 48))
    rig.hotplug()
    #expect(!gpu.hasMaster)
    kernel.switchConsole(toOurs: true)
    kernel.run(milliseconds: 0)
    rig.draw(3)
    expectShows(gpu, 3)
  }

  @Test(arguments: [true, false]) func blanksAndWakesInTheSameMode(isAtomic: Bool) {
    let gpu = kernel.addGPU { $0.isAtomic = isAtomic }
    rig.draw(1)
    rig.setUse(.blanked)
    kernel.run(milliseconds: 60_000)
    #expect(gpu.picture() == nil && gpu.hasMaster && kernel.loop.wakeUps == 2)
    rig.setUse(.shown)
    rig.draw(2)
    expectShows(gpu, 2)
    #expect(gpu.modeSets == 1)
  }
}
