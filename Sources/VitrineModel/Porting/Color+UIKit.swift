/// UIKit's fixed colours. Some differ from the CSS colours of the same names, which scene files use.
extension Color {
  public static var red: Color { Color(red: 1, green: 0, blue: 0) }
  public static var green: Color { Color(red: 0, green: 1, blue: 0) }
  public static var blue: Color { Color(red: 0, green: 0, blue: 1) }
  public static var cyan: Color { Color(red: 0, green: 1, blue: 1) }
  public static var magenta: Color { Color(red: 1, green: 0, blue: 1) }
  public static var yellow: Color { Color(red: 1, green: 1, blue: 0) }
  public static var orange: Color { Color(red: 1, green: 0.5, blue: 0) }
  public static var purple: Color { Color(red: 0.5, green: 0, blue: 0.5) }
  public static var brown: Color { Color(red: 0.6, green: 0.4, blue: 0.2) }
  public static var darkGray: Color { Color(white: 1 / 3) }
  public static var gray: Color { Color(white: 0.5) }
  public static var lightGray: Color { Color(white: 2 / 3) }
}

/// The system colours of iOS 15 to 18, as they are in the light appearance.
extension Color {
  public static var systemRed: Color { Color(hex: 0xFF3B30) }
  public static var systemOrange: Color { Color(hex: 0xFF9500) }
  public static var systemYellow: Color { Color(hex: 0xFFCC00) }
  public static var systemGreen: Color { Color(hex: 0x34C759) }
  public static var systemMint: Color { Color(hex: 0x00C7BE) }
  public static var systemTeal: Color { Color(hex: 0x30B0C7) }
  public static var systemCyan: Color { Color(hex: 0x32ADE6) }
  public static var systemBlue: Color { Color(hex: 0x007AFF) }
  public static var systemIndigo: Color { Color(hex: 0x5856D6) }
  public static var systemPurple: Color { Color(hex: 0xAF52DE) }
  public static var systemPink: Color { Color(hex: 0xFF2D55) }
  public static var systemBrown: Color { Color(hex: 0xA2845E) }
  public static var systemGray: Color { Color(hex: 0x8E8E93) }
  public static var systemGray2: Color { Color(hex: 0xAEAEB2) }
  public static var systemGray3: Color { Color(hex: 0xC7C7CC) }
  public static var systemGray4: Color { Color(hex: 0xD1D1D6) }
  public static var systemGray5: Color { Color(hex: 0xE5E5EA) }
  public static var systemGray6: Color { Color(hex: 0xF2F2F7) }
}
