import CDRM
import FakeKernel
import Testing
import VitrineModel
import VitrineRuntime

@Suite struct PanelTests {
  private let rig = Rig()

  private func addPanel(driver: String, chip: String? = nil) -> FakeGPU {
    let gpu = rig.kernel.addGPU()
    gpu.driver = driver
    gpu.chip = chip
    return gpu
  }

  private var frameCount: Int { rig.runtime.screens[0].statistics.shown }

  @Test(arguments: [
    ("ssd130x", "i2c:ssd1306fb-i2c", true, 0), ("ssd130x", "of:NoledT(null)Csolomon,ssd1327", false, 0),
    ("ssd130x", "spi:ssd1331", false, 0), ("repaper", "spi:e2271cs021", true, 5), ("vc4", "", false, 0),
  ])
  func aPanelIsKnownByItsDriver(driver: String, chip: String, isMonochrome: Bool, seconds: Int64) throws {
    let gpu = addPanel(driver: driver, chip: chip)
    rig.run(milliseconds: 100)
    let info = try #require(rig.runtime.screens.first?.info)
    #expect(info.format.name == (isMonochrome ? "mono" : "xrgb8888") && info.frameInterval == .seconds(seconds))
    #expect(gpu.picture(on: 0).map { Set($0) == [0, 255] } == isMonochrome)
    rig.expectUpToDate(gpu)
  }

  @Test func optionsOverruleTheDriver() {
    _ = addPanel(driver: "repaper")
    rig.options.format = .xrgb8888
    rig.options.frameInterval = 0
    rig.run(milliseconds: 100)
    #expect(rig.runtime.screens.map { $0.tree.traits } == [ScreenTraits()])
  }

  @Test func ePaperGathersChangesAndThenShowsTheLast() {
    let gpu = addPanel(driver: "repaper")
    rig.run(milliseconds: 100)
    let spin = BasicAnimation(.opacity, from: 0, to: 1)
    spin.repeatCount = .infinity
    rig.squares[0].add(spin)
    for x in 10..<40 {
      rig.slide(to: Double(x), seconds: 1)
      rig.run(milliseconds: 100)
    }
    #expect(frameCount == 1)
    rig.run(milliseconds: 2000)
    #expect(frameCount == 2 && rig.shownX == 39)
    rig.run(milliseconds: 60_000)
    #expect(frameCount == 2 && !rig.runtime.isMoving && rig.runtime.screens[0].statistics.missed == 0)
    // After a rest, a change does not wait.
    rig.slide(to: 20, seconds: 1)
    rig.run(milliseconds: 50)
    #expect(frameCount == 3 && rig.shownX == 20)
    rig.expectUpToDate(gpu)
  }

  @Test func ePaperIsLeftWithTheLastValue() {
    let gpu = addPanel(driver: "repaper")
    rig.run(milliseconds: 100)
    let first = gpu.picture(on: 0)
    rig.slide(to: 30, seconds: 1)
    rig.run(milliseconds: 100)
    rig.runtime.release()
    rig.run(milliseconds: 500)
    #expect(rig.runtime.state == .released && ![nil, first].contains(gpu.picture(on: 0)))
  }

  /// The white square covers the first six pixels of its rows, and the gradient beside it is dark.
  @Test(arguments: [
    (FB_VISUAL_MONO10, Int32(0), 0b0011_1111), (FB_VISUAL_MONO01, Int32(0), 0b1100_0000),
    (FB_VISUAL_MONO10, FB_NONSTD_REV_PIX_IN_B, 0b1111_1100), (FB_VISUAL_MONO01, FB_NONSTD_REV_PIX_IN_B, 0b0000_0011),
  ])
  func aFramebufferOfSingleBitsHasItsPolarityAndOrder(visual: Int32, nonstandard: Int32, byte: Int) throws {
    let device = try FakeFramebuffer(size: size(16, 8), depth: 1, pitch: 3)
    device.fixed.visual = UInt32(visual)
    device.variable.nonstd = UInt32(nonstandard)
    rig.kernel.add(device)
    rig.run(milliseconds: 100)
    #expect(Int(device.bytes[3 * 3]) == byte && device.bytes[3 * 3 + 2] == 0xAA)
    #expect(rig.runtime.screens.first?.info?.format.name == "mono")
  }
}
