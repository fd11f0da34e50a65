// Takes pixels apart into bytes and puts them together again, and changes their colours, for masks and filters.

import VitrineKernels

func extract(_ component: Component, _ isInverted: Bool, _ source: Plane, _ output: CoveragePlane, _ patch: Patch) {
  let flip = Lanes(isInverted ? 255 : 0)
  @inline(__always) func each(_ value: (Lanes) -> Lanes) {
    patch.tiles.forEachTile { tile in
      let start = output.start(ofTile: tile)
      repeating(patch.rows) { row in
        (value(Lanes(loading: source[tile, row])) ^ flip).lowBytes.store(to: start + row &* output.rowStep)
      }
    }
  }
  let shift = component.shift & 31
  guard case .luminance = component else { return each { $0.channel(at: shift) } }
  each { pixels in
    let channels = Channels(pixels)
    // Blue and green add up in the lower half of each lane, and red is in the upper.
    let parts = (channels.blueRed * Lanes(54 << 16 | 19).halves + channels.greenAlpha * Lanes(183).halves).lanes
    return (parts + parts.unsignedShiftRight(16) + Lanes(128)).channel(at: 8)
  }
}

func insert(_ channel: Component, _ source: CoveragePlane, _ pixels: Plane, _ patch: Patch) {
  let shift = channel.shift & 31
  let others = Lanes(~(255 &<< shift))
  patch.tiles.forEachTile { tile in
    let start = source.start(ofTile: tile)
    repeating(patch.rows) { row in
      let bytes = Lanes(Bytes(loading: start + row &* source.rowStep))
      ((Lanes(loading: pixels[tile, row]) & others) | (bytes << shift)).store(to: pixels[tile, row])
    }
  }
}

func shadeInside(_ color: UInt32, _ light: CoveragePlane, _ pixels: Plane, _ patch: Patch) {
  let opaque = Channels(Lanes(bits: color | 0xFF00_0000))
  let strength = Halves(Int(truncatingIfNeeded: color &>> 24))
  patch.tiles.forEachTile { tile in
    let start = light.start(ofTile: tile)
    repeating(patch.rows) { row in
      let old = Lanes(loading: pixels[tile, row])
      let shade = ((Halves(255) - Lanes(Bytes(loading: start + row &* light.rowStep)).doubled) * strength).dividedBy255
      Channels(old).interpolated(to: opaque.scaled(by: old.alphas), weight: shade + (shade >> 7))
        .pixels.store(to: pixels[tile, row])
    }
  }
}

func recolor(_ job: Recoloring, _ pixels: Plane, _ patch: Patch) {
  // Artwork is mostly flat or clear, so a row is often the same as the last.
  var input = Lanes(0)
  var output = Lanes(0)
  patch.tiles.forEachTile { tile in
    repeating(patch.rows) { row in
      let next = Lanes(loading: pixels[tile, row])
      if !(next ^ input).isAllZero {
        input = next
        output = recolored(next, job)
      }
      output.store(to: pixels[tile, row])
    }
  }
}

@inline(__always) private func recolored(_ pixels: Lanes, _ job: Recoloring) -> Lanes {
  let alpha = pixels.channel(at: 24)
  let reciprocal = alpha.smallest == 255 ? Lanes(1 << 15) : alpha.lookedUp(in: job.reciprocals)
  @inline(__always) func straight(_ shift: Int) -> Lanes {
    (pixels.channel(at: shift).min(alpha) * reciprocal + Lanes(1 << 14)) >> 15
  }
  let red = straight(16)
  let green = straight(8)
  let blue = straight(0)
  var result = Lanes(0)
  switch job.rule {
  case .matrix:
    var row = job.numbers
    repeating(4) { _ in
      @inline(__always) func number(_ index: Int) -> Lanes { Lanes(repeatingValueAt: row + index) }
      let sum = red * number(0) + green * number(1) + blue * number(2) + alpha * number(3) + number(4)
      result = (result << 8) | ((sum + Lanes(2048)) >> 12).clamped(0, 255)
      row += 5
    }
  case .tables:
    let inputs = (red << 24) | (green << 16) | (blue << 8) | alpha
    repeating(4) { result = (result << 8) | inputs.channel(at: 24 &- 8 &* $0).lookedUp(in: job.numbers + 256 &* $0) }
  }
  // The result is 0xRRGGBBAA.
  let newAlpha = alpha.whereBelow(Lanes(1), Lanes(0), result & Lanes(255))
  return Channels(result.unsignedShiftRight(8) | Lanes(bits: 0xFF00_0000 as UInt32)).scaled(by: newAlpha.doubled).pixels
}
