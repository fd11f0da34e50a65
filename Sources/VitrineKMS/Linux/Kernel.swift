import CDRM
import VitrineSystem

/// All that the display asks of the operating system. This is the seam at which tests inject faults.
package protocol Kernel: AnyObject {
  var commandLine: String { get }

  /// The paths of the DRM primary nodes and of the framebuffer devices.
  func displayNodes() -> [String]
  /// `path` with links followed, or nil if nothing is there.
  func resolve(_ path: String) -> String?
  func openCard(_ path: String) throws(Errno) -> any Card
  func openFramebuffer(_ path: String) throws(Errno) -> any FramebufferDevice

  /// Reports display devices that come, go or change. `removed` is the path of one that went.
  func watchDevices(_ action: @escaping (_ removed: String?) -> Void) throws(Errno)

  /// Puts the active virtual terminal in graphics mode. A switch away from it waits for `onSwitch` to return.
  func takeConsole(onSwitch: @escaping (_ isActive: Bool) -> Void) throws(Errno)
  /// Leaves the console as it is even if we crash, until it is taken again.
  func lendConsole()
  /// Puts the terminal that was taken back in text mode.
  func restoreConsole()

  func log(_ message: String)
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
