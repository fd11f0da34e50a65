// The runtime sees screens only through these two protocols. `OffscreenDisplay` implements them in memory,
// VitrineKMS for real devices, and VitrineWayland for a window. No member blocks unless it says so.

import VitrineModel

/// What the owner wants of a display.
package enum DisplayUse: Sendable {
  case shown
  /// Ours, but dark.
  case blanked
  /// Free for another program, with our last picture up until that replaces it.
  case released
}

/// The screens that can be drawn on, which come and go. It works through an event loop.
package protocol Display: AnyObject {
  /// Empty unless `use` is `.shown`. Whenever anything about an output changes, a new object takes its place.
  var outputs: [any Output] { get }
  /// A change takes effect once `isChanging` is false.
  var use: DisplayUse { get set }
  /// Whether the devices are still being probed, set up or given back.
  var isChanging: Bool { get }
  /// Why each device and connector was taken or passed over, last time we looked.
  var notes: [String] { get }
  /// Whether another program held a display that we wanted, last time we looked.
  var isInUse: Bool { get }
  /// Whether a picture that we released is known to be still up.
  var retainsPicture: Bool { get }

  /// Blocks for up to `patience` nanoseconds while the devices are being worked on. It is for start-up only.
  func finishChanging(within patience: Int64)

  /// Whether the screens show what we last put there, and nothing else. It is nil if the driver is too busy to say.
  ///
  /// It blocks for up to 0.1 s.
  func isPictureIntact() -> Bool?

  /// Brings the text console up in place of a released picture, until `use` is `.shown` again.
  func showConsole()

  /// Lets go of everything. The console comes back unless `keepingPicture` is set or another program has taken over.
  ///
  /// It blocks for up to 0.6 s. What a slow driver has not finished by then goes on in the background.
  func close(keepingPicture: Bool)
}

extension Display {
  /// Only real devices can be drawn over behind our back.
  package func isPictureIntact() -> Bool? { use == .shown }
}

/// One screen, with buffers of one size and format.
package protocol Output: AnyObject {
  var info: OutputInfo { get }
  /// Whether a buffer is free for `present`.
  var canPresent: Bool { get }
  /// Whether every presented frame has reached the screen, or never will.
  var isSettled: Bool { get }
  /// Whether the first frame that was presented has reached the screen.
  var isLit: Bool { get }
  /// The driver's latest report of a frame reaching the screen.
  var lastFlip: Flip? { get }

  /// Returns true, once, after the buffers have lost what was painted into them.
  func takeLossOfContents() -> Bool

  /// Lends a buffer to `paint`, which must bring all of it up to date, and shows it as soon as it can.
  ///
  /// `damage` covers all that differs from the frame presented before, in at most `OutputInfo.damageLimit` pieces.
  func present(damage: [PixelRect], paint: (ScanoutBuffer) -> Void)
}

/// What an output is.
public struct OutputInfo: Equatable, Sendable {
  /// The connector, such as `HDMI-A-1`.
  public var name: String
  /// The device's path; empty when offscreen.
  public var device: String
  /// The kernel's name for the driver, such as `vc4`.
  public var driver: String
  /// The framebuffer's size, before rotation.
  public var size: PixelSize
  /// How the framebuffer packs its pixels.
  public var format: PixelFormat
  /// How far the picture is turned on its way to the framebuffer.
  public var rotation: Rotation
  /// Whether the turned picture is then flipped top to bottom, for a panel that is seen in a mirror.
  public var isFlipped: Bool
  /// Nanoseconds between refreshes, as the driver claims; nil if it does not say.
  public var refreshPeriod: Int64?
  /// How many buffers take turns on screen, from 1 to 3.
  public var bufferCount: Int
  /// The least time between two frames, in nanoseconds. Above zero, as for e-paper, nothing is animated.
  public var frameInterval: Int64

  package init(
    name: String, device: String, driver: String, size: PixelSize, format: PixelFormat, rotation: Rotation,
    isFlipped: Bool = false, refreshPeriod: Int64?, bufferCount: Int, frameInterval: Int64 = 0
  ) {
    self.name = name
    self.device = device
    self.driver = driver
    self.size = size
    self.format = format
    self.rotation = rotation
    self.isFlipped = isFlipped
    self.refreshPeriod = refreshPeriod
    self.bufferCount = bufferCount
    self.frameInterval = frameInterval
  }

  /// The size to lay out for: the framebuffer's, turned back.
  public var sceneSize: Size { size.sceneSize(turned: rotation) }

  /// What it can show.
  public var traits: ScreenTraits { ScreenTraits(isMonochrome: format.isMonochrome, isStill: frameInterval > 0) }

  /// Drivers send each rectangle separately or merge them all, so more would gain nothing.
  package static var damageLimit: Int { 16 }
}

/// A buffer to paint into. Never read it: that may be very slow.
package struct ScanoutBuffer {
  package let pixels: UnsafeMutableRawPointer
  /// Bytes from one row to the next.
  package let pitch: Int
  /// Which of the output's buffers this is. Each keeps what was last painted into it.
  package let index: Int

  package init(pixels: UnsafeMutableRawPointer, pitch: Int, index: Int) {
    self.pixels = pixels
    self.pitch = pitch
    self.index = index
  }
}

/// A driver's word that a frame reached the screen. Drivers with no vblank interrupt make these up.
package struct Flip: Equatable, Sendable {
  /// When it did, in nanoseconds on the monotonic clock.
  package let time: Int64
  /// The count of vblanks, which wraps.
  package let sequence: UInt32

  package init(time: Int64, sequence: UInt32) {
    self.time = time
    self.sequence = sequence
  }
}

extension PixelSize {
  /// The size to lay out for on a framebuffer of this size.
  package func sceneSize(turned rotation: Rotation) -> Size {
    let whole = Size(width: Double(width), height: Double(height))
    return rotation.swapsAxes ? Size(width: whole.height, height: whole.width) : whole
  }
}
