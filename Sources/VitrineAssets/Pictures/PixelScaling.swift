/// Multiplies the three low bytes by a fraction, rounding to nearest, and keeps the high byte.
@inline(__always)
func scalingColor(of pixel: UInt32, by numerator: UInt32, over denominator: UInt32) -> UInt32 {
  func channel(_ shift: UInt32) -> UInt32 {
    min(((pixel >> shift & 255) &* numerator &+ denominator / 2) / denominator, 255) << shift
  }
  return pixel & 0xFF00_0000 | channel(16) | channel(8) | channel(0)
}
