import CDRM
import VitrineSystem

/// All that the display asks of the operating system. This is the seam at which tests inject faults.
package protocol Kernel: AnyObject {
  /// The monotonic clock, in nanoseconds. Any thread may read it.
  var now: Int64 { get }

  // MARK: Calls for the event loop's thread

  func makeWorker() -> any Worker
  /// Reports display devices that come, go or change. `removed` is the path of one that went.
  func watchDevices(_ action: @escaping (_ removed: String?) -> Void) throws(Errno)
  /// Reports switches to and from the terminal that was taken.
  func watchConsole(_ action: @escaping (_ isActive: Bool) -> Void)
  func stopWatching()
  func log(_ message: String)

  // MARK: Calls that may block, for one worker at a time

  var commandLine: String { get }
  /// The paths of the DRM primary nodes and of the framebuffer devices, each in the order of their numbers.
  func displayNodes() -> [String]
  /// `path` with links followed, or nil if nothing is there.
  func resolve(_ path: String) -> String?
  /// Something that names the hardware behind a framebuffer device; nil if that is not known.
  func controller(ofFramebuffer path: String) -> String?
  /// The modalias of the chip behind a DRM card, such as `i2c:ssd1306`; nil if that is not known.
  func chip(ofCard path: String) -> String?
  func openCard(_ path: String) throws(Errno) -> any Card
  func openFramebuffer(_ path: String) throws(Errno) -> any FramebufferDevice

  /// Puts the active virtual terminal in graphics mode. A switch away from it then waits for `allowConsoleSwitch`.
  func takeConsole() throws(Errno)
  func allowConsoleSwitch()
  /// Takes in a switch back to our terminal, and returns whether that is still the active one.
  func acceptConsoleReturn() -> Bool
  /// Leaves the console as it is even if we crash, until it is taken again.
  func lendConsole()
  /// Puts the terminal that was taken back in text mode.
  func restoreConsole()
  /// Does for the console what a crash would. It is safe while another worker is stuck in any of these calls.
  func rescueConsole()
}

/// An open /dev/fbN.
package protocol FramebufferDevice: AnyObject {
  /// Whether /sys says that its device is a DRM device too.
  var belongsToDRM: Bool { get }

  func screenInfo() throws(Errno) -> (fixed: fb_fix_screeninfo, variable: fb_var_screeninfo)
  func map(size: Int) throws(Errno) -> MappedMemory
  func setBlanked(_ isBlanked: Bool) throws(Errno)
}

/// The text in a C array of characters.
func text<Characters>(in array: Characters) -> String {
  withUnsafeBytes(of: array) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) }
}
