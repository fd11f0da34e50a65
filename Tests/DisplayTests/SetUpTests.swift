import CDRM
import FakeKernel
import Testing
import VitrineDisplay
import VitrineKMS
import VitrineModel

/// Connectors, modes, formats and rotation.
struct SetUpTests {
  let bench = Bench()
  var kernel: FakeKernel { bench.kernel }

  @Test(arguments: [true, false]) func reusesTheModeAndShowsNothingBeforeTheFirstFrame(isAtomic: Bool) {
    let gpu = kernel.addGPU { $0.isAtomic = isAtomic }
    gpu.plug([size(64, 48), size(32, 24)])
    gpu.showForeignPicture(size: size(32, 24))
    #expect(bench.sizes == [size(32, 24)])
    kernel.run(milliseconds: 1000)
    #expect(gpu.updates.isEmpty)
    bench.draw(5)
    expectShows(gpu, 5)
    #expect(gpu.modeSets == 0 && gpu.blackouts == 0)
  }

  @Test func choosesTheModeThatIsAskedFor() {
    let cases: [(ModeRequest, PixelSize)] = [
      (.preferred, size(64, 48)), (.size(size(16, 12)), size(16, 12)), (.size(size(99, 99)), size(32, 24)),
    ]
    for (request, expected) in cases {
      let bench = Bench()
      bench.options.mode["hdmi-a-1"] = request
      let gpu = bench.kernel.addGPU { $0.plug([size(64, 48), size(32, 24), size(16, 12)]) }
      gpu.showForeignPicture(size: size(32, 24))
      #expect(bench.sizes == [expected])
      #expect(bench.kernel.timesLogged("cannot have the size") == (request == .size(size(99, 99)) ? 1 : 0))
    }
  }

  @Test func choosesTheNearestRefreshRate() {
    bench.options.mode.fallback = .size(size(64, 48), hertz: 29)
    kernel.addGPU {
      $0.plug([size(64, 48), size(64, 48)])
      $0.ports[0].modes[1].info.clock /= 2
    }
    #expect(bench.infos.map(\.refreshPeriod) == [33_333_333])
  }

  @Test func picksExcludesAndForcesConnectors() {
    let cases: [((inout DisplayOptions) -> Void, [String])] = [
      ({ _ in }, ["HDMI-A-1", "HDMI-A-2"]),
      ({ $0.connectors = ["hdmi-a-2"] }, ["HDMI-A-2"]),
      ({ $0.excludedConnectors = ["HDMI-A-2"] }, ["HDMI-A-1"]),
      ({ $0.forcedConnectors = ["HDMI-A-3"] }, ["HDMI-A-1", "HDMI-A-2", "HDMI-A-3"]),
      ({ $0.connectors = ["HDMI-A-4", "HDMI-A-5"] }, ["HDMI-A-4", "HDMI-A-5"]),
      ({ $0.connectors = ["DP-9"] }, []),
    ]
    for (configure, expected) in cases {
      let bench = Bench()
      configure(&bench.options)
      bench.options.mode["HDMI-A-3"] = .size(size(80, 48))
      let gpu = bench.kernel.addGPU(monitors: [size(8, 8), size(16, 8), nil, size(8, 8), size(8, 8)]) {
        ($0.ports[3].properties["non-desktop"], $0.ports[4].status) = (1, .unknown)
      }
      bench.draw(4)
      #expect(bench.infos.map(\.name) == expected && gpu.hasMaster == !expected.isEmpty)
      for name in expected { expectShows(gpu, 4, on: name.last!.wholeNumberValue! - 1) }
    }
  }

  /// The figures are those of VESA's DMT list for its reduced-blanking modes.
  @Test func makesStandardTimingsForAForcedConnector() {
    for (size, expected) in [
      (size(1920, 1200), [154_000, 1968, 2000, 2080, 1203, 1209, 1235]),
      (size(1280, 800), [71_000, 1328, 1360, 1440, 803, 809, 823]),
    ] {
      let mode = Mode(size: size, hertz: 60).info
      let timings = [mode.hsync_start, mode.hsync_end, mode.htotal, mode.vsync_start, mode.vsync_end, mode.vtotal]
      #expect([Int(mode.clock)] + timings.map(Int.init) == expected)
    }
  }

