import VitrineModel
import VitrineRaster

// The one crossing from the model's numbers to fixed point. Everything saturates, and NaN becomes the lower limit.

extension Double {
  /// The nearest whole number of steps of 2^−`bits`, within ±`limit` steps.
  @inline(__always) func fixed(bits: Int, limit: Int = FixedPoint.limit) -> Int {
    (self * Double(1 &<< bits) + 0.5).floored(limit: limit)
  }

  /// The same, for a `limit` that may not fit 32 bits.
  @inline(__always) func wideFixed(bits: Int64, limit: Int64) -> Int64 {
    let value = (self * Double(Int64(1) &<< bits) + 0.5).clamped(to: -Double(limit)...Double(limit))
    let whole = Int64(value)
    return whole &- (Double(whole) > value ? 1 : 0)
  }

  /// The number rounded down, within ±`limit`.
  @inline(__always) func floored(limit: Int = 1 << 24) -> Int {
    let value = clamped(to: -Double(limit)...Double(limit))
    let whole = Int(value)
    // `Int` rounds towards zero, so a negative fraction needs one step more. This is quicker than `rounded(.down)`.
    return whole &- (Double(whole) > value ? 1 : 0)
  }

  /// A share from 0 to 1 as a byte.
  @inline(__always) var byte: UInt8 { UInt8(truncatingIfNeeded: Int(clamped(to: 0...1) * 255 + 0.5)) }
}

extension Color {
  /// The colour as `0xAARRGGBB`, with straight alpha.
  var packed: UInt32 { UInt32(alpha.byte) << 24 | UInt32(red.byte) << 16 | UInt32(green.byte) << 8 | UInt32(blue.byte) }

  /// The colour as `0xAARRGGBB`, with premultiplied alpha.
  var premultiplied: UInt32 {
    let share = Double(alpha.byte) / 255
    return Color(
      red: red.clamped(to: 0...1) * share, green: green.clamped(to: 0...1) * share,
      blue: blue.clamped(to: 0...1) * share,
      alpha: share
    ).packed
  }
}

extension FixedPoint {
  @inline(__always) init(_ point: Point) { self.init(x: point.x.fixed(bits: 8), y: point.y.fixed(bits: 8)) }
}

extension Ramp {
  /// The quantity `x`·column + `y`·row + `constant` at pixel centres, in a unit with `bits` fraction bits.
  init(x: Double, y: Double, constant: Double, bits: Int) {
    let bits = Int64(bits + 16)
    self.init(
      origin: (constant + (x + y) / 2).wideFixed(bits: bits, limit: 1 << 60),
      perColumn: x.wideFixed(bits: bits, limit: 1 << 40), perRow: y.wideFixed(bits: bits, limit: 1 << 40))
  }

  /// The two coordinates that `transform` gives each pixel centre.
  static func pair(_ transform: AffineTransform, bits: Int) -> (u: Ramp, v: Ramp) {
    (
      Ramp(x: transform.a, y: transform.c, constant: transform.tx, bits: bits),
      Ramp(x: transform.b, y: transform.d, constant: transform.ty, bits: bits)
    )
  }
}

extension PixelRect {
  /// Every pixel that `rect` touches.
  init(enclosing rect: Rect) {
    self.init(
      minX: rect.minX.floored(), minY: rect.minY.floored(), maxX: -(-rect.maxX).floored(), maxY: -(-rect.maxY).floored()
    )
  }

  var rect: Rect { Rect(minX: Double(minX), minY: Double(minY), maxX: Double(maxX), maxY: Double(maxY)) }
  func outset(x: Int, y: Int) -> PixelRect { PixelRect(minX: minX - x, minY: minY - y, maxX: maxX + x, maxY: maxY + y) }

  var tiles: TileArea { TileArea(minX: minX, minY: minY, maxX: maxX, maxY: maxY) }
}

extension TileArea {
  var pixels: PixelRect {
    PixelRect(
      minX: minColumn * Tile.side, minY: minStrip * Tile.side, maxX: maxColumn * Tile.side, maxY: maxStrip * Tile.side)
  }
}

extension AffineTransform {
  /// Whether the transform is finite and leaves shapes some area.
  var isDrawable: Bool { determinant.isNormal && (tx + ty).isFinite }

  /// Whether upright rectangles stay upright.
  var keepsAxes: Bool { b == 0 && c == 0 || a == 0 && d == 0 }

  /// The scale, if circles stay circles.
  var uniformScale: Double? {
    let tolerance = (abs(a) + abs(b)) * 1e-9
    guard min(abs(a - d) + abs(b + c), abs(a + d) + abs(b - c)) <= tolerance else { return nil }
    return b == 0 ? abs(a) : Point(x: a, y: b).length
  }

  /// How much the more stretched of the two axes grows.
  var largerScale: Double { max(a * a + b * b, c * c + d * d).squareRoot() }

  /// The geometric mean of the scales.
  var meanScale: Double { abs(determinant).squareRoot() }

  /// This transform followed by a translation.
  func moved(x: Double, y: Double) -> AffineTransform {
    AffineTransform(a: a, b: b, c: c, d: d, tx: tx + x, ty: ty + y)
  }

  /// The transform from a box of `size` at the origin onto `rect`, and then through this transform.
  func stretching(_ size: Size, over rect: Rect) -> AffineTransform {
    AffineTransform(a: rect.width / size.width, b: 0, c: 0, d: rect.height / size.height, tx: rect.minX, ty: rect.minY)
      .concatenating(self)
  }
}
