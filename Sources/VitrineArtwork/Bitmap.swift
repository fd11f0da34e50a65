import VitrineModel

/// Artwork that is one still picture of pixels.
public final class Bitmap: Artwork {
  private let pixels: Image

  /// Makes artwork of a picture's own size.
  public init(_ image: Image) {
    pixels = image
    super.init(size: image.size)
  }

  public override var image: Image? { pixels }

  public override var tinting: Tinting { (pixels.deferred?.source.preview ?? pixels).hasOneColor ? .whole : .none }

  public override func makeLayer(tint: Color) -> Layer {
    let layer = Layer()
    layer.frame = Rect(origin: .zero, size: size)
    layer.contents = pixels
    return layer
  }
}

extension Image {
  /// Whether the pixels differ only in alpha, but for what rounding and compression leave.
  fileprivate var hasOneColor: Bool {
    withUnsafePixels { pixels in
      guard let strongest = pixels.max() else { return false }
      let tolerance = 8 * Int(strongest >> 24)
      return pixels.allSatisfy { pixel in
        stride(from: 0, to: 24, by: 8).allSatisfy { shift in
          // Both are premultiplied, so each is brought to the other's alpha.
          let own = Int(pixel >> shift & 255) * Int(strongest >> 24)
          let expected = Int(strongest >> shift & 255) * Int(pixel >> 24)
          return abs(own - expected) <= tolerance
        }
      }
    }
  }
}
