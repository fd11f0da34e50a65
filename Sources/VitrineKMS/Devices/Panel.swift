import VitrineDisplay
import VitrineModel
import VitrineSystem

/// What a panel can show, where its driver does not say. The drivers of 1-bit panels offer ordinary colours, and then
/// cut each pixel at half brightness.
struct Panel {
  let isMonochrome: Bool
  /// The least time between two frames.
  let frameInterval: Nanoseconds

  /// The names of DRM drivers, and of the framebuffers of fbtft.
  private static var monochromeDrivers: [String] {
    [
      "ssd130x", "repaper", "sharp_memory", "fb_ssd1305", "fb_ssd1306", "fb_sh1106", "fb_pcd8544", "fb_uc1701",
    ]
  }
  private static var ePaperDrivers: [String] { ["repaper", "pixpaper"] }

  /// `chip` is the device's modalias, if that is known. The options have the last word.
  init(driver: String, chip: String?, options: DisplayOptions) {
    // ssd130x also drives the SSD132x, which have greys, and the SSD133x, which have colours.
    let name = Array((chip ?? "").utf8)
    let hasShades = name.indices.contains {
      name[$0...].starts(with: "ssd132".utf8) || name[$0...].starts(with: "ssd133".utf8)
    }
    isMonochrome = options.format?.isMonochrome ?? (Self.monochromeDrivers.contains(driver) && !hasShades)
    frameInterval = options.frameInterval ?? (Self.ePaperDrivers.contains(driver) ? .seconds(5) : 0)
  }

  /// What to paint into a buffer of this layout.
  func format(in layout: PixelFormat) -> PixelFormat { isMonochrome ? layout.monochrome : layout }
}
