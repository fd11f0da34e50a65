/// How far the picture is turned clockwise on its way to the framebuffer. Raw values are degrees.
public enum Rotation: Int, CaseIterable, Sendable {
  case upright = 0
  case quarter = 90
  case half = 180
  case threeQuarters = 270

  /// Whether the picture's width is the framebuffer's height.
  public var swapsAxes: Bool { self == .quarter || self == .threeQuarters }
}
