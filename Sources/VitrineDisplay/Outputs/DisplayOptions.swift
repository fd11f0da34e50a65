import VitrineModel

/// Which screens to use, and how. The defaults take every connected screen as it is.
public struct DisplayOptions: Sendable {
  /// A kind of display. `wayland` is a window, and `offscreen` is one screen in memory.
  public enum Backend: String, CaseIterable, Sendable {
    case drm, fbdev, wayland, offscreen
  }

  /// Left out: DRM, and fbdev while there is no DRM display.
  public var backend: Backend?
  /// A device's path, a link to one, or a driver's name. Left out: all that suit.
  public var device: String?
  /// Only these connectors, by names such as `HDMI-A-1`. Left empty: all.
  public var connectors: [String] = []
  /// Connectors to leave alone, and framebuffer devices by names such as `fb1`.
  public var excludedConnectors: [String] = []
  /// Connectors to drive even if they report that nothing is plugged in.
  public var forcedConnectors: [String] = []
  /// Left out: the mode that `video=` gives the kernel, else the one that is set, else the monitor's preferred one.
  /// Offscreen and in a window, this gives the size.
  public var mode = PerConnector<ModeRequest>()
  /// Left out: what the panel's orientation and the kernel command line ask for.
  public var rotation = PerConnector<Rotation>()
  /// Left out: the best that the device can show. Any device can show `mono`.
  public var format: PixelFormat?
  /// From 1 to 3. One draws in view and may tear; a third lets a slow frame be made up for.
  /// Left out: 1 where the driver copies each frame to the screen, else 2.
  public var bufferCount: Int?
  /// The most frames a second. Left out: the refresh rate.
  public var frameRateLimit: Int?
  /// The least time between two frames. Above zero, nothing is animated, and changes wait for the next frame.
  /// Left out: 5 seconds for e-paper, else none.
  public var frameInterval: Nanoseconds?
  /// Whether to stop the text console from drawing, and to follow switches between virtual terminals.
  public var takesConsole = true

  /// Whether the screens are the machine's own, which it shares with the text console.
  package var usesDevices: Bool { backend != .offscreen && backend != .wayland }

  /// The defaults, on one kind of display if that is given.
  public init(backend: Backend? = nil) { self.backend = backend }
}

/// A setting that may differ between connectors.
public struct PerConnector<Value: Sendable>: Sendable {
  /// For connectors with no value of their own.
  public var fallback: Value?
  private var named: [String: Value] = [:]

  /// The same value for every connector, or none.
  public init(_ fallback: Value? = nil) { self.fallback = fallback }

  /// The value for a connector, whose name may be in either case.
  public subscript(connector: String) -> Value? {
    get { named[connector.lowercased()] ?? fallback }
    set { named[connector.lowercased()] = newValue }
  }
}

/// The video mode to set.
public enum ModeRequest: Equatable, Sendable {
  /// The monitor's own choice, even if another mode is already set.
  case preferred
  /// The mode of this size, and of the nearest refresh rate if one is given.
  case size(PixelSize, hertz: Int? = nil)
  /// As `size`, but an interlaced mode where the monitor has one. Its rate counts fields.
  case interlaced(PixelSize, hertz: Int? = nil)

  package var size: PixelSize? {
    switch self {
    case .preferred: nil
    case .size(let size, _), .interlaced(let size, _): size
    }
  }

  package var hertz: Int? {
    switch self {
    case .preferred: nil
    case .size(_, let hertz), .interlaced(_, let hertz): hertz
    }
  }

  package var isInterlaced: Bool { if case .interlaced = self { true } else { false } }
}
