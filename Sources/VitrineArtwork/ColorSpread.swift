import VitrineModel

/// Tells whether a picture has one colour to the eye, and so can take a tint as a whole.
///
/// Logos that are meant to have one often mix two blacks, or carry what resampling and compression leave.
struct ColorSpread {
  private var least = SIMD3<Double>(repeating: .infinity)
  private var most = SIMD3<Double>(repeating: -.infinity)

  /// How far the colours may lie apart in each channel.
  static var tolerance: Double { 0.21 }

  /// The middle of the colours, if they count as one.
  var soleColor: Color? {
    guard least.x <= most.x && (most - least).max() <= Self.tolerance else { return nil }
    let middle = (least + most) / 2
    return Color(red: middle.x, green: middle.y, blue: middle.z)
  }

  /// A colour that is all but clear does not count. Icon sets mark their boxes with such a rectangle.
  mutating func include(_ color: Color, opacity: Double = 1) {
    guard color.alpha * opacity > 0.02 else { return }
    let channels = SIMD3(color.red, color.green, color.blue)
    least = pointwiseMin(least, channels)
    most = pointwiseMax(most, channels)
  }

  mutating func include(_ image: Image, opacity: Double = 1) {
    guard let color = image.sample.soleColor else { return includeAll() }
    include(color, opacity: opacity)
  }

  mutating func includeAll() {
    include(.black)
    include(.white)
  }
}

extension Image {
  /// The picture, or the preview of a large one. Asking that for its own pixels would decode and keep them all.
  var sample: Image { deferred?.source.preview ?? self }

  /// The colour of its most opaque pixel, if the others differ from that in little but alpha.
  fileprivate var soleColor: Color? {
    withUnsafePixels { pixels in
      guard let strongest = pixels.max(), let faintest = pixels.min(), strongest >> 24 > 0 else { return nil }
      let alpha = Int(strongest >> 24)
      // Where alpha draws nothing, even faint colours are the picture.
      let levels = Int(faintest >> 24) == alpha ? 8 : Int(255 * ColorSpread.tolerance)
      let isAlike = pixels.allSatisfy { pixel in
        stride(from: 0, to: 24, by: 8).allSatisfy { shift in
          // Both are premultiplied, so each is brought to the other's alpha.
          let own = Int(pixel >> shift & 255) * alpha
          let expected = Int(strongest >> shift & 255) * Int(pixel >> 24)
          return 255 * abs(own - expected) <= max(levels * alpha, 8 * 255) * alpha
        }
      }
      func channel(_ shift: UInt32) -> Double { Double(strongest >> shift & 255) / Double(alpha) }
      return isAlike ? Color(red: channel(16), green: channel(8), blue: channel(0)) : nil
    }
  }
}
