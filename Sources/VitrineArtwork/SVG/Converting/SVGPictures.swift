// The `image` element.

import VitrineAssets
import VitrineModel
import VitrineSystem

extension SVGConverter {
  func picture(of element: SVGElement, _ style: SVGStyle) -> Drawing? {
    guard style.isVisible else { return nil }
    let key = ObjectIdentifier(element)
    if pictures[key] == nil { pictures[key] = .some(read(element)) }
    guard let (content, size) = pictures[key] ?? nil else { return nil }

    // A side that is left out keeps the picture's proportions.
    let statedWidth = style.across(element.length(.width))
    let statedHeight = style.down(element.length(.height))
    let width = statedWidth ?? statedHeight.map { $0 * size.width / size.height } ?? size.width
    let height = statedHeight ?? width * size.height / size.width
    guard width > 0, height > 0 else { return nil }
    let frame = Rect(origin: style.point(.x, .y, of: element), size: Size(width: width, height: height))
    let rule = element[.preserveAspectRatio]
    let placed = content.transformed(AffineTransform(fitting: Rect(origin: .zero, size: size), in: frame, rule: rule))
    return (rule?.words.last == "slice" ? placed.clipped(to: frame) : placed).measured(as: Path(rect: frame))
  }

  private func read(_ element: SVGElement) -> (drawing: Drawing, size: Size)? {
    guard let address = element[.href], !address.isEmpty else { return nil }
    let name = address.after("data:") == nil ? "the picture " + address.excerpt : "an embedded picture"
    func omit(because cause: String) { document.omit("\(name) is not drawn: \(cause)", at: element) }
    let bytes: [UInt8]
    do { bytes = try document.source.bytes(at: address) } catch {
      omit(because: error.description)
      return nil
    }
    guard document.spend(bytes.count, at: element) else { return nil }
    do {
      return SVGArtwork.isSVG(bytes) ? try readSVG(bytes, for: element) : try readPixels(bytes, for: element)
    } catch {
      omit(because: error.cause)
      return nil
    }
  }

  private func readPixels(_ bytes: [UInt8], for element: SVGElement) throws(AssetError) -> (Drawing, Size) {
    let image = try Image.decode(bytes, name: document.source.name)
    pixelCount += image.width * image.height
    if pixelCount > Image.maximumPixelCount {
      document.fail("its pictures come to over \(Image.maximumPixelCount >> 20) megapixels", at: element.offset)
    }
    return (Drawing(.picture(image, Rect(origin: .zero, size: image.size))), image.size)
  }

  private func readSVG(_ bytes: [UInt8], for element: SVGElement) throws(AssetError) -> (Drawing, Size)? {
    guard !isEmbedded else { throw document.source.error("SVG pictures may lie only one deep in each other") }
    let inner = SVGConverter(try SVGDocument(bytes, source: document.source), isEmbedded: true)
    inner.pixelCount = pixelCount
    defer {
      pixelCount = inner.pixelCount
      document.spend(Int(clamping: inner.document.work), at: element)
    }
    let (drawing, size) = try inner.convert(tint: .black)
    for omission in inner.document.omissions { document.omit("in its picture, " + omission.message, at: element) }
    return drawing.map { ($0.clipped(to: Rect(origin: .zero, size: size)), size) }
  }
}
