import VitrineModel

/// Colours that suit rings: six hues, each light and dark.
public enum RingPalette {
  public static var lightRed: Color { Color(hex: 0xE74C3C) }
  public static var darkRed: Color { Color(hex: 0xC0392B) }
  public static var lightGreen: Color { Color(hex: 0x2ECC71) }
  public static var darkGreen: Color { Color(hex: 0x27AE60) }
  public static var lightPurple: Color { Color(hex: 0x9B59B6) }
  public static var darkPurple: Color { Color(hex: 0x8E44AD) }
  public static var lightBlue: Color { Color(hex: 0x3498DB) }
  public static var darkBlue: Color { Color(hex: 0x2980B9) }
  public static var lightYellow: Color { Color(hex: 0xF1C40F) }
  public static var darkYellow: Color { Color(hex: 0xF39C12) }
  public static var lightOrange: Color { Color(hex: 0xE67E22) }
  public static var darkOrange: Color { Color(hex: 0xD35400) }

  /// Each hue from dark to light: red, green, blue, yellow, purple and orange.
  public static var gradients: [Gradient] {
    [
      [darkRed, lightRed], [darkGreen, lightGreen], [darkBlue, lightBlue], [darkYellow, lightYellow],
      [darkPurple, lightPurple], [darkOrange, lightOrange],
    ].map { Gradient(colors: $0) }
  }
}
