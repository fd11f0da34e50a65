import VitrineModel

/// The pixel formats that have names, best first.
package enum NamedFormat: String, CaseIterable, Sendable {
  case xrgb8888, xbgr8888, rgb888, rgb565, mono

  /// Those that buffers are asked for in. Drivers of 1-bit panels take one of these too, and cut it down themselves.
  package static var colored: [NamedFormat] { allCases.filter { $0 != .mono } }

  package var layout: PixelFormat {
    switch self {
    case .xrgb8888: .xrgb8888
    case .xbgr8888: .xbgr8888
    case .rgb888: .rgb888
    case .rgb565: .rgb565
    case .mono: .mono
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
      case .mono: "R1  "
      }
    return code.utf8.reversed().reduce(0) { $0 << 8 | UInt32($1) }
  }
}

extension PixelFormat {
  /// Every format of black and white is `mono`.
  package var named: NamedFormat? { isMonochrome ? .mono : NamedFormat.allCases.first { $0.layout == self } }

  /// Such as `rgb565`. Other layouts give each channel's bits and shift: `16bpp-r5@10-g5@5-b5@0`.
  public var name: String {
    named?.rawValue
      ?? "\(8 * bytesPerPixel)bpp-r\(red.bits)@\(red.shift)-g\(green.bits)@\(green.shift)-b\(blue.bits)@\(blue.shift)"
  }
}
