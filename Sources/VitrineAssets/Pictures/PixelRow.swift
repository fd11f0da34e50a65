/// One row of a picture that is being decoded, as `0xAARRGGBB`.
typealias PixelRow = UnsafeMutableBufferPointer<UInt32>

extension PixelRow {
  func copy(from pixels: UnsafeRawPointer) {
    UnsafeMutableRawBufferPointer(self).baseAddress?.copyMemory(from: pixels, byteCount: 4 * count)
  }

  /// Multiplies each colour by its alpha.
  func premultiply() {
    // Nearly all of a logo's pixels are opaque or clear.
    for index in 0..<count where self[index] < 0xFF00_0000 {
      let pixel = self[index]
      self[index] = pixel < 0x0100_0000 ? 0 : scalingChannels(of: pixel | 0xFF00_0000, by: pixel >> 24)
    }
  }
}

/// Multiplies all four bytes by `factor / 255`, rounding to nearest.
@inline(__always) func scalingChannels(of pixel: UInt32, by factor: UInt32) -> UInt32 {
  /// Works on bytes 0 and 2 at once. With t = x + 128, (t + t / 256) / 256 is x / 255, rounded.
  @inline(__always) func scale(_ pair: UInt32) -> UInt32 {
    let product = (pair & 0x00FF_00FF) &* factor &+ 0x0080_0080
    return (product &+ (product >> 8 & 0x00FF_00FF)) >> 8 & 0x00FF_00FF
  }
  return scale(pixel) | scale(pixel >> 8) << 8
}
