import CLCMS

/// Converts rows of a picture to sRGB with Little CMS, which is loaded only for this.
final class ColorConverter {
  /// What a row holds. Alpha is straight, and passes through.
  enum Samples {
    /// `0xAARRGGBB`.
    case rgb
    /// The same, with three equal channels.
    case grey
    /// Red, green, blue and alpha in 16 bits each, high byte first.
    case deepRGB
    case deepGrey
    /// `0xKKYYMMCC`, with 0 for full ink.
    case invertedCMYK
  }

  private let lcms: LibLCMS
  private let transform: cmsHTRANSFORM
  private let samples: Samples
  /// With a grey profile, the colour of each level.
  private var greys: [UInt32] = []

  /// Nil if there is nothing to convert, or if the profile is damaged or for another kind of samples.
  init?(from space: ColorSpace?, samples: Samples, in file: PictureFile) throws(AssetError) {
    guard let space else { return nil }
    var isGreyProfile = false
    if case .profile(let profile) = space {
      isGreyProfile = profile.isGrey && (samples == .grey || samples == .deepGrey)
      guard isGreyProfile || (samples == .invertedCMYK ? profile.isCMYK : profile.isRGB) else { return nil }
    }
    let lcms: LibLCMS = try file.library(LibLCMS_names(), for: "A colour profile")
    guard let source = Self.open(space, with: lcms) else { return nil }
    defer { _ = lcms.cmsCloseProfile(source) }
    guard let sRGB = lcms.cmsCreate_sRGBProfile() else { return nil }
    defer { _ = lcms.cmsCloseProfile(sRGB) }

    // The library's shortcuts lose the dark tones of linear light, which is what 16 bits often hold.
    let exact = UInt32(cmsFLAGS_NOOPTIMIZE)
    let (format, flags) =
      switch samples {
      case _ where isGreyProfile: (LCMS_GRAY_16, exact)
      case .rgb, .grey: (LCMS_BGRA_8, 0)
      case .deepRGB, .deepGrey: (LCMS_RGBA_16_SWAPPED, exact)
      case .invertedCMYK: (LCMS_CMYK_8_INVERTED, 0)
      }
    guard let transform = lcms.cmsCreateTransform(source, format, sRGB, LCMS_BGRA_8, UInt32(INTENT_PERCEPTUAL), flags)
    else { return nil }
    self.lcms = lcms
    self.transform = transform
    self.samples = samples
    guard isGreyProfile else { return }
    let levels = Array(stride(from: 0, through: UInt16.max, by: samples == .grey ? 257 : 1))
    greys = levels.map { _ in 0 }
    lcms.cmsDoTransform(transform, levels, &greys, UInt32(levels.count))
  }

  deinit { lcms.cmsDeleteTransform(transform) }

  /// Converts samples of 8 bits.
  func convert(_ row: PixelRow) {
    guard greys.isEmpty else {
      for x in row.indices { row[x] = row[x] & 0xFF00_0000 | greys[Int(row[x] & 255)] }
      return
    }
    // This leaves the fourth byte as it is.
    lcms.cmsDoTransform(transform, row.baseAddress, row.baseAddress, UInt32(row.count))
    if samples == .invertedCMYK { for x in row.indices { row[x] |= 0xFF00_0000 } }
  }

  /// Converts samples of 16 bits.
  func convert(_ deep: UnsafeRawPointer, into row: PixelRow) {
    func sample(_ channel: Int, of x: Int) -> UInt32 {
      UInt32(deep.loadUnaligned(fromByteOffset: 8 * x + 2 * channel, as: UInt16.self).bigEndian)
    }
    if greys.isEmpty { lcms.cmsDoTransform(transform, deep, row.baseAddress, UInt32(row.count)) }
    for x in row.indices {
      let color = greys.isEmpty ? row[x] & 0xFF_FFFF : greys[Int(sample(0, of: x))]
      row[x] = ((sample(3, of: x) + 128) / 257) << 24 | color
    }
  }

  private static func open(_ space: ColorSpace, with lcms: LibLCMS) -> cmsHPROFILE? {
    switch space {
    case .profile(let profile):
      return lcms.cmsOpenProfileFromMem(profile.bytes, UInt32(profile.bytes.count))
    case .rgb(let primaries, let power):
      let points = (0..<4).map {
        cmsCIExyY(x: primaries.coordinates[2 * $0], y: primaries.coordinates[2 * $0 + 1], Y: 1)
      }
      let parameters = power.map { [$0] } ?? [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045]
      guard let curve = lcms.cmsBuildParametricToneCurve(nil, power == nil ? 4 : 1, parameters) else { return nil }
      defer { lcms.cmsFreeToneCurve(curve) }
      let colors = cmsCIExyYTRIPLE(Red: points[1], Green: points[2], Blue: points[3])
      return lcms.cmsCreateRGBProfile(points, [colors], [curve, curve, curve])
    }
  }
}
