import CDRM
import FakeKernel
import Testing
import VitrineDisplay
import VitrineKMS
import VitrineModel

/// Connectors, modes, formats and rotation.
struct SetUpTests {
  let rig = Rig()
  var kernel: FakeKernel { rig.kernel }

  @Test(arguments: [true, false]) func reusesTheModeAndShowsNothingBeforeTheFirstFrame(isAtomic: Bool) {
    let gpu = kernel.addGPU { $0.isAtomic = isAtomic }
    gpu.plug([size(64, 48), size(32, 24)])
    gpu.showForeignPicture(size: size(32, 24))
    #expect(rig.sizes == [size(32, 24)])
    kernel.run(milliseconds: 1000)
    #expect(gpu.updates.isEmpty)
    rig.draw(5)
    expectShows(gpu, 5)
    #expect(gpu.modeSets == 0 && gpu.blackouts == 0)
  }

  @Test func choosesTheModeThatIsAskedFor() {
    let cases: [(ModeRequest, PixelSize)] = [
      (.preferred, size(64, 48)), (.size(size(16, 12)), size(16, 12)), (.size(size(99, 99)), size(32, 24)),
    ]
    for (request, expected) in cases {
      let rig = Rig()
      rig.options.mode["hdmi-a-1"] = request
      let gpu = rig.kernel.addGPU { $0.plug([size(64, 48), size(32, 24), size(16, 12)]) }
      gpu.showForeignPicture(size: size(32, 24))
      #expect(rig.sizes == [expected])
      #expect(rig.kernel.timesLogged("cannot have the size") == (request == .size(size(99, 99)) ? 1 : 0))
    }
  }

  @Test func choosesTheNearestRefreshRate() {
    rig.options.mode.fallback = .size(size(64, 48), hertz: 29)
    kernel.addGPU {
      $0.plug([size(64, 48), size(64, 48)])
      $0.ports[0].modes[1].info.clock /= 2
    }
    #expect(rig.infos.map(\.refreshPeriod) == [33_333_333])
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
      let rig = Rig()
      configure(&rig.options)
      rig.options.mode["HDMI-A-3"] = .size(size(80, 48))
      let gpu = rig.kernel.addGPU(monitors: [size(8, 8), size(16, 8), nil, size(8, 8), size(8, 8)]) {
        $0.ports[3].properties["non-desktop"] = 1
        $0.ports[4].status = .unknown
      }
      rig.draw(4)
      #expect(rig.infos.map(\.name) == expected && gpu.hasMaster == !expected.isEmpty)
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
    rig.draw(6)
    #expect(rig.sizes == [size(64, 48), size(32, 24)])
    for port in 0...1 { expectShows(gpu, 6, on: port) }
  }

  @Test func movesAConnectorToMakeRoomForAFussyOne() {
    let gpu = kernel.addGPU(monitors: [size(8, 8), size(16, 8), size(24, 8)]) {
      $0.heads.removeLast()
      $0.ports[1].possibleCRTCs = 1
    }
    gpu.showForeignPicture(size: size(8, 8))
    rig.draw(6)
    for port in 0...1 { expectShows(gpu, 6, on: port) }
    #expect(kernel.timesLogged("HDMI-A-3: passed over: no CRTC") == 1)
  }

  /// The second CRTC alone is in use, and the planes are as the console or as another program left them.
  @Test(arguments: [[0, 1], [1, 0]]) func keepsItsPictureWhereAnyPlaneFitsAnyCRTC(planes: [Int]) {
    let gpu = kernel.addGPU(monitors: [nil, size(8, 8)]) {
      $0.sharesPlanes = true
      $0.ports[0].possibleCRTCs = 1
      $0.ports[1].possibleCRTCs = 2
      $0.planes = planes
    }
    if planes[0] != 0 {
      gpu.plug([size(8, 8)], into: 0)
      for head in 0...1 { gpu.showForeignPicture(size: size(8, 8), on: [head], head: head) }
    }
    rig.draw(6)
    rig.setUse(.released)
    kernel.run(milliseconds: 2000)
    expectShows(gpu, 6, on: 1)
    #expect(rig.display.retainsPicture && gpu.planes == planes)
  }

  @Test func clearsTheColourTablesAndHDRThatAnotherProgramLeft() {
    let gpu = kernel.addGPU()
    rig.draw(1)
    rig.setUse(.released)
    gpu.gammaTable = 77
    gpu.ports[0].properties["Colorspace"] = 9
    gpu.ports[0].properties["HDR_OUTPUT_METADATA"] = 78
    rig.setUse(.shown)
    rig.draw(2)
    #expect(gpu.gammaTable == 0)
    #expect(gpu.ports[0].properties == ["link-status": 0, "Colorspace": 0, "HDR_OUTPUT_METADATA": 0])
  }

