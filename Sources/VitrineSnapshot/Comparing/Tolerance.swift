import VitrineModel
import VitrineSystem

/// How far a picture may be from its reference. The default is not at all.
public struct Tolerance: Equatable, Sendable {
  /// A pixel has changed if some channel is off by more than this, from 0 to 254.
  public var channel: Int
  /// How many pixels may change.
  public var pixels: Int
  /// Parts of the picture that are not compared.
  public var ignoredRegions: [PixelRect]

  /// The ranges are checked when pictures are compared.
  public init(channel: Int = 0, pixels: Int = 0, ignoring regions: [PixelRect] = []) {
    self.channel = channel
    self.pixels = pixels
    ignoredRegions = regions
  }

  /// Every pixel must be the same.
  public static var exact: Tolerance { Tolerance() }

  /// No picture could fail under a channel tolerance of 255.
  package static var channelRange: ClosedRange<Int> { 0...254 }
  package static var pixelRange: ClosedRange<Int> { 0...Image.maximumPixelCount }

  /// Refuses a tolerance that is out of range, or under which no picture of this size could fail.
  func validate(for image: Image) throws(VitrineError) {
    guard Self.channelRange.contains(channel) else {
      throw VitrineError("the channel tolerance must be from 0 to 254, not \(channel)")
    }
    let whole = image.pixelBounds
    if let region = ignoredRegions.first(where: { $0.intersection(whole).isEmpty }) {
      throw VitrineError("the ignored region at \(region.minX),\(region.minY) holds no pixel of the picture")
    }
    var compared = 0
    for y in 0..<image.height { forEachComparedSpan(inRow: y, width: image.width) { compared += $0.count } }
    guard compared > 0 else { throw VitrineError("the ignored regions cover the whole picture") }
    guard (0..<compared).contains(pixels) else {
      throw VitrineError("the pixel tolerance must be from 0 to \(compared - 1) for this picture, not \(pixels)")
    }
  }

  /// Passes the columns of a row that no ignored region covers, from left to right.
  func forEachComparedSpan(inRow y: Int, width: Int, _ body: (Range<Int>) -> Void) {
    var start = 0
    let crossing = ignoredRegions.filter { $0.minY <= y && y < $0.maxY }.sorted { $0.minX < $1.minX }
    for region in crossing {
      if region.minX > start { body(start..<region.minX) }
      start = max(start, region.maxX)
    }
    if start < width { body(start..<width) }
  }
}

extension Image {
  var pixelBounds: PixelRect { PixelRect(width: width, height: height) }
}