  @Test func splitsTheConsolesClonedOutputs() {
    let gpu = kernel.addGPU(monitors: [size(64, 48), size(32, 24)])
    gpu.showForeignPicture(size: size(64, 48), on: [0, 1])
    bench.draw(6)
    #expect(bench.sizes == [size(64, 48), size(32, 24)])
    for port in 0...1 { expectShows(gpu, 6, on: port) }
  }

  @Test func movesAConnectorToMakeRoomForAFussyOne() {
    let gpu = kernel.addGPU(monitors: [size(8, 8), size(16, 8), size(24, 8)]) {
      $0.heads.removeLast()
      $0.ports[1].possibleCRTCs = 1
    }
    gpu.showForeignPicture(size: size(8, 8))
    bench.draw(6)
    for port in 0...1 { expectShows(gpu, 6, on: port) }
    #expect(kernel.timesLogged("HDMI-A-3: passed over: no CRTC") == 1)
  }

  /// The second CRTC alone is in use, and the planes are as the console or as another program left them.
  @Test(arguments: [[0, 1], [1, 0]]) func keepsItsPictureWhereAnyPlaneFitsAnyCRTC(planes: [Int]) {
    let gpu = kernel.addGPU(monitors: [nil, size(8, 8)]) {
      ($0.sharesPlanes, $0.ports[0].possibleCRTCs, $0.ports[1].possibleCRTCs, $0.planes) = (true, 1, 2, planes)
    }
    if planes[0] != 0 {
      gpu.plug([size(8, 8)], into: 0)
      for head in 0...1 { gpu.showForeignPicture(size: size(8, 8), on: [head], head: head) }
    }
    bench.draw(6)
    bench.display.use = .released
    kernel.run(milliseconds: 2000)
    expectShows(gpu, 6, on: 1)
    #expect(bench.display.retainsPicture && gpu.planes == planes)
  }

  @Test func clearsTheColourTablesThatAnotherProgramLeft() {
    let gpu = kernel.addGPU { $0.gammaTable = 77 }
    bench.draw(1)
    #expect(gpu.gammaTable == 0)
  }

  @Test func negotiatesTheFormat() {
    let cases: [(offered: [NamedFormat], asked: PixelFormat?, kind: String, expected: PixelFormat)] = [
      ([.rgb565, .xrgb8888], nil, "DSI", .xrgb8888), ([.rgb565, .xbgr8888], nil, "DSI", .xbgr8888),
      ([.rgb565, .rgb888], nil, "DSI", .rgb888), ([.rgb565], .xrgb8888, "DSI", .rgb565),
      ([.xrgb8888, .rgb565], .rgb565, "DSI", .rgb565), ([.xrgb8888, .rgb565], nil, "SPI", .rgb565),
    ]
    for (offered, asked, kind, expected) in cases {
      let bench = Bench()
      bench.options.format = asked
      let gpu = bench.kernel.addGPU(monitors: [size(33, 7)]) { ($0.formats, $0.connectorKind) = (offered, kind) }
      bench.draw(9)
      #expect(bench.infos.map(\.format) == [expected])
      expectShows(gpu, 9)
    }
    // From drm_fourcc.h.
    #expect(NamedFormat.allCases.map(\.fourCC) == [0x3432_5258, 0x3432_4258, 0x3432_4752, 0x3631_4752])
  }

