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

  /// From `video=[CONNECTOR:]...,panel_orientation=` or `,rotate=`, else from `fbcon=rotate:`.
  package init?(kernelCommandLine: String, connector: String) {
    var video: Rotation?
    var console: Rotation?
    for word in kernelCommandLine.split(whereSeparator: { $0.isWhitespace }).prefix(while: { $0 != "--" }) {
      for option in word.after("fbcon=")?.split(separator: ",") ?? [] {
        if let turns = option.after("rotate:").flatMap({ Int($0) }), 0..<4 ~= turns {
          console = Rotation(rawValue: 90 * turns)
        }
      }
      guard let setting = word.after("video="),
        let options = setting.contains(where: { $0 == ":" }) ? setting.after(connector + ":") : setting
      else { continue }
      for option in options.split(separator: ",") {
        // DRM counts counter-clockwise, and the console clockwise.
        if let degrees = option.after("rotate=").flatMap({ Int($0) }), 0..<360 ~= degrees {
          video = Rotation(rawValue: (360 - degrees) % 360)
        } else if let name = option.after("panel_orientation=") {
          video = Self.panelOrientations.first { $0.name == name }?.rotation ?? video
        }
      }
    }
    guard let rotation = video ?? console else { return nil }
    self = rotation
  }
}

extension Substring {
  fileprivate func after(_ prefix: String) -> Substring? { starts(with: prefix) ? dropFirst(prefix.count) : nil }
}
