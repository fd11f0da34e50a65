import CSystem
import FakeKernel
import Testing
import VitrineModel
import VitrineRuntime

struct DeviceChangeTests {
  let rig = Rig()

  /// Two panels whose rows are padded, and that other programs have scrambled.
  @Test(arguments: [size(376, 960), size(180, 456), size(33, 17)]) func paddedRowsStayStraight(size: PixelSize) {
    for rotation in Rotation.allCases {
      let rig = Rig()
      rig.options.rotation.fallback = rotation
      let gpu = rig.kernel.addGPU(monitors: [size])
      rig.run(milliseconds: 50)
      rig.slide(to: 14, seconds: 0.03)
      rig.run(milliseconds: 200)
      rig.expectUpToDate(gpu)
    }
  }

  /// DRM mirrors the picture first, and then turns it counter-clockwise.
  @Test(arguments: [0, 90, 180, 270], ["reflect_x", "reflect_y", "reflect_x,reflect_y"])
  func mirrorsAsTheKernelCommandLineAsks(degrees: Int, mirrors: String) throws {
    func picture(size: PixelSize, commandLine: String) throws -> [[UInt32]] {
      let rig = Rig()
      rig.kernel.commandLine = commandLine
      let gpu = rig.kernel.addGPU(monitors: [size])
      rig.run(milliseconds: 50)
      rig.slide(to: 14, seconds: 0.05)
      rig.run(milliseconds: 200)
      rig.expectUpToDate(gpu)
      let image = try #require(rig.runtime.snapshot())
      return (0..<size.height).map { y in (0..<size.width).map { image[$0, y] } }
    }
    var expected = try picture(size: size(50, 37), commandLine: "")
    if mirrors.contains("reflect_x") { expected = expected.map { $0.reversed() } }
    if mirrors.contains("reflect_y") { expected.reverse() }
    for _ in 0..<degrees / 90 { expected = expected[0].indices.reversed().map { x in expected.map { $0[x] } } }
    let shown = try picture(
      size: size(expected[0].count, expected.count), commandLine: "video=HDMI-A-1:rotate=\(degrees),\(mirrors)")
    let matches = shown == expected
    #expect(matches)
  }

  @Test func anAnimationGoesOnAcrossAChangeOfDriver() throws {
    rig.kernel.add(try FakeFramebuffer(size: size(20, 10), pitch: 128))
    rig.run(milliseconds: 100)
    var completions = 0
    rig.slide(to: 63, seconds: 2) { completions += 1 }
    rig.run(milliseconds: 400)
    rig.kernel.remove("/dev/fb0")
    rig.run(milliseconds: 500)
    #expect(rig.runtime.state == .waiting)
    let gpu = rig.kernel.addGPU { $0.ports[0].properties["panel orientation"] = 3 }
    rig.run(milliseconds: 100)
    #expect(abs(try #require(rig.shownX) - 33) < 1)
    #expect(rig.squares.count == 1 && rig.runtime.screens[0].tree.root.bounds.size == Size(width: 48, height: 64))
    rig.run(milliseconds: 2000)
    rig.expectUpToDate(gpu)
    #expect(completions == 1 && rig.runtime.state == .showing)
  }

  @Test func completionsComeWithNoDisplay() {
    rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    rig.kernel.remove("/dev/dri/card0")
    var isComplete = false
    rig.slide(to: 30, seconds: 1) { isComplete = true }
    rig.run(milliseconds: 2000)
    #expect(isComplete && rig.kernel.loop.wakeUps < 15)
  }

  @Test func releaseWaitsForTheEndOfAChangeButNotForALoop() {
    let gpu = rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    let pulse = BasicAnimation(.opacity, from: 0.5)
    pulse.repeatCount = .infinity
    rig.squares[0].add(pulse)
    rig.run(milliseconds: 3000)
    rig.slide(to: 40, seconds: 0.5)
    var releasedAt: Int64 = 0
    rig.runtime.release {
      releasedAt = rig.kernel.loop.now
      #expect(!gpu.hasMaster && rig.shownX == 40)
      rig.expectUpToDate(gpu)
    }
    rig.run(milliseconds: 1000)
    #expect((3600...3650).contains(releasedAt / 1_000_000) && rig.runtime.retainsPicture)

    gpu.showForeignPicture(size: size(64, 48))
    rig.run(milliseconds: 2000)
    let wakeUps = rig.kernel.loop.wakeUps
    rig.run(milliseconds: 60_000)
    #expect(rig.kernel.loop.wakeUps == wakeUps + 1 && !rig.runtime.retainsPicture)
    rig.squares[0].removeAllAnimations()
    rig.runtime.resume()
    rig.run(milliseconds: 100)
    rig.expectUpToDate(gpu)
    #expect(gpu.blackouts == 0)
  }

