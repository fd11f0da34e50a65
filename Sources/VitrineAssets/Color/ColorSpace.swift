/// What the numbers in a picture file mean, where that is not sRGB.
enum ColorSpace {
  case profile(ColorProfile)
  /// RGB with these primaries, and this power from a sample to light. With no power, it has sRGB's curve.
  case rgb(Chromaticities, power: Double?)

  /// Nil for a profile that changes nothing, and as in browsers for one that is damaged.
  init?(profile bytes: [UInt8]) {
    guard let profile = ColorProfile(bytes), !profile.isSRGB else { return nil }
    self = .profile(profile)
  }
}

/// The CIE x and y of white, red, green and blue.
struct Chromaticities {
  /// There are eight.
  let coordinates: [Double]

  static var sRGB: Self { Self(coordinates: [0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06]) }

  /// The primaries that have a number in ITU-T H.273, as far as pictures use them.
  static func numbered(_ number: UInt8) -> Self? {
    let d65 = [0.3127, 0.3290]
    let p3 = [0.680, 0.320, 0.265, 0.690, 0.150, 0.060]
    return switch number {
    case 1: sRGB
    case 5: Self(coordinates: d65 + [0.64, 0.33, 0.29, 0.60, 0.15, 0.06])
    case 6, 7: Self(coordinates: d65 + [0.630, 0.340, 0.310, 0.595, 0.155, 0.070])
    case 9: Self(coordinates: d65 + [0.708, 0.292, 0.170, 0.797, 0.131, 0.046])
    case 11: Self(coordinates: [0.314, 0.351] + p3)
    case 12: Self(coordinates: d65 + p3)
    default: nil
    }
  }

  /// Programs round sRGB's numbers in many ways.
  var areSRGB: Bool { zip(coordinates, Self.sRGB.coordinates).allSatisfy { abs($0 - $1) < 0.002 } }

  /// Some programs write zeroes.
  var arePossible: Bool { coordinates.allSatisfy { $0 >= 0 && $0 <= 1 } && coordinates[1] > 0 }
}