  @Test func rotatesByOptionThenPanelThenCommandLine() {
    let cases: [(option: Rotation?, panel: UInt64?, commandLine: String, degrees: Int)] = [
      (nil, nil, "quiet", 0), (.upright, 3, "fbcon=rotate:2", 0), (.half, 3, "", 180),
      (nil, 1, "fbcon=rotate:1", 180), (nil, 2, "", 270), (nil, 3, "", 90), (nil, 0, "fbcon=rotate:1", 90),
      (nil, .max, "", 0),
      (nil, nil, "ro fbcon=font:VGA8x8,rotate:3\n", 270), (nil, nil, "fbcon=rotate:4 fbcon=rotate:x", 0),
      (nil, nil, "video=HDMI-A-1:800x480@60,rotate=90 fbcon=rotate:2", 270), (nil, nil, "video=800x480,rotate=270", 90),
      (nil, nil, "video=HDMI-A-2:800x480,rotate=90", 0),
      (nil, nil, "video=HDMI-A-1:panel_orientation=right_side_up", 90),
      (nil, nil, "quiet -- fbcon=rotate:1", 0),
      // As drm_client_rotation adds them up, and as video_get_options picks a setting.
      (nil, 3, "video=HDMI-A-1:rotate=180", 270), (nil, 2, "video=HDMI-A-1:rotate=90", 180),
      (nil, 3, "video=HDMI-A-1:panel_orientation=right_side_up", 90),
      (nil, nil, "video=HDMI-A-1:rotate=90,panel_orientation=upside_down", 90),
      (nil, nil, "video=HDMI-A-1:800x480 video=640x480,rotate=90", 0),
    ]
    for (option, panel, commandLine, degrees) in cases {
      let bench = Bench()
      (bench.options.rotation.fallback, bench.kernel.commandLine) = (option, commandLine)
      bench.kernel.addGPU { $0.ports[0].properties["panel orientation"] = panel }
      #expect(bench.infos.map(\.rotation.rawValue) == [degrees], "\(commandLine)")
    }
  }

  @Test func honoursAFramebuffersLayout() throws {
    let device = try FakeFramebuffer(size: size(3, 2), depth: 16, pitch: 10, channels: [(0, 5), (5, 6), (11, 5)])
    (device.variable.xoffset, device.variable.yoffset) = (1, 1)
    kernel.add(device)
    bench.draw(1)
    #expect(bench.infos.map(\.format.name) == ["16bpp-r5@0-g6@5-b5@11"])
    #expect(device.bytes.indices.filter { device.bytes[$0] == 1 } == Array(12..<18) + Array(22..<28))
    bench.display.use = .blanked
    #expect(device.bytes.count { $0 == 0 } == 12)
  }

  @Test func powersAFramebufferUpAndDown() throws {
    let device = try FakeFramebuffer(size: size(8, 8), pitch: 32)
    device.isBlanked = true
    kernel.add(device)
    for use in [DisplayUse.shown, .blanked, .shown, .blanked, .released] {
      bench.display.use = use
      #expect(device.isBlanked == (use == .blanked))
    }
  }

  @Test func passesOverFramebuffersThatItCannotDrawOn() throws {
    let spoilers: [(FakeFramebuffer) -> Void] = [
      { $0.fixed.visual = UInt32(FB_VISUAL_PSEUDOCOLOR) }, { $0.variable.bits_per_pixel = 8 },
      { $0.fixed.smem_len = 100 },
      { $0.fixed.line_length = 8 }, { $0.variable.yoffset = .max }, { $0.variable.xres = 0 },
      { $0.variable.red.offset = .max }, { $0.belongsToDRM = true },
      { $0.fixed.visual = UInt32(FB_VISUAL_DIRECTCOLOR) },
    ]
    for spoil in spoilers {
      let (bench, device) = (Bench(), try FakeFramebuffer(size: size(8, 8), pitch: 32))
      spoil(device)
      bench.kernel.add(device)
      #expect(bench.infos.isEmpty && bench.kernel.timesLogged("/dev/fb0: passed over") == 1)
    }
  }

  @Test func overridesAFramebufferThatMisreportsItsChannels() throws {
    bench.options.format = .xbgr8888
    kernel.add(try FakeFramebuffer(size: size(8, 8), pitch: 32))
    #expect(bench.infos.map(\.format) == [.xbgr8888])
  }
}
