import VitrineAssets
import VitrineModel
import VitrineSystem

/// An SVG file, as shapes that are ready to become layers.
final class SVGArtwork: Artwork {
  private let drawing: Drawing?
  /// It is kept only for a file that uses `currentColor`, which is converted again for each tint.
  private let converter: SVGConverter?

  static var format: ArtworkFormat {
    ArtworkFormat(matches: isSVG) { bytes, source throws(AssetError) in
      let converter = SVGConverter(try SVGDocument(bytes, source: source))
      let (drawing, size) = try converter.convert(tint: .black)
      return SVGArtwork(drawing, size: size, converter: converter)
    }
  }

  /// Whether a file starts with a tag, in UTF-8 or UTF-16, and is no web page. No scene or other picture does.
  static func isSVG(_ bytes: [UInt8]) -> Bool {
    let start = bytes.prefix(ArtworkFormat.signatureLength).withoutByteOrderMark
    let text = start.drop { $0 >= 0xFE || $0 == 0 || $0.isSpace }.prefix(32).filter { $0 != 0 }[...]
    let isWebPage = text.prefix(14).equals("<!doctype html") || text.prefix(5).equals("<html")
    // YAML's merge key starts in the same way.
    return text.first == UInt8(ascii: "<") && !isWebPage && text.after("<<") == nil
  }

  private init(_ drawing: Drawing?, size: Size, converter: SVGConverter) {
    self.drawing = drawing
    self.converter = converter.usesTint ? converter : nil
    super.init(size: size, omissions: converter.document.omissions, sources: converter.document.source.sources)
  }

  override var isScalable: Bool { true }

  override var layerCount: Int { drawing?.cost.layers ?? 1 }

  override var soleColor: Color? { drawing?.soleColor }

  override var tinting: Tinting { converter != nil ? .marked : super.tinting }

  override func makeLayer(tint: Color) -> Layer {
    let tinted = tint == .black ? nil : try? converter?.convert(tint: tint).drawing
    return (tinted ?? drawing)?.makeLayer() ?? Layer()
  }
}
