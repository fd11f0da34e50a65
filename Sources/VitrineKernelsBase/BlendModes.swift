// The blend modes, on premultiplied pixels. With source s and backdrop b, whose alphas are sa and ba, a channel becomes
// (s·(255 − ba) + b·(255 − sa) + overlap) / 255. The overlap is sa·ba times the mode's function of the straight colours.
// For most modes the alphas cancel out of it, and it fits 16 bits. The others divide, and are several times slower.

import VitrineKernels

func blendColors(_ formula: BlendFormula, _ source: Plane, _ backdrop: Plane, _ output: Plane, _ patch: Patch) {
  @inline(__always) func blend(_ formula: BlendFormula) {
    patch.tiles.forEachTile { tile in
      repeating(patch.rows) { row in
        let top = Lanes(loading: source[tile, row])
        let bottom = Lanes(loading: backdrop[tile, row])
        (top.isAllZero ? bottom : blended(top, bottom, formula)).store(to: output[tile, row])
      }
    }
  }
  // The commonest modes get loops of their own, which work out nothing that only the others need.
  switch formula {
  case .multiply: blend(.multiply)
  case .screen: blend(.screen)
  case .plusLighter: blend(.plusLighter)
  default: blend(formula)
  }
}

@inline(__always) private func blended(_ source: Lanes, _ backdrop: Lanes, _ formula: BlendFormula) -> Lanes {
  let sa = source.alphas
  let ba = backdrop.alphas
  let top = Channels(source)
  let bottom = Channels(backdrop)
  // A channel above its alpha would overflow, and a program's own picture may have one.
  let s = Channels(blueRed: top.blueRed.min(sa), greenAlpha: top.greenAlpha.min(sa))
  let b = Channels(blueRed: bottom.blueRed.min(ba), greenAlpha: bottom.greenAlpha.min(ba))
  @inline(__always) func each(_ overlap: (_ s: Halves, _ b: Halves) -> Halves) -> Channels {
    Channels(blueRed: overlap(s.blueRed, b.blueRed), greenAlpha: overlap(s.greenAlpha, b.greenAlpha))
  }
  /// The part of 2s up to sa multiplies the backdrop, and the part above screens it.
  @inline(__always) func hardLight(_ s: Halves, _ sa: Halves, _ b: Halves, _ ba: Halves) -> Halves {
    b * (s + s).min(sa) + (s + s).less(sa) * (ba - b)
  }

  let overlap: Channels
  switch formula {
  case .plusLighter:
    return Channels(
      blueRed: (top.blueRed + bottom.blueRed).min(Halves(255)),
      greenAlpha: (top.greenAlpha + bottom.greenAlpha).min(Halves(255))
    ).pixels
  case .multiply: overlap = each { $0 * $1 }
  case .screen:
    // Here the alphas cancel out altogether.
    return each { $0 + $1 - ($0 * $1).dividedBy255 }.pixels
  case .overlay: overlap = each { hardLight($1, ba, $0, sa) }
  case .hardLight: overlap = each { hardLight($0, sa, $1, ba) }
  case .darken: overlap = each { ($0 * ba).min($1 * sa) }
  case .lighten: overlap = each { ($0 * ba).less($1 * sa) + $1 * sa }
  case .difference: overlap = each { ($0 * ba).less($1 * sa) + ($1 * sa).less($0 * ba) }
  case .exclusion: overlap = each { $0 * (ba - $1) + $1 * (sa - $0) }
  case .colorDodge, .colorBurn, .softLight, .hue, .saturation, .color, .luminosity:
    overlap = dividingOverlap(s.pixels, b.pixels, formula)
  }
  // Whatever the mode, alpha's overlap is sa·ba.
  let greenAlpha = (overlap.greenAlpha.lanes & Lanes(0xFFFF)) | ((sa * ba).lanes << 16)
  @inline(__always) func total(_ s: Halves, _ b: Halves, _ overlap: Halves) -> Halves {
    (s * (Halves(255) - ba) + b * (Halves(255) - sa) + overlap).dividedBy255
  }
  return Channels(
    blueRed: total(s.blueRed, bottom.blueRed, overlap.blueRed),
    greenAlpha: total(s.greenAlpha, bottom.greenAlpha, greenAlpha.halves)
  ).pixels
}

/// Three channels of a row of pixels, in a unit of the user's.
private struct Colors {
  var red, green, blue: Lanes

  @inline(__always) func map(_ change: (Lanes) -> Lanes) -> Colors {
    Colors(red: change(red), green: change(green), blue: change(blue))
  }
  @inline(__always) var lowest: Lanes { red.min(green).min(blue) }
  @inline(__always) var highest: Lanes { red.max(green).max(blue) }
  /// This is 0.3 red + 0.59 green + 0.11 blue.
  @inline(__always) var luminosity: Lanes {
    (red * Lanes(1229) + green * Lanes(2417) + blue * Lanes(450) + Lanes(2048)) >> 12
  }
}

