// UEFI firmware describes the logo that it has drawn in ACPI's Boot Graphics Resource Table, the BGRT: a BMP file, its
// offset from the screen's top left corner, and a rotation. Linux publishes these in sysfs.

import VitrineModel
import VitrineSystem

/// The picture that the firmware showed before the kernel started, and where it stood.
package struct FirmwareLogo {
  package let image: Image
  /// How far clockwise the picture and its coordinates are turned in the framebuffer. Older firmware for a sideways
  /// panel says that they are upright, and gives a picture that lies on its side.
  package let rotation: Rotation
  private let origin: Point
  /// The firmware's video mode, turned as the picture is. Only x86 kernels tell it.
  private let screenSize: Size?

  /// Where Windows wants the centre of a logo, as a share of the screen's height. Most firmware puts it there.
  private static var usualHeight: Double { 0.382 }

  /// Returns nil if the firmware has left no logo.
  package static func read(inSysfs sysfs: String) throws(AssetError) -> FirmwareLogo? {
    let folder = FilePath.join(sysfs, "firmware/acpi/bgrt")
    guard Files.kind(at: folder) != nil else { return nil }
    func number(_ name: String) throws(AssetError) -> Int {
      let path = FilePath.join(folder, name)
      let text = try AssetError.wrapping { () throws(FileError) in try Files.read(path, limit: 64) }
      guard let number = Int(text[...].trimmed.text) else { throw AssetError(path: path, cause: "Not a number") }
      return number
    }
    // Bits 1 and 2 count quarter turns. A panel with one of them has its left side up. Bit 0 claims that the logo is
    // still on screen, and is often wrong.
    let rotations: [Rotation] = [.upright, .threeQuarters, .half, .quarter]
    let rotation = rotations[try number("status") >> 1 & 3]
    return FirmwareLogo(
      image: try Image.load(FilePath.join(folder, "image")), rotation: rotation,
      origin: Point(x: Double(try number("xoffset")), y: Double(try number("yoffset"))),
      screenSize: videoMode(inSysfs: sysfs, turnedBy: rotation))
  }

  /// Where it belongs on a screen of this size, which is turned as the picture is.
  package func frame(on screen: Size) -> Rect {
    let own = Rect(origin: origin, size: Size(width: Double(image.width), height: Double(image.height)))
    let whole = Rect(origin: .zero, size: screen)
    let fits = own.union(whole) == whole
    // The boot loader may have changed the mode, so a logo that is centred is the better sign of the firmware's own.
    if fits && abs(own.center.x - whole.center.x) <= 1 { return own }
    if let old = screenSize, old != screen, own.maxX <= old.width, own.maxY <= old.height {
      // The monitor stretched the firmware's mode over its whole panel, so this is where the logo was seen.
      let across = screen.width / old.width
      let down = screen.height / old.height
      return frame(about: Point(x: own.center.x * across, y: own.center.y * down), scale: min(across, down))
    }
    if fits { return own }
    let centre = Point(x: whole.center.x, y: screen.height * Self.usualHeight)
    return frame(about: centre, scale: min(1, screen.width / own.width, 2 * centre.y / own.height))
  }

  /// The frame is on whole pixels, which keeps an unscaled picture sharp.
  private func frame(about centre: Point, scale: Double) -> Rect {
    let width = (Double(image.width) * scale).rounded()
    let height = (Double(image.height) * scale).rounded()
    return Rect(x: (centre.x - width / 2).rounded(), y: (centre.y - height / 2).rounded(), width: width, height: height)
  }

  /// Reads the `screen_info` with which the x86 boot parameters start.
  private static func videoMode(inSysfs sysfs: String, turnedBy rotation: Rotation) -> Size? {
    let efiFramebuffer = 0x70
    guard let info = try? Files.read(FilePath.join(sysfs, "kernel/boot_params/data"), limit: 4096),
      info.integer(at: 0x0F, size: 1) == efiFramebuffer,
      let width = info.integer(at: 0x12, size: 2, isBigEndian: false),
      let height = info.integer(at: 0x14, size: 2, isBigEndian: false)
    else { return nil }
    return Size(width: Double(rotation.swapsAxes ? height : width), height: Double(rotation.swapsAxes ? width : height))
  }
}
