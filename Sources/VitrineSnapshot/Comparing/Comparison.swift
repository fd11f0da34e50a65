import CSystem
import VitrineModel
import VitrineSystem

/// How a picture differs from the one that was expected.
public struct Comparison {
  public let expected: Image
  public let actual: Image
  public let tolerance: Tolerance
  /// How many pixels have changed. It is zero if the sizes differ, since nothing is compared then.
  public private(set) var changedPixels = 0
  /// The smallest rectangle that holds them.
  public private(set) var box = PixelRect.empty
  /// The most by which a channel of one of them is off.
  public private(set) var largestChange = 0

  /// Throws if the tolerance is out of range, or would let any picture pass.
  public init(expected: Image, actual: Image, tolerance: Tolerance = .exact) throws(VitrineError) {
    (self.expected, self.actual, self.tolerance) = (expected, actual, tolerance)
    guard sizesAgree else { return }
    try tolerance.validate(for: actual)
    var (count, box, largest) = (0, PixelRect.empty, 0)
    forEachChange { x, y, amount in
      count += 1
      box = box.union(PixelRect(x: x, y: y, width: 1, height: 1))
      largest = max(largest, amount)
    }
    (changedPixels, self.box, largestChange) = (count, box, largest)
  }

  /// Whether the pictures have the same width and height.
  public var sizesAgree: Bool { expected.width == actual.width && expected.height == actual.height }

  /// Whether the pictures are the same, within the tolerance.
  public var matches: Bool { sizesAgree && changedPixels <= tolerance.pixels }

  /// Such as `3 pixels differ, by up to 40 of 255, within 2x5 at 10,20`.
  public var summary: String {
    guard sizesAgree else {
      return "the sizes differ: expected \(expected.width)x\(expected.height), actual \(actual.width)x\(actual.height)"
    }
    guard changedPixels > 0 else { return "no pixel differs" }
    return (changedPixels == 1 ? "1 pixel differs" : "\(changedPixels) pixels differ")
      + ", by up to \(largestChange) of 255, within \(box.width)x\(box.height) at \(box.minX),\(box.minY)"
  }

  /// The expected picture in dim grey, with ignored regions in blue, changed pixels from red for the slightest change to
  /// yellow for the largest, and a cyan line round them. Nil if the sizes differ.
  public func differencePicture() -> Image? {
    guard sizesAgree else { return nil }
    let width = actual.width
    return Image(width: width, height: actual.height) { pixels in
      for y in 0..<actual.height {
        let row = y * width
        for index in row..<row + width {
          let pixel = expected.storage[index]
          let grey = ((pixel >> 16 & 255) + 2 * (pixel >> 8 & 255) + (pixel & 255)) / 12
          pixels[index] = 0xFF00_0060 + grey * 0x010101
        }
        tolerance.forEachComparedSpan(inRow: y, width: width) { for x in $0 { pixels[row + x] -= 0x60 } }
      }
      if !box.isEmpty { drawOutline(round: box.outset(by: 3), in: pixels) }
      forEachChange { x, y, amount in
        pixels[y * width + x] = 0xFFFF_0000 | UInt32(255 * (amount - 1) / max(largestChange - 1, 1)) << 8
      }
    }
  }

  private func drawOutline(round rect: PixelRect, in pixels: UnsafeMutableBufferPointer<UInt32>) {
    let visible = rect.intersection(actual.pixelBounds)
    for y in visible.minY..<visible.maxY {
      for x in visible.minX..<visible.maxX
      where x == rect.minX || x == rect.maxX - 1 || y == rect.minY || y == rect.maxY - 1 {
        pixels[y * actual.width + x] = 0xFF00_FFFF
      }
    }
  }

  private func forEachChange(_ body: (_ x: Int, _ y: Int, _ amount: Int) -> Void) {
    let width = actual.width
    for y in 0..<actual.height {
      let (old, new) = (expected.storage + y * width, actual.storage + y * width)
      guard memcmp(old, new, 4 * width) != 0 else { continue }
      tolerance.forEachComparedSpan(inRow: y, width: width) { span in
        for x in span where old[x] != new[x] {
          func gap(_ shift: UInt32) -> Int { abs(Int(old[x] >> shift & 255) - Int(new[x] >> shift & 255)) }
          let amount = max(max(gap(0), gap(8)), max(gap(16), gap(24)))
          if amount > tolerance.channel { body(x, y, amount) }
        }
      }
    }
  }
}
