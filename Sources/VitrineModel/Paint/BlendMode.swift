/// How a layer's colours combine with those behind it. The formulas are those of W3C Compositing and Blending.
public enum BlendMode: UInt8, CaseIterable, Sendable {
  /// The layer covers what lies behind.
  case normal
  case multiply, screen, overlay, darken, lighten, colorDodge, colorBurn, hardLight, softLight, difference, exclusion
  case hue, saturation, color, luminosity
  /// Premultiplied colours and alphas are added.
  case plusLighter
}

/// Which of a mask's pixels let the masked layer through.
public enum MaskMode: UInt8, CaseIterable, Sendable {
  /// The layer shows where the mask is opaque.
  case alpha
  /// The layer shows where the mask is clear, which includes everywhere outside it.
  case invertedAlpha
  /// The layer shows where the mask is opaque and bright: by 0.2125 red + 0.7154 green + 0.0721 blue, times alpha.
  case luminance
  /// The layer shows where the mask is clear or dark.
  case invertedLuminance

  package var isInverted: Bool { self == .invertedAlpha || self == .invertedLuminance }
  package var usesLuminance: Bool { self == .luminance || self == .invertedLuminance }
}
