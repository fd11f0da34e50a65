import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A top-level window. Events only record what the compositor wants, and `update` then acts on the last of it.
final class Window {
  /// The states that we act on, by the protocol's numbers.
  private enum State { static let maximized = 1, fullScreen = 2, activated = 4 }

  /// It is nil until the compositor has first said what it wants.
  private(set) var output: WindowOutput?
  private(set) var isAskedToClose = false
  private(set) var hasHadFocus = false
  private(set) var hasFocus = false
  /// Whether the window has no picture, and is kept only to learn when the focus comes back.
  private(set) var isAside = false

  private let role: WaylandDisplay.Role
  private let options: DisplayOptions
  private let globals: Globals
  private let sharedMemory: Proxy
  private let surface: Proxy
  private let shellSurface: Proxy
  private let toplevel: Proxy
  private let controls: WindowControls
  private var decoration: Proxy?
  /// The regions of the whole surface and of none of it.
  private let everything, nothing: Proxy
  /// The one clear pixel that the window shows while it is aside.
  private var speck: Proxy?
  private var format = NamedFormat.xrgb8888
  /// Sizes are in the compositor's units. This one is for when the compositor leaves the choice to us.
  private var ownSize: PixelSize
  private var demandedSize: PixelSize?
  private var unansweredSerial: Int?

  private static var name: String { "wayland" }
  private static var previewSize: PixelSize { PixelSize(width: 1280, height: 720) }

  init(role: WaylandDisplay.Role, options: DisplayOptions, globals: Globals) throws(VitrineError) {
    guard let compositor = globals[.compositor], let sharedMemory = globals[.sharedMemory], let shell = globals[.shell]
    else { throw VitrineError("the compositor lacks wl_compositor 4, wl_shm or xdg_wm_base") }
    self.role = role
    self.options = options
    self.globals = globals
    self.sharedMemory = sharedMemory
    ownSize = options.mode[Self.name]?.size ?? Self.previewSize
    surface = compositor.make(.surface, by: Requests.Compositor.createSurface)
    shellSurface = shell.make(.shellSurface, by: Requests.Shell.getSurface, [.new, .object(surface)])
    toplevel = shellSurface.make(.toplevel, by: Requests.ShellSurface.getToplevel)
    everything = compositor.make(.region, by: Requests.Compositor.createRegion)
    nothing = compositor.make(.region, by: Requests.Compositor.createRegion)
    controls = WindowControls(role: role, toplevel: toplevel, globals: globals)

    _ = shellSurface.handling { [unowned(unsafe) self] in unansweredSerial = $0[0] }
    _ = toplevel.handling { [unowned(unsafe) self] in handle($0) }
    controls.onClose = { [unowned(unsafe) self] in isAskedToClose = true }
    toplevel.send(Requests.Toplevel.setTitle, [.text("Vitrine")])
    toplevel.send(Requests.Toplevel.setAppID, [.text("vitrine")])
    everything.send(Requests.Region.add, [0, 0, Image.maximumSide, Image.maximumSide].map { .number($0) })
    surface.send(Requests.Surface.setOpaqueRegion, [.object(everything)])
    switch role {
    // A full-screen window stays above later ones until it loses the focus, and with no seat there is no focus.
    case .cover where globals[.seat] == nil: toplevel.send(Requests.Toplevel.setMaximized)
    case .cover: askForScreen()
    case .preview: askForTitleBar()
    }
    surface.send(Requests.Surface.commit)
  }

  /// Answers the compositor's latest configuration, with a new output if that needs one.
  func update() throws(VitrineError) {
    controls.followSeat()
    guard !isAside, acknowledge() else { return }
    try fitOutput()
  }

  /// Drops the picture. Once the compositor has answered, `shrink` has to follow.
  func stepAside() {
    isAside = true
    output = nil
    // Round a small full-screen window, a compositor would draw black over the others.
    toplevel.send(Requests.Toplevel.unsetFullScreen)
  }

  /// Makes the window one clear pixel that takes no input. With no pixels at all it could not have the focus.
  func shrink() throws(VitrineError) {
    if speck == nil {
      do { speck = try sharedMemory.makeClearPixel() } catch {
        throw VitrineError("cannot shrink the window: \(error.description)")
      }
    }
    _ = acknowledge()
    surface.send(Requests.Surface.setOpaqueRegion, [.object(nothing)])
    surface.send(Requests.Surface.setInputRegion, [.object(nothing)])
    surface.send(Requests.Surface.setBufferScale, [.number(1)])
    surface.send(Requests.Surface.attach, [.object(speck), .number(0), .number(0)])
    surface.send(Requests.Surface.damageBuffer, [0, 0, 1, 1].map { .number($0) })
    surface.send(Requests.Surface.commit)
  }

