// This module joins the `Runtime` class to the machine's real screens, and is the one import that a program needs to
// show layers. The class itself is in VitrineDisplay, so that snapshot tests can use it without linking libdrm.

import VitrineAssets
@_exported import VitrineDisplay
import VitrineKMS
import VitrineModel
@_exported import VitrineSystem
import VitrineWayland

extension Runtime {
  /// Shows one tree, on the first screen found.
  public convenience init(showing tree: LayerTree, options: DisplayOptions = DisplayOptions()) {
    if tree.defaultFont == nil { tree.defaultFont = try? FontList() }
    self.init(options: options) { _ in nil }
    addScreen(showing: ScreenContent(tree: tree), laidOutFor: nil)
  }

  /// Shows what `content` makes on each screen, or nothing where it returns nil. It is given the size to lay out for.
  public convenience init(
    options: DisplayOptions = DisplayOptions(), loop: EventLoop = EventLoop(),
    content: @escaping (Size) -> ScreenContent?
  ) {
    // The watch starts before the console is taken, so that no signal can leave the console in graphics mode.
    let stopSignals = Self.watchStopSignals(on: loop)
    let window = options.backend == .wayland ? WaylandDisplay(role: .preview, options: options, loop: loop) : nil
    let display: any Display =
      if let window {
        window
      } else if options.backend == .offscreen {
        OffscreenDisplay(options: options)
      } else {
        DeviceDisplay(options: options, loop: loop, kernel: LinuxKernel(loop: loop))
      }
    self.init(
      display: display, loop: loop, frameRateLimit: options.frameRateLimit, stopSignals: stopSignals, content: content)
    if let window { open(window) }
  }

  private func open(_ window: WaylandDisplay) {
    window.onEnd = { [unowned(unsafe) self] ending in
      if case .failed(let error) = ending { failure = error }
      stop()
    }
    do throws(VitrineError) {
      try window.open(on: CompositorSocket.connect(), with: WaylandLibrary())
    } catch {
      window.onEnd(.failed(error))
    }
    // Most compositors answer in this time, so the first command finds its screen.
    window.finishChanging(within: .milliseconds(250))
  }
}
