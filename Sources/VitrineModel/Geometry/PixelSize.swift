/// A width and a height in whole pixels.
public struct PixelSize: Hashable, Sendable, CustomStringConvertible {
  /// The number of columns.
  public var width: Int
  /// The number of rows.
  public var height: Int

  public init(width: Int, height: Int) {
    self.width = width
    self.height = height
  }

  /// Whether it has any pixels and is within the limits for an output.
  public var isAllowed: Bool { Image.allows(width: width, height: height) }

  package var pixelCount: Int { width * height }

  /// Such as `1920x1080`.
  public var description: String { "\(width)x\(height)" }
}