extension Lanes {
  @inline(__always) fileprivate var colors: Colors {
    Colors(red: channel(at: 16), green: channel(at: 8), blue: channel(at: 0))
  }
}

@inline(never) private func dividingOverlap(_ source: Lanes, _ backdrop: Lanes, _ formula: BlendFormula) -> Channels {
  let sa = source.channel(at: 24)
  let ba = backdrop.channel(at: 24)
  let whole = sa * ba
  let s = source.colors
  let b = backdrop.colors
  var overlap: Colors
  switch formula {
  case .hue, .saturation, .color, .luminosity:
    // These multiply each colour by the other's alpha, which puts both in the overlap's unit.
    let top = s.map { $0 * ba }
    let bottom = b.map { $0 * sa }
    switch formula {
    case .hue: overlap = saturated(s, like: bottom)
    case .saturation: overlap = saturated(b, like: top)
    case .color: overlap = top
    default: overlap = bottom
    }
    if case .luminosity = formula {
      light(&overlap, to: top.luminosity, whole: whole)
    } else {
      light(&overlap, to: bottom.luminosity, whole: whole)
    }
  default:
    overlap = Colors(
      red: channelOverlap(s.red, sa, b.red, ba, formula), green: channelOverlap(s.green, sa, b.green, ba, formula),
      blue: channelOverlap(s.blue, sa, b.blue, ba, formula))
  }
  overlap = overlap.map { $0.max(Lanes(0)).min(whole) }
  return Channels(blueRed: (overlap.blue | (overlap.red << 16)).halves, greenAlpha: overlap.green.halves)
}

/// One channel's overlap for dodge, burn or soft light. It may lie outside 0...sa·ba.
@inline(never) private func channelOverlap(_ s: Lanes, _ sa: Lanes, _ b: Lanes, _ ba: Lanes, _ formula: BlendFormula)
  -> Lanes
{
  switch formula {
  case .colorDodge:
    return b.whereBelow(Lanes(1), Lanes(0), quotient(b * sa * sa, sa - s, bits: 16))
  case .colorBurn:
    return sa * ba - b.whereBelow(ba, quotient((ba - b) * sa * sa, s, bits: 16), Lanes(0))
  default:
    // The backdrop's straight colour, and how far a full light or shade would move it, have 12 fraction bits.
    let level = quotient(b << 12, ba, bits: 13).min(Lanes(4096))
    let cubic = ((((((level << 4) - Lanes(12 << 12)) * level) >> 12) + Lanes(4 << 12)) * level) >> 12
    let lightening = level.whereBelow(Lanes(1025), cubic, squareRoot(level << 12)) - level
    let darkening = (level * (Lanes(4096) - level)) >> 12
    let strength = s + s - sa
    return b * sa + ((strength * ba * strength.whereBelow(Lanes(0), darkening, lightening)) >> 12)
  }
}

/// The W3C's SetSat: the hue of 8-bit `colors`, stretched from 0 to the saturation of `model`.
@inline(__always) private func saturated(_ colors: Colors, like model: Colors) -> Colors {
  let lowest = colors.lowest
  let factor = quotient((model.highest - model.lowest) << 8, colors.highest - lowest, bits: 24)
  return colors.map { (($0 - lowest) * factor + Lanes(128)) >> 8 }
}

/// The W3C's SetLum and ClipColor, for colours that run from 0 to `whole`.
@inline(__always) private func light(_ colors: inout Colors, to luminosity: Lanes, whole: Lanes) {
  let own = colors.luminosity
  let offsets = colors.map { $0 - own }
  // The offsets shrink by whichever end leaves them less room. The factor has 14 fraction bits.
  let below = quotient(luminosity << 14, Lanes(0) - offsets.lowest, bits: 15)
  let above = quotient((whole - luminosity) << 14, offsets.highest, bits: 15)
  let factor = below.min(above).min(Lanes(1 << 14))
  colors = offsets.map { luminosity + (($0 * factor + Lanes(1 << 13)) >> 14) }
}

/// Long division of numbers that are not negative. A quotient too large for `bits`, or a divisor of 0, gives all ones.
@inline(never) private func quotient(_ dividend: Lanes, _ divisor: Lanes, bits: Int) -> Lanes {
  var rest = dividend
  var result = Lanes(0)
  repeating(bits) { step in
    let bit = (bits &- 1 &- step) & 31
    let fits = (rest >> bit).whereBelow(divisor, Lanes(0), Lanes(-1))
    rest = rest - ((divisor << bit) & fits)
    result = result + result - fits
  }
  return result
}

/// The root, rounded down, of numbers up to 2²⁴.
@inline(__always) private func squareRoot(_ value: Lanes) -> Lanes {
  var root = Lanes(0)
  var bit = 1 << 12
  while bit > 0 {
    let tried = root + Lanes(bit)
    root = value.whereBelow(tried * tried, root, tried)
    bit &>>= 1
  }
  return root
}
