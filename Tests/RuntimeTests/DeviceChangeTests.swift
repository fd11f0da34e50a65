import CSystem
import FakeKernel
import Testing
import VitrineModel
import VitrineRuntime

struct DeviceChangeTests {
  let stage = Stage()

  /// Two panels whose rows are padded, and that other programs have scrambled.
  @Test(arguments: [size(376, 960), size(180, 456), size(33, 17)]) func paddedRowsStayStraight(size: PixelSize) {
    for rotation in Rotation.allCases {
      let stage = Stage()
      stage.options.rotation.fallback = rotation
      let gpu = stage.kernel.addGPU(monitors: [size])
      stage.run(milliseconds: 50)
      stage.slide(to: 14, seconds: 0.03)
      stage.run(milliseconds: 200)
      stage.expectUpToDate(gpu)
    }
  }

  @Test func anAnimationGoesOnAcrossAChangeOfDriver() throws {
    stage.kernel.add(try FakeFramebuffer(size: size(20, 10), pitch: 128))
    stage.run(milliseconds: 100)
    var completions = 0
    stage.slide(to: 63, seconds: 2) { completions += 1 }
    stage.run(milliseconds: 400)
    stage.kernel.remove("/dev/fb0")
    stage.run(milliseconds: 500)
    #expect(stage.runtime.state == .waiting)
    let gpu = stage.kernel.addGPU { $0.ports[0].properties["panel orientation"] = 3 }
    stage.run(milliseconds: 100)
    #expect(abs(try #require(stage.shownX) - 33) < 1)
    #expect(stage.squares.count == 1 && stage.runtime.screens[0].tree.root.bounds.size == Size(width: 48, height: 64))
    stage.run(milliseconds: 2000)
    stage.expectUpToDate(gpu)
    #expect(completions == 1 && stage.runtime.state == .showing)
  }

  @Test func completionsComeWithNoDisplay() {
    stage.kernel.addGPU()
    stage.run(milliseconds: 100)
    stage.kernel.remove("/dev/dri/card0")
    var isComplete = false
    stage.slide(to: 30, seconds: 1) { isComplete = true }
    stage.run(milliseconds: 2000)
    #expect(isComplete && stage.kernel.loop.wakeUps < 15)
  }

  @Test func releaseWaitsForTheEndOfAChangeButNotForALoop() {
    let gpu = stage.kernel.addGPU()
    stage.run(milliseconds: 100)
    let pulse = BasicAnimation(.opacity, from: 0.5)
    pulse.repeatCount = .infinity
    stage.squares[0].add(pulse)
    stage.run(milliseconds: 3000)
    stage.slide(to: 40, seconds: 0.5)
    var releasedAt: Int64 = 0
    stage.runtime.release {
      releasedAt = stage.kernel.loop.now
      #expect(!gpu.hasMaster && stage.shownX == 40)
      stage.expectUpToDate(gpu)
    }
    stage.run(milliseconds: 1000)
    #expect((3600...3650).contains(releasedAt / 1_000_000) && stage.runtime.retainsPicture)

    gpu.showForeignPicture(size: size(64, 48))
    stage.run(milliseconds: 2000)
    let wakeUps = stage.kernel.loop.wakeUps
    stage.run(milliseconds: 60_000)
    #expect(stage.kernel.loop.wakeUps == wakeUps + 1 && !stage.runtime.retainsPicture)
    stage.squares[0].removeAllAnimations()
    stage.runtime.resume()
    stage.run(milliseconds: 100)
    stage.expectUpToDate(gpu)
    #expect(gpu.blackouts == 0)
  }

  @Test func releaseWaitsForThePauseOfAnEndlessAnimation() {
    stage.kernel.addGPU()
    stage.run(milliseconds: 100)
    let (sweep, cycle) = (BasicAnimation(.position, from: Point(x: 60, y: 5)), AnimationGroup())
    (sweep.duration, cycle.duration, cycle.repeatCount, cycle.animations) = (1, 4, .infinity, [sweep])
    stage.squares[0].add(cycle)
    stage.run(milliseconds: 4500)
    stage.runtime.release()
    stage.run(milliseconds: 600)
    #expect(stage.runtime.state == .released && stage.shownX == 3)
  }

  @Test func releaseEndsEvenIfChangesNeverDo() {
    stage.kernel.addGPU()
    stage.run(milliseconds: 100)
    stage.runtime.release(patience: .milliseconds(500))
    for step in 0..<60 {
      stage.slide(to: Double(step), seconds: 0.1)
      stage.run(milliseconds: 10)
    }
    #expect(stage.runtime.state == .released)
  }

