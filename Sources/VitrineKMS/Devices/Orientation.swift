import VitrineModel

/// How a picture must be laid on a panel to read correctly: first turned, and then perhaps flipped top to bottom.
/// Those two steps can make any mirror image.
struct Orientation {
  private(set) var rotation: Rotation
  private(set) var isFlipped = false

  /// The turn is the one `requested`, else the one that the kernel gives its console.
  init(connector: String, requested: Rotation?, panelOrientation: UInt64?, kernelCommandLine: String) {
    let words = kernelCommandLine.split(whereSeparator: { $0.isWhitespace }).prefix { $0 != "--" }
    // The last setting for the connector holds as a whole, and only without one the last that names none.
    let settings = words.compactMap { $0.after("video=") }
    let own = settings.compactMap { $0.after(connector + ":") }.last
    let video = own ?? settings.last { setting in !setting.contains { $0 == ":" } } ?? ""
    let consoleTurns = words.compactMap { $0.after("fbcon=")?.option("rotate:") }.last.flatMap { Int($0) }

    rotation =
      requested ?? Self.turn(video: video, panelOrientation: panelOrientation)
      ?? consoleTurns.flatMap { 0..<4 ~= $0 ? Rotation(rawValue: 90 * $0) : nil } ?? .upright

    // DRM mirrors before it turns. A mirror from left to right is a half turn and a flip, and a flip that moves from
    // before a turn to after it reverses that turn.
    let mirrorsColumns = video.option("reflect_x") != nil
    let mirrorsRows = video.option("reflect_y") != nil
    isFlipped = mirrorsColumns != mirrorsRows
    let degrees = rotation.rawValue + (mirrorsColumns ? 180 : 0)
    rotation = Rotation(rawValue: (isFlipped ? 720 - degrees : degrees) % 360) ?? rotation
  }

  /// The panel's orientation plus the `rotate=` of a `video=` setting; nil if neither asks for anything.
  private static func turn(video: Substring, panelOrientation: UInt64?) -> Rotation? {
    // Framebuffer devices and older kernels do not turn this option into a property.
    let named = video.option("panel_orientation=")
    let panel =
      panelOrientation.flatMap { Rotation(panelOrientation: $0) }
      ?? Rotation.panelOrientations.first { $0.name[...] == named }?.rotation
    let extra = video.option("rotate=").flatMap { Int($0) }.flatMap { Rotation(rawValue: $0) }
    guard panel != nil || extra != nil else { return nil }
    // DRM counts `rotate=` counter-clockwise.
    return Rotation(rawValue: ((panel?.rawValue ?? 0) + 360 - (extra?.rawValue ?? 0)) % 360)
  }
}

extension Rotation {
  /// The panel orientations in the order of the kernel's values, with the clockwise turn that makes up for each.
  ///
  /// `normal` asks for nothing, since drivers also report it when they do not know.
  fileprivate static var panelOrientations: [(name: String, rotation: Rotation?)] {
    [("normal", nil), ("upside_down", .half), ("left_side_up", .threeQuarters), ("right_side_up", .quarter)]
  }

  init?(panelOrientation value: UInt64) {
    guard value < Self.panelOrientations.count, let rotation = Self.panelOrientations[Int(value)].rotation else {
      return nil
    }
    self = rotation
  }
}

extension Substring {
  fileprivate func after(_ prefix: String) -> Substring? { starts(with: prefix) ? dropFirst(prefix.count) : nil }

  /// The value of the last of these comma-separated options that starts with `prefix`.
  fileprivate func option(_ prefix: String) -> Substring? { split(separator: ",").compactMap { $0.after(prefix) }.last }
}
