import CSystem
import VitrineModel
import VitrineSystem

/// How a picture differs from the one that was expected.
public struct Comparison {
  /// The reference.
  public let expected: Image
  /// The picture that was drawn.
  public let actual: Image
  /// The differences that are allowed.
  public let tolerance: Tolerance
  /// How many pixels have changed. It is zero if the sizes differ, since nothing is compared then.
  public private(set) var changedPixels = 0
  /// The smallest rectangle that holds them.
  public private(set) var box = PixelRect.empty
  /// The most by which a channel of one of them is off.
  public private(set) var largestChange = 0

  /// Throws if the tolerance is out of range, or would let any picture pass.
  public init(expected: Image, actual: Image, tolerance: Tolerance = .exact) throws(VitrineError) {
    self.expected = expected
    self.actual = actual
    self.tolerance = tolerance
    guard sizesAgree else { return }
    try tolerance.validate(for: actual)
    var count = 0
    var box = PixelRect.empty
    var largest = 0
    forEachChange { x, y, amount in
      count += 1
      box = box.union(PixelRect(x: x, y: y, width: 1, height: 1))
      largest = max(largest, amount)
    }
    changedPixels = count
    self.box = box
    largestChange = largest
  }

  /// Whether the pictures have the same width and height.
  public var sizesAgree: Bool { expected.width == actual.width && expected.height == actual.height }

  /// Whether the pictures are the same, within the tolerance.
  public var matches: Bool { sizesAgree && changedPixels <= tolerance.pixels }

  /// The outcome in words, such as `3 pixels differ, by up to 40 of 255, within 2x5 at 10,20`.
  public var summary: String {
    guard sizesAgree else {
      return "the sizes differ: expected \(expected.width)x\(expected.height), actual \(actual.width)x\(actual.height)"
    }
    guard changedPixels > 0 else { return "no pixel differs" }
    return (changedPixels == 1 ? "1 pixel differs" : "\(changedPixels) pixels differ")
      + ", by up to \(largestChange) of 255, within \(box.width)x\(box.height) at \(box.minX),\(box.minY)"
  }

  /// The expected picture in dim grey, with ignored regions in blue, changed pixels from red for the slightest change to
  /// yellow for the largest, and a cyan line round them. It is nil if the sizes differ.
  public func differencePicture() -> Image? {
    guard sizesAgree else { return nil }
    let width = actual.width
    return Image(width: width, height: actual.height) { pixels in
      for y in 0..<actual.height {
        let row = y * width
        for index in row..<row + width {
          let pixel = expected.storage[index]
          // The grey is a third of (red + 2 green + blue) / 4, and the product copies it into all three channels.
          let grey = (pixel.channel(2) + 2 * pixel.channel(1) + pixel.channel(0)) / 12
          pixels[index] = Self.opaqueBlack + Self.ignoredTint + UInt32(grey) * 0x010101
        }
        tolerance.forEachComparedSpan(inRow: y, width: width) { for x in $0 { pixels[row + x] -= Self.ignoredTint } }
      }
      if !box.isEmpty { drawOutline(round: box.outset(by: 3), in: pixels) }
      forEachChange { x, y, amount in
        let green = UInt32(255 * (amount - 1) / max(largestChange - 1, 1))
        pixels[y * width + x] = Self.opaqueRed | (green << 8)
      }
    }
  }

  private static var opaqueBlack: UInt32 { 0xFF00_0000 }
  private static var opaqueRed: UInt32 { 0xFFFF_0000 }
  private static var opaqueCyan: UInt32 { 0xFF00_FFFF }
  /// The blue that is added to pixels that are not compared.
  private static var ignoredTint: UInt32 { 0x60 }

  private func drawOutline(round rect: PixelRect, in pixels: UnsafeMutableBufferPointer<UInt32>) {
    let visible = rect.intersection(actual.pixelBounds)
    for y in visible.minY..<visible.maxY {
      for x in visible.minX..<visible.maxX
      where x == rect.minX || x == rect.maxX - 1 || y == rect.minY || y == rect.maxY - 1 {
        pixels[y * actual.width + x] = Self.opaqueCyan
      }
    }
  }

  private func forEachChange(_ body: (_ x: Int, _ y: Int, _ amount: Int) -> Void) {
    let width = actual.width
    for y in 0..<actual.height {
      let old = expected.storage + y * width
      let new = actual.storage + y * width
      guard memcmp(old, new, 4 * width) != 0 else { continue }
      tolerance.forEachComparedSpan(inRow: y, width: width) { span in
        for x in span where old[x] != new[x] {
          func gap(_ channel: Int) -> Int { abs(old[x].channel(channel) - new[x].channel(channel)) }
          let amount = max(max(gap(0), gap(1)), max(gap(2), gap(3)))
          if amount > tolerance.channel { body(x, y, amount) }
        }
      }
    }
  }
}

extension UInt32 {
  /// One channel of a pixel, from 0 to 255. They are numbered from 0: blue, green, red and alpha.
  fileprivate func channel(_ number: Int) -> Int { Int((self >> (8 * number)) & 255) }
}