  @Test func aResumeDuringAReleaseComesAfterIt() {
    stage.kernel.addGPU()
    stage.run(milliseconds: 100)
    var isReleased = false
    stage.runtime.release { isReleased = true }
    stage.runtime.resume()
    stage.run(milliseconds: 100)
    #expect(isReleased && stage.runtime.state == .showing)
  }

  @Test func blanksWhenLeftAlone() {
    let gpu = stage.kernel.addGPU()
    stage.runtime.blankingDelay = .seconds(10)
    stage.run(milliseconds: 9000)
    stage.runtime.wake()
    stage.run(milliseconds: 9000)
    #expect(stage.runtime.state == .showing)
    stage.run(milliseconds: 2000)
    #expect(stage.runtime.state == .blanked && gpu.picture() == nil)
    stage.runtime.wake()
    stage.run(milliseconds: 100)
    stage.expectUpToDate(gpu)
  }

  @Test func anOffscreenDisplayCanBeResizedTurnedAndUnplugged() {
    var options = DisplayOptions()
    options.mode.fallback = .size(size(40, 30))
    let (display, loop, tree) = (
      OffscreenDisplay(options: options), EventLoop(clock: .virtual), LayerTree(root: Layer())
    )
    let runtime = Runtime(display: display, loop: loop) {
      tree.resize(to: $0)
      return ScreenContent(tree: tree)
    }
    loop.run(until: .seconds(1))
    display.isPluggedIn = false
    loop.run(until: .seconds(2))
    #expect(runtime.state == .waiting)
    (display.info.size, display.info.rotation, display.isPluggedIn) = (size(50, 20), .quarter, true)
    loop.run(until: .seconds(3))
    #expect(tree.root.bounds.size == Size(width: 20, height: 50) && runtime.snapshot()?.width == 50)
  }

  @Test func aProgramShowsALayerAndStopsFromACompletion() {
    var options = DisplayOptions()
    (options.backend, options.mode.fallback) = (.offscreen, .size(size(8, 8)))
    let tree = LayerTree(root: Layer())
    let runtime = Runtime(showing: tree, options: options)
    var pixel: UInt32?
    let finish = {
      pixel = runtime.snapshot()?[7, 7]
      runtime.stop()
    }
    tree.transaction(duration: 0.01, completion: finish) { tree.root.backgroundColor = Color(hex: 0xFF0000) }
    runtime.run()
    #expect(pixel == 0xFFFF_0000)
  }

  @Test(arguments: 0..<8 as Range<UInt64>) func anyRunOfMishapsEndsWithTheRightPicture(seed: UInt64) {
    var state = seed
    func pick(_ count: Int) -> Int {
      state = state &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
      return Int(state >> 33) % count
    }
    stage.options.bufferCount = 1 + Int(seed % 3)
    let gpu = stage.kernel.addGPU(monitors: [size(40, 24), size(24, 17)]) {
      ($0.isAtomic, $0.formats, $0.vblankPeriod) = (seed != 4, [.xrgb8888], seed % 2 == 0 ? 16_666_667 : nil)
    }
    for _ in 0..<150 {
      switch pick(10) {
      case 0:
        gpu.faults[[.flip, .modeSet, .createDumb, .dirty][pick(4)]] = [[EBUSY, EINVAL, ENOMEM, EACCES, EIO][pick(5)]]
      case 1: gpu.eventsToLose = 1
      case 2:
        gpu.plug([[], [size(40, 24)], [size(17, 33)]][pick(3)], into: pick(2))
        stage.kernel.sendUevent()
      case 3: if pick(2) == 0 { stage.runtime.release(patience: 0) } else { stage.runtime.resume() }
      case 4: stage.kernel.switchConsole(toOurs: pick(3) > 0)
      default: stage.slide(to: Double(pick(30)), seconds: 0.1)
      }
      stage.run(milliseconds: Int64(pick(60)))
    }
    (gpu.faults, gpu.eventsToLose) = ([:], 0)
    for port in 0...1 { gpu.plug([size(40, 24)], into: port) }
    stage.kernel.sendUevent()
    stage.kernel.switchConsole(toOurs: true)
    stage.runtime.resume()
    stage.run(milliseconds: 5000)
    for port in 0...1 { stage.expectUpToDate(gpu, port: port) }
    #expect(stage.squares.count == 2 && gpu.bufferCount <= 6)
  }
}
