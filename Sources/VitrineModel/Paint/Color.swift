/// An sRGB colour with straight (not premultiplied) alpha. Components run from 0 to 1, and are clamped when drawn.
public struct Color: Hashable, Sendable {
  /// The components, from 0 to 1. An alpha of 1 is opaque.
  public var red, green, blue, alpha: Double

  /// Makes a colour from components between 0 and 1.
  @inlinable public init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
    self.red = red
    self.green = green
    self.blue = blue
    self.alpha = alpha
  }

  /// A grey.
  @inlinable public init(white: Double, alpha: Double = 1) {
    self.init(red: white, green: white, blue: white, alpha: alpha)
  }

  /// A colour written as `0xRRGGBB`.
  @inlinable public init(hex: UInt32, alpha: Double = 1) {
    self.init(
      red: Double((hex >> 16) & 255) / 255, green: Double((hex >> 8) & 255) / 255, blue: Double(hex & 255) / 255,
      alpha: alpha)
  }

  /// Opaque black.
  @inlinable public static var black: Color { Color(white: 0) }
  /// Opaque white.
  @inlinable public static var white: Color { Color(white: 1) }
  /// Black with an alpha of 0.
  @inlinable public static var clear: Color { Color(white: 0, alpha: 0) }

  /// The same colour with another alpha.
  @inlinable public func withAlphaComponent(_ alpha: Double) -> Color {
    Color(red: red, green: green, blue: blue, alpha: alpha)
  }

  /// The share of full light that an sRGB component stands for.
  public static func linearLight(ofSRGB component: Double) -> Double {
    component <= 0.04045 ? component / 12.92 : ((component + 0.055) / 1.055).raised(to: 2.4)
  }

  /// The sRGB component that stands for a share of full light.
  public static func sRGB(ofLinearLight light: Double) -> Double {
    light <= 0.003_130_8 ? light * 12.92 : light >= 1 ? 1 : 1.055 * light.raised(to: 1 / 2.4) - 0.055
  }

  /// The product of each pair of components.
  @inlinable package func multiplied(by tint: Color) -> Color {
    Color(red: red * tint.red, green: green * tint.green, blue: blue * tint.blue, alpha: alpha * tint.alpha)
  }
}