  @Test func releaseWaitsForThePauseOfAnEndlessAnimation() {
    rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    let sweep = BasicAnimation(.position, from: Point(x: 60, y: 5))
    let cycle = AnimationGroup()
    sweep.duration = 1
    cycle.duration = 4
    cycle.repeatCount = .infinity
    cycle.animations = [sweep]
    rig.squares[0].add(cycle)
    rig.run(milliseconds: 4500)
    rig.runtime.release()
    rig.run(milliseconds: 600)
    #expect(rig.runtime.state == .released && rig.shownX == 3)
  }

  @Test func releaseDoesNotTakeAHeldFrameForAPause() {
    rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    let sweep = BasicAnimation(.position, from: Point(x: 60, y: 5))
    let cycle = AnimationGroup()
    sweep.duration = 2.9
    cycle.duration = 3
    cycle.repeatCount = .infinity
    cycle.animations = [sweep]
    rig.squares[0].add(cycle)
    rig.run(milliseconds: 3300)
    rig.runtime.release()
    rig.run(milliseconds: 100)
    #expect(rig.runtime.state == .released)
  }

  @Test func releaseEndsEvenIfChangesNeverDo() {
    rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    rig.runtime.release(patience: .milliseconds(500))
    for step in 0..<60 {
      rig.slide(to: Double(step), seconds: 0.1)
      rig.run(milliseconds: 10)
    }
    #expect(rig.runtime.state == .released)
  }

  @Test func aResumeDuringAReleaseComesAfterIt() {
    rig.kernel.addGPU()
    rig.run(milliseconds: 100)
    var isReleased = false
    rig.runtime.release { isReleased = true }
    rig.runtime.resume()
    rig.run(milliseconds: 100)
    #expect(isReleased && rig.runtime.state == .showing)
  }

  @Test func blanksWhenLeftAlone() {
    let gpu = rig.kernel.addGPU()
    rig.runtime.blankingDelay = .seconds(10)
    rig.run(milliseconds: 9000)
    rig.runtime.wake()
    rig.run(milliseconds: 9000)
    #expect(rig.runtime.state == .showing)
    rig.run(milliseconds: 2000)
    #expect(rig.runtime.state == .blanked && gpu.picture() == nil)
    rig.runtime.wake()
    rig.run(milliseconds: 100)
    rig.expectUpToDate(gpu)
  }

  @Test func anOffscreenDisplayCanBeResizedTurnedAndUnplugged() {
    var options = DisplayOptions()
    options.mode.fallback = .size(size(40, 30))
    let display = OffscreenDisplay(options: options)
    let loop = EventLoop(clock: .virtual)
    let tree = LayerTree(root: Layer())
    let runtime = Runtime(display: display, loop: loop) {
      tree.resize(to: $0)
      return ScreenContent(tree: tree)
    }
    loop.run(until: .seconds(1))
    display.isPluggedIn = false
    loop.run(until: .seconds(2))
    #expect(runtime.state == .waiting)
    display.info.size = size(50, 20)
    display.info.rotation = .quarter
    display.isPluggedIn = true
    loop.run(until: .seconds(3))
    #expect(tree.root.bounds.size == Size(width: 20, height: 50) && runtime.snapshot()?.width == 50)
  }

  @Test(arguments: 0..<8 as Range<UInt64>) func anyRunOfMishapsEndsWithTheRightPicture(seed: UInt64) {
    var state = seed
    func pick(_ count: Int) -> Int {
      state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      return Int(state >> 33) % count
    }
    rig.options.bufferCount = 1 + Int(seed % 3)
    let gpu = rig.kernel.addGPU(monitors: [size(40, 24), size(24, 17)]) {
      $0.isAtomic = seed != 4
      $0.formats = [.xrgb8888]
      $0.vblankPeriod = seed % 2 == 0 ? 16_666_667 : nil
    }
    for _ in 0..<150 {
      switch pick(10) {
      case 0:
        gpu.faults[[.flip, .modeSet, .createDumb, .dirty][pick(4)]] = [[EBUSY, EINVAL, ENOMEM, EACCES, EIO][pick(5)]]
      case 1: gpu.eventsToLose = 1
      case 2:
        gpu.plug([[], [size(40, 24)], [size(17, 33)]][pick(3)], into: pick(2))
        rig.kernel.sendUevent()
      case 3: if pick(2) == 0 { rig.runtime.release(patience: 0) } else { rig.runtime.resume() }
      case 4: rig.kernel.switchConsole(toOurs: pick(3) > 0)
      default: rig.slide(to: Double(pick(30)), seconds: 0.1)
      }
      rig.run(milliseconds: Int64(pick(60)))
    }
    gpu.faults = [:]
    gpu.eventsToLose = 0
    for port in 0...1 { gpu.plug([size(40, 24)], into: port) }
    rig.kernel.sendUevent()
    rig.kernel.switchConsole(toOurs: true)
    rig.runtime.resume()
    rig.run(milliseconds: 5000)
    for port in 0...1 { rig.expectUpToDate(gpu, port: port) }
    #expect(rig.squares.count == 2 && gpu.bufferCount <= 6)
  }
}
