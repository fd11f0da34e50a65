import VitrineDisplay
import VitrineModel

extension Rotation {
  /// The panel orientations in the order of the kernel's values, with the clockwise turn that makes up for each.
  ///
  /// `normal` asks for nothing, since drivers also report it when they do not know.
  private static var panelOrientations: [(name: String, rotation: Rotation?)] {
    [("normal", nil), ("upside_down", .half), ("left_side_up", .threeQuarters), ("right_side_up", .quarter)]
  }

  init?(panelOrientation value: UInt64) {
    guard value < Self.panelOrientations.count, let rotation = Self.panelOrientations[Int(value)].rotation else {
      return nil
    }
    self = rotation
  }

  /// The panel's orientation plus `video=...,rotate=`, which is how the kernel turns its console; else `fbcon=rotate:`.
  init?(kernelCommandLine: String, connector: String, panelOrientation: UInt64?) {
    let words = kernelCommandLine.split(whereSeparator: { $0.isWhitespace }).prefix { $0 != "--" }
    // The last setting for the connector holds as a whole, and only without one the last that names none.
    let settings = words.compactMap { $0.after("video=") }
    let own = settings.compactMap { $0.after(connector + ":") }.last
    let video = own ?? settings.last { setting in !setting.contains { $0 == ":" } }

    // Framebuffer devices and older kernels do not turn this option into a property.
    let named = video?.option("panel_orientation=")
    let panel =
      panelOrientation.flatMap { Rotation(panelOrientation: $0) }
      ?? Self.panelOrientations.first { $0.name[...] == named }?.rotation
    let extra = video?.option("rotate=").flatMap { Int($0) }.flatMap { Rotation(rawValue: $0) }
    let turns = words.compactMap { $0.after("fbcon=")?.option("rotate:") }.last.flatMap { Int($0) }
    // DRM counts counter-clockwise, and the console clockwise.
    if panel != nil || extra != nil {
      self.init(rawValue: ((panel?.rawValue ?? 0) + 360 - (extra?.rawValue ?? 0)) % 360)
    } else if let turns, 0..<4 ~= turns {
      self.init(rawValue: 90 * turns)
    } else {
      return nil
    }
  }
}

extension Substring {
  fileprivate func after(_ prefix: String) -> Substring? { starts(with: prefix) ? dropFirst(prefix.count) : nil }

  /// The value of the last of these comma-separated options that starts with `prefix`.
  fileprivate func option(_ prefix: String) -> Substring? { split(separator: ",").compactMap { $0.after(prefix) }.last }
}