  @Test(arguments: ["mxsfb-drm", "imx-lcdif"], [NamedFormat.xrgb8888, .rgb565])
  func restartsACRTCThatCannotChangeFormatWhileOn(driver: String, found: NamedFormat) {
    for wanted in [NamedFormat.xrgb8888, .rgb565] {
      let rig = Rig()
      rig.options.format = wanted.layout
      let gpu = rig.kernel.addGPU {
        $0.driver = driver
        $0.latchesFormat = true
        $0.showForeignPicture(size: size(64, 48))
        $0.heads[0].format = found
      }
      rig.draw(1)
      expectShows(gpu, 1)
      #expect(gpu.blackouts == (wanted == found ? 0 : 1))
    }
  }

  @Test(arguments: [true, false]) func takesTheModeThatTheKernelWasGiven(isLit: Bool) {
    let cases: [(ModeRequest?, PixelSize)] = [
      (nil, size(16, 12)), (.preferred, size(64, 48)), (.size(size(32, 24)), size(32, 24)),
      (.size(size(99, 99)), size(16, 12)),
    ]
    for (request, expected) in cases {
      let rig = Rig()
      rig.options.mode.fallback = request
      rig.kernel.addGPU {
        $0.plug([size(64, 48), size(32, 24), size(16, 12)])
        $0.ports[0].modes[2].info.type = UInt32(DRM_MODE_TYPE_USERDEF)
        if isLit { $0.showForeignPicture(size: size(32, 24)) }
      }
      #expect(rig.sizes == [expected])
    }
  }

  @Test func namesAndChoosesInterlacedModes() {
    let cases: [(ModeRequest, isInterlaced: Bool)] = [
      (.size(size(64, 48)), false), (.size(size(64, 48), hertz: 60), false), (.interlaced(size(64, 48)), true),
    ]
    for (request, isInterlaced) in cases {
      let rig = Rig()
      rig.options.mode.fallback = request
      let gpu = rig.kernel.addGPU {
        $0.plug([size(64, 48), size(64, 48)])
        $0.ports[0].modes[0].info.flags |= UInt32(DRM_MODE_FLAG_INTERLACE)
        $0.ports[0].modes[0].info.clock /= 2
      }
      #expect(DeviceSurvey(kernel: rig.kernel).lines.last == "    modes: 64x48i@60 (preferred) 64x48@60")
      rig.draw(1)
      #expect(gpu.heads[0].mode == gpu.ports[0].modes[isInterlaced ? 0 : 1])
    }
  }

  @Test func usesOneBufferOnlyWhereTheDriverCopiesFrames() {
    let cases: [(like: String, hasVblank: Bool, hasDirtyCall: Bool, hasClips: Bool, buffers: Int)] = [
      ("qxl", false, true, false, 1), ("virtio-gpu on 6.12", false, true, true, 1), ("bochs", false, false, false, 2),
      ("i915", true, true, false, 2), ("vc4", true, false, false, 2),
    ]
    for (name, hasVblank, hasDirtyCall, hasClips, buffers) in cases {
      let rig = Rig()
      let gpu = rig.kernel.addGPU {
        if !hasVblank { $0.vblankPeriod = nil }
        $0.hasDirtyCall = hasDirtyCall
        $0.hasDamageClips = hasClips
      }
      rig.keepDrawing(1)
      expectShows(gpu, 1)
      #expect(rig.infos.map(\.bufferCount) == [buffers], "\(name)")
    }
  }

  /// An HDMI port, which may be lit already, and a DSI panel share one CRTC.
  @Test(arguments: [Connector.Status.connected, .unknown]) func givesTheOnlyCRTCToTheSurerScreen(
    panelStatus: Connector.Status
  ) {
    let cases: [(hasEDID: Bool, isLit: Bool, winner: Int)] = [
      (false, false, 1), (false, true, 1), (true, false, 1), (true, true, 0),
    ]
    for (hasEDID, isLit, winner) in cases {
      let rig = Rig()
      let gpu = rig.kernel.addGPU(monitors: [size(64, 48), size(32, 24)]) {
        $0.heads.removeLast()
        $0.ports[0].properties["EDID"] = hasEDID ? 7 : 0
        $0.ports[1].type = DRM_MODE_CONNECTOR_DSI
        $0.ports[1].status = panelStatus
        if isLit { $0.showForeignPicture(size: size(64, 48)) }
      }
      rig.draw(1)
      expectShows(gpu, 1, on: winner)
      let output = rig.display.outputs[0]
      rig.hotplug()
      #expect(rig.display.outputs.count == 1 && rig.display.outputs[0] === output)
    }
  }