  /// Asks for the whole screen. For a window that is aside, `comeBack` has to follow the compositor's answer.
  func askForScreen() { toplevel.send(Requests.Toplevel.setFullScreen, [.object(globals[.output])]) }

  func comeBack() throws(VitrineError) {
    isAside = false
    _ = acknowledge()
    surface.send(Requests.Surface.setOpaqueRegion, [.object(everything)])
    surface.send(Requests.Surface.setInputRegion, [.object(everything)])
    try fitOutput()
  }

  /// Returns whether there was a configuration to answer.
  private func acknowledge() -> Bool {
    guard let serial = unansweredSerial.take() else { return false }
    shellSurface.send(Requests.ShellSurface.acknowledge, [.number(serial)])
    return true
  }

  private func fitOutput() throws(VitrineError) {
    if output == nil { chooseFormat() }
    let info = try describeOutput()
    if info != output?.info {
      try replaceOutput(by: info)
    } else if output?.isLit == true {
      // An answer takes effect with a commit, and a still scene would send none.
      surface.send(Requests.Surface.commit)
    }
  }

  /// Drops the picture for a black one.
  func blank() throws(VitrineError) {
    guard let info = output?.info else { return }
    try replaceOutput(by: info)
    // New memory is all zeroes.
    output?.present(damage: []) { _ in }
  }

  /// A preview keeps the size in pixels that was asked for, and a dense screen magnifies it.
  private var scale: Int { role == .cover ? globals.monitor.scale : 1 }

  private func handle(_ event: Proxy.Event) {
    guard event.opcode == Events.Toplevel.configure else {
      isAskedToClose = true
      return
    }
    let states = event.numbers(at: 2)
    hasFocus = states.contains(State.activated)
    hasHadFocus = hasHadFocus || hasFocus
    // Zero leaves a side to us.
    let size = PixelSize(
      width: event[0] == 0 ? ownSize.width : event[0], height: event[1] == 0 ? ownSize.height : event[1])
    demandedSize = event[0] == 0 && event[1] == 0 ? nil : size
    if !states.contains(State.maximized) && !states.contains(State.fullScreen) { ownSize = size }
  }

  private func describeOutput() throws(VitrineError) -> OutputInfo {
    let monitor = globals.monitor
    let screenSize = monitor.size.map { PixelSize(width: $0.width / scale, height: $0.height / scale) }
    let units = demandedSize ?? (role == .cover ? screenSize : nil) ?? ownSize
    // The first check keeps the products from overflowing.
    guard units.isAllowed, case let size = PixelSize(width: units.width * scale, height: units.height * scale),
      size.isAllowed
    else { throw VitrineError("the compositor asks for a window of \(units.description), which is not allowed") }
    // Where the compositor turns a sideways panel, we must no longer.
    let rotation = role == .cover && monitor.isTurned ? nil : options.rotation[Self.name]
    return OutputInfo(
      name: Self.name, device: "", driver: Self.name, size: size,
      format: options.format?.isMonochrome == true ? format.layout.monochrome : format.layout,
      rotation: rotation ?? .upright,
      refreshPeriod: monitor.refreshPeriod, bufferCount: 2, frameInterval: options.frameInterval ?? 0)
  }

  private func replaceOutput(by info: OutputInfo) throws(VitrineError) {
    do { output = try WindowOutput(info: info, format: format, surface: surface, sharedMemory: sharedMemory) } catch {
      throw VitrineError("cannot make a window of \(info.size.description): \(error.description)")
    }
    surface.send(Requests.Surface.setBufferScale, [.number(scale)])
    controls.size = info.size
  }

  private func chooseFormat() {
    guard let wanted = options.format, !wanted.isMonochrome else { return }
    let match = NamedFormat.allCases.first { $0.layout == wanted && globals.formats.contains($0.waylandCode) }
    if let match { format = match } else { Log.write("the compositor does not take \(wanted.name)") }
  }

  private func askForTitleBar() {
    let drawnByCompositor = 2
    decoration = globals[.decorationManager]?
      .make(.decoration, by: Requests.DecorationManager.getDecoration, [.new, .object(toplevel)])
    decoration?.send(Requests.Decoration.setMode, [.number(drawnByCompositor)])
  }
}
