// Locations in a radial gradient whose focus is near the outer circle or beyond it. Each is the root of a quadratic that
// needs 64 bits, so pixels are solved one at a time, and only where nine samples cannot stand for a whole tile.

import VitrineKernels

extension GradientCone {
  /// Finds the locations of the tile whose top left pixel is (`x`, `y`). Returns whether some of its pixels may lie
  /// outside the cone, in which case `painted` has all bits set in the others.
  @inline(never) func locate(
    _ field: GradientField, x: Int, y: Int, into locations: inout Square, painted: inout Square
  ) -> Bool {
    @inline(__always) func location(column: Int, row: Int) -> Int? {
      let u = field.u.value(x: x &+ column, y: y &+ row, limit: GradientField.limit)
      let v = field.v.value(x: x &+ column, y: y &+ row, limit: GradientField.limit)
      let limit = Int64(GradientField.limit)
      return solve(x: Int64(u), y: Int64(v)).map {
        let scaled = (max(-1 << 40, min(1 << 40, $0)) &* Int64(field.period)) &>> 20
        return Int(truncatingIfNeeded: max(-limit, min(limit, scaled)))
      }
    }
    // The cone is convex, so a tile whose corners are in it has no gaps.
    var samples: InlineArray<9, Int> = [0, 0, 0, 0, 0, 0, 0, 0, 0]
    var hasGaps = false
    repeating(9) {
      guard let sample = location(column: 8 &* ($0 % 3), row: 8 &* ($0 / 3)) else {
        hasGaps = true
        return
      }
      samples[unchecked: $0] = sample
    }
    if !hasGaps && Self.interpolate(samples, into: &locations) { return false }
    repeating(Tile.side) { row in
      var values = Lanes(0)
      var mask = Lanes(0)
      repeating(Tile.side) { column in
        guard let found = location(column: column, row: row) else { return }
        values[column] = found
        mask[column] = -1
      }
      locations[row] = values
      painted[row] = mask
    }
    return hasGaps
  }

  /// Fills a tile with parabolas through samples at every eighth row and column. Returns false if the samples bend by
  /// more than the location changes in a pixel.
  @inline(__always) private static func interpolate(_ samples: InlineArray<9, Int>, into locations: inout Square)
    -> Bool
  {
    @inline(__always) func sample(_ column: Int, _ row: Int) -> Int { samples[unchecked: 3 &* row &+ column] }
    var bend = 0
    repeating(3) {
      bend = max(bend, abs(sample(0, $0) &- 2 &* sample(1, $0) &+ sample(2, $0)))
      bend = max(bend, abs(sample($0, 0) &- 2 &* sample($0, 1) &+ sample($0, 2)))
    }
    let change = max(abs(sample(2, 1) &- sample(0, 1)), abs(sample(1, 2) &- sample(1, 0)))
    guard bend <= change / Tile.side &+ 2 else { return false }
    @inline(__always) func across(_ row: Int) -> Lanes {
      Parabola(Lanes(sample(0, row)), Lanes(sample(1, row)), Lanes(sample(2, row))).valueOfEachLane
    }
    Parabola(across(0), across(1), across(2)).forEachValue(count: Tile.side) { locations[$0] = $1 }
    return true
  }

  /// The largest t whose circle passes through a point and has a positive radius. All three have 20 fraction bits.
  ///
  /// It is a root of `opening`·t² − 2·b·t + c.
  @inline(__always) private func solve(x: Int64, y: Int64) -> Int64? {
    // This is positive on the side of the cone's apex where radii are.
    let depth = (x &* growth &+ (radius &* distance) &>> 8) &>> 28
    let discriminant = depth &* depth &- ((opening &* y) &>> 32) &* y
    guard opening < 0 || depth > 0 && discriminant >= 0 else { return nil }
    let b = (x &* distance &+ (radius &* growth) &>> 8) &>> 28
    let root = opening > 0 || growth < 0 ? squareRoot(discriminant) : 0 &- squareRoot(discriminant)
    // (b + root) / opening equals c / (b − root). Taking the form in which nothing cancels keeps the precision.
    if opening != 0 && (b < 0) == (root < 0) { return ((b &+ root) &<< 32) / opening }
    let c = x &* x &+ y &* y &- (radius &* radius) &>> 16
    return b == root ? nil : c / (b &- root)
  }
}
