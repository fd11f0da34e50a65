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

  public override var soleColor: Color? {
    var spread = ColorSpread()
    spread.include(pixels)
    return spread.soleColor
  }

  public override func makeLayer(tint: Color) -> Layer {
    let layer = Layer()
    layer.frame = Rect(origin: .zero, size: size)
    layer.contents = pixels
    return layer
  }
}
