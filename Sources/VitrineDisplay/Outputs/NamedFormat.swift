import VitrineModel

/// The pixel formats that have names, best first.
package enum NamedFormat: String, CaseIterable, Sendable {
  case xrgb8888, xbgr8888, rgb888, rgb565

  package var layout: PixelFormat {
    switch self {
    case .xrgb8888: .xrgb8888
    case .xbgr8888: .xbgr8888
    case .rgb888: .rgb888
    case .rgb565: .rgb565
    }
  }

  /// DRM's code for it: four characters, the first in the lowest byte.
  package var fourCC: UInt32 {
    let code =
      switch self {
      case .xrgb8888: "XR24"
      case .xbgr8888: "XB24"
      case .rgb888: "RG24"
      case .rgb565: "RG16"
      }
    return code.utf8.reversed().reduce(0) { $0 << 8 | UInt32($1) }
  }
}

extension PixelFormat {
  /// Such as `rgb565`. Other layouts give each channel's bits and shift: `16bpp-r5@10-g5@5-b5@0`.
  public var name: String {
    NamedFormat.allCases.first { $0.layout == self }?.rawValue
      ?? "\(8 * bytesPerPixel)bpp-r\(red.bits)@\(red.shift)-g\(green.bits)@\(green.shift)-b\(blue.bits)@\(blue.shift)"
  }
}
