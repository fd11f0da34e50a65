// How the painter gets a fill's colours: in place where they are already in memory, and otherwise from a kernel.

import VitrineRaster

extension Fill {
  /// Where a patch's colours already are, if they need no computing.
  @inline(__always) func plane(for patch: Patch) -> Plane? {
    switch self {
    case .pattern(var plane, let stripStep):
      // Shifting by 4 gives the column and the strip of the run's first tile.
      plane.base += (patch.x &>> 4) &* plane.tileStep &+ (patch.y &>> 4) &* stripStep
      return plane
    case .pixels(let pixels, let x, let y, let width, let height):
      // A tile that overhangs the side reads the neighbouring row, where its coverage is 0. Only reading outside the
      // picture's memory has to be avoided.
      let start = (patch.y - y) * width + patch.x - x
      let first = start + patch.tiles.trailingZeroBitCount * Tile.side
      let end = start + (patch.rows - 1) * width + (Tile.perRun - patch.tiles.leadingZeroBitCount) * Tile.side
      return first >= 0 && end <= width * height
        ? Plane(rows: UnsafeMutablePointer(mutating: pixels + start), pitch: 4 * width) : nil
    case .gradient, .texture, .blocks:
      return nil
    }
  }

  /// Writes a patch's colours, for a fill that has no plane for it.
  @inline(__always) func compute(_ patch: Patch, into output: Destination, kernels: KernelTable) {
    switch self {
    case .gradient(let field):
      kernels.shade(field, output, patch)
    case .texture(let texture):
      kernels.sample(texture, output, patch)
    case .blocks(let texture):
      Self.copyNearest(of: texture, patch, into: output)
    case .pixels(let pixels, let x, let y, let width, let height):
      Self.copyRows(of: pixels, width: width, height: height, left: patch.x - x, top: patch.y - y, patch, into: output)
    case .pattern:
      preconditionFailure("a pattern always has a plane")
    }
  }

  /// Gives each pixel the texel that its centre lies in.
  private static func copyNearest(of texture: Texture, _ patch: Patch, into output: Destination) {
    /// Positions count from the centre of the first texel, with 16 fraction bits.
    @inline(__always) func texel(_ ramp: Ramp, x: Int, y: Int, count: Int) -> Int {
      max(0, min((ramp.value(x: x, y: y, limit: 3 << 29) + 0x8000) >> 16, count - 1))
    }
    patch.tiles.forEachTile { tile in
      for row in 0..<patch.rows {
        for column in 0..<Tile.side {
          let (x, y) = (patch.x + tile * Tile.side + column, patch.y + row)
          let line = texel(texture.v, x: x, y: y, count: texture.height)
          let pixel = texture.pixels[line * texture.width + texel(texture.u, x: x, y: y, count: texture.width)]
          output[tile][tile, row].storeBytes(of: pixel, toByteOffset: 4 * column, as: UInt32.self)
        }
      }
    }
  }

  /// Copies the part of each tile that is inside the picture, and leaves the rest as it is.
  private static func copyRows(
    of pixels: UnsafePointer<UInt32>, width: Int, height: Int, left: Int, top: Int, _ patch: Patch,
    into output: Destination
  ) {
    patch.tiles.forEachTile { tile in
      let left = left + tile * Tile.side
      let first = max(0, left)
      let end = min(width, left + Tile.side)
      guard first < end else { return }
      for row in 0..<patch.rows where top + row >= 0 && top + row < height {
        (output[tile][tile, row] + 4 * (first - left)).copyMemory(
          from: pixels + (top + row) * width + first, byteCount: 4 * (end - first))
      }
    }
  }
}
