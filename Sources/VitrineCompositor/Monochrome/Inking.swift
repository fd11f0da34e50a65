// Paints fine elements for a screen of black and white.
//
// An inked pixel is so near to white or to black that it takes no pattern. It also tells later elements that it is
// ink, by an alpha just below 255, and which colour it stood for, in the low bits of its channels. So lines of one
// colour cross without a gap, and a label stays legible on a solid bar.

import VitrineRaster

/// The rule for the pixels of one element.
struct Inking {
  let manner: Manner
  let alpha: UInt32

  private static var inkAlpha: UInt32 { 254 }
  /// A dot of a faint line gives way to any ink.
  private static var dotAlpha: UInt32 { 253 }
  private static var colorBits: UInt32 { 0x070707 }

  // These are differences from the backdrop, in levels of the channel that differs most.
  private static var visibleContrast: UInt32 { 16 }
  private static var solidLineContrast: UInt32 { 40 }
  private static var solidMarkContrast: UInt32 { 96 }
  /// A colour whose channels are closer than this counts as a grey.
  private static var leastSaturation: UInt32 { 48 }

  /// Paints a patch of `job.source` over `job.backdrop`. With coverage, only pixels that have any are painted.
  func paint(_ job: Blend, _ patch: Patch) {
    patch.tiles.forEachTile { tile in
      for row in 0..<patch.rows {
        let coverage = job.coverage.map { $0.start(ofTile: tile) + row * $0.rowStep }
        for x in 0..<Tile.side {
          var pixel = job.backdrop[tile, row].loadUnaligned(fromByteOffset: 4 * x, as: UInt32.self)
          if coverage?.load(fromByteOffset: x, as: UInt8.self) != 0 {
            let source = job.source[tile, row].loadUnaligned(fromByteOffset: 4 * x, as: UInt32.self)
            // Tiles start at even coordinates, so this is the same all over the screen.
            pixel = painting(source, over: pixel, isOnDot: (x + row).isMultiple(of: 2))
          }
          job.output[tile, row].storeBytes(of: pixel, toByteOffset: 4 * x, as: UInt32.self)
        }
      }
    }
  }

  private func painting(_ source: UInt32, over backdrop: UInt32, isOnDot: Bool) -> UInt32 {
    let scaled = source.scaled(by: alpha)
    let blended = scaled &+ backdrop.scaled(by: 255 - scaled >> 24)
    let level = backdrop.brightness
    let isPlain = level < Halftone.darkest || level > Halftone.lightest
    let isOnInk = backdrop >> 24 < 255 && isPlain
    // In a mask or an isolated group there is nothing behind to stand out from.
    guard backdrop >> 24 >= Self.dotAlpha else { return manner == .plate ? backdrop : blended }
    let contrast = blended.distance(to: backdrop)
    let isLight = isPlain ? level < Halftone.darkest : blended.brightness > level
    if manner == .plate {
      return isPlain || contrast < Self.visibleContrast ? backdrop : isLight ? 0xFF00_0000 : 0xFFFF_FFFF
    }
    if manner == .mark && source.saturation < Self.leastSaturation { return blended }

    let color = source >> 5 & Self.colorBits
    func ink(isLight: Bool, isDot: Bool = false) -> UInt32 {
      (isDot ? Self.dotAlpha : Self.inkAlpha) << 24 | (isLight ? 0xF8F8F8 : 0) | color
    }
    if isOnInk {
      guard scaled >> 24 >= Self.solidMarkContrast else { return backdrop }
      let merges = backdrop >> 24 == Self.dotAlpha || backdrop & Self.colorBits == color
      return ink(isLight: isLight != merges)
    }
    if contrast < (manner == .mark ? Self.solidMarkContrast : Self.visibleContrast) { return blended }
    if manner == .line && contrast < Self.solidLineContrast {
      return isOnDot ? ink(isLight: isLight, isDot: true) : backdrop
    }
    return ink(isLight: isLight)
  }
}

extension CoveragePlane {
  /// The same coverage with every pixel in or out, in `scratch`, which may be where it is already.
  func hardened(_ patch: Patch, into scratch: UnsafeMutableRawPointer) -> CoveragePlane {
    // This is a little under half, so that the error of an edge's coverage cannot break a line of one pixel.
    let least: UInt8 = 120
    let hard = CoveragePlane(tiles: scratch)
    patch.tiles.forEachTile { tile in
      for row in 0..<patch.rows {
        let bytes = (start(ofTile: tile) + row * rowStep).loadUnaligned(as: SIMD16<UInt8>.self)
        let cut = SIMD16<UInt8>.zero.replacing(with: 255, where: bytes .>= least)
        (hard.start(ofTile: tile) + row * hard.rowStep).storeBytes(of: cut, as: SIMD16<UInt8>.self)
      }
    }
    return hard
  }
}

/// These take the number as a premultiplied `0xAARRGGBB`.
extension UInt32 {
  /// From 0 to 255, with the weights that the kernel's drivers use.
  @inline(__always) var brightness: UInt32 { (3 &* (self >> 16 & 255) &+ 6 &* (self >> 8 & 255) &+ (self & 255)) / 10 }

  fileprivate var saturation: UInt32 {
    Swift.max(self >> 16 & 255, self >> 8 & 255, self & 255) - Swift.min(self >> 16 & 255, self >> 8 & 255, self & 255)
  }

  fileprivate func distance(to other: UInt32) -> UInt32 {
    func gap(_ shift: UInt32) -> UInt32 { (Int32(self >> shift & 255) - Int32(other >> shift & 255)).magnitude }
    return Swift.max(gap(16), gap(8), gap(0))
  }

  /// Every channel times `factor` / 255, two at a time.
  fileprivate func scaled(by factor: UInt32) -> UInt32 {
    func scaled(_ pair: UInt32) -> UInt32 {
      let product = (pair & 0xFF00FF) &* factor &+ 0x800080
      return (product &+ (product >> 8 & 0xFF00FF)) >> 8 & 0xFF00FF
    }
    return scaled(self >> 8) << 8 | scaled(self)
  }
}