  @Test func aPortWithNoEDIDYieldsToAMonitorThatComesLater() {
    let gpu = kernel.addGPU(monitors: [size(64, 48), nil]) { $0.heads.removeLast() }
    rig.draw(1)
    gpu.plug([size(32, 24)], into: 1)
    gpu.ports[1].properties["EDID"] = 7
    rig.hotplug()
    rig.keepDrawing(2)
    expectShows(gpu, 2, on: 1)
    #expect(gpu.picture(on: 0) == nil && gpu.bufferCount == 2)
  }

  @Test func leavesAnOverlayFramebufferAloneUnlessItIsNamed() throws {
    let cases: [(device: String?, excluded: [String], used: [String])] = [
      (nil, [], ["fb0", "fb2"]), (nil, ["fb0"], ["fb2"]), ("/dev/fb1", [], ["fb1"]), ("fb1", [], ["fb1"]),
    ]
    for (device, excluded, used) in cases {
      let rig = Rig()
      rig.options.device = device
      rig.options.excludedConnectors = excluded
      let framebuffers = try ["ipu.0", "ipu.0", "ipu.1"].enumerated().map { index, controller in
        let framebuffer = try FakeFramebuffer(size: size(8, 8), pitch: 32)
        framebuffer.controller = controller
        framebuffer.isBlanked = true
        rig.kernel.add(framebuffer, at: "/dev/fb\(index)")
        return framebuffer
      }
      #expect(rig.infos.map(\.name) == used)
      #expect(framebuffers.indices.filter { framebuffers[$0].isBlanked == false }.map { "fb\($0)" } == used)
    }
  }

  @Test func negotiatesTheFormat() {
    let cases: [(offered: [NamedFormat], asked: PixelFormat?, depth: Int, expected: PixelFormat)] = [
      ([.rgb565, .xrgb8888], nil, 24, .xrgb8888), ([.rgb565, .xbgr8888], nil, 0, .xbgr8888),
      ([.rgb565, .rgb888], nil, 24, .rgb888), ([.rgb565], .xrgb8888, 24, .rgb565),
      ([.xrgb8888, .rgb565], .rgb565, 24, .rgb565), ([.xrgb8888, .rgb565], nil, 16, .rgb565),
      ([.xrgb8888, .rgb565], .xrgb8888, 16, .xrgb8888), ([.xrgb8888], nil, 16, .xrgb8888),
    ]
    for (offered, asked, depth, expected) in cases {
      let rig = Rig()
      rig.options.format = asked
      let gpu = rig.kernel.addGPU(monitors: [size(33, 7)]) {
        $0.formats = offered
        $0.preferredDepth = depth
      }
      rig.draw(9)
      #expect(rig.infos.map(\.format) == [expected])
      expectShows(gpu, 9)
    }
    // From drm_fourcc.h.
    #expect(NamedFormat.colored.map(\.fourCC) == [0x3432_5258, 0x3432_4258, 0x3432_4752, 0x3631_4752])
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
      let rig = Rig()
      rig.options.rotation.fallback = option
      rig.kernel.commandLine = commandLine
      rig.kernel.addGPU { $0.ports[0].properties["panel orientation"] = panel }
      #expect(rig.infos.map(\.rotation.rawValue) == [degrees], "\(commandLine)")
    }
  }

  @Test func honoursAFramebuffersLayout() throws {
    let device = try FakeFramebuffer(size: size(3, 2), depth: 16, pitch: 10, channels: [(0, 5), (5, 6), (11, 5)])
    device.variable.xoffset = 1
    device.variable.yoffset = 1
    kernel.add(device)
    rig.draw(1)
    #expect(rig.infos.map(\.format.name) == ["16bpp-r5@0-g6@5-b5@11"])
    #expect(device.bytes.indices.filter { device.bytes[$0] == 1 } == Array(12..<18) + Array(22..<28))
    rig.setUse(.blanked)
    #expect(device.bytes.count { $0 == 0 } == 12)
  }

  @Test func powersAFramebufferUpAndDown() throws {
    let device = try FakeFramebuffer(size: size(8, 8), pitch: 32)
    device.isBlanked = true
    kernel.add(device)
    for use in [DisplayUse.shown, .blanked, .shown, .blanked, .released] {
      rig.setUse(use)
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
      let rig = Rig()
      let device = try FakeFramebuffer(size: size(8, 8), pitch: 32)
      spoil(device)
      rig.kernel.add(device)
      #expect(rig.infos.isEmpty && rig.kernel.timesLogged("/dev/fb0: passed over") == 1)
    }
  }

  @Test func overridesAFramebufferThatMisreportsItsChannels() throws {
    rig.options.format = .xbgr8888
    kernel.add(try FakeFramebuffer(size: size(8, 8), pitch: 32))
    #expect(rig.infos.map(\.format) == [.xbgr8888])
  }
}
