import VitrineModel
import VitrineWidgets

/// A scene's layers and their settings, checked and ready to be made for any screen.
struct Blueprint {
  /// How a layer belongs to its parent.
  enum Role {
    case sublayer, mask
    /// One of an `ActivityRings`.
    case ring
    /// Part of what a `CircularLoader` reveals.
    case content
  }

  struct Entry {
    let type: LayerType
    /// The index of an earlier entry; nil for the root.
    let parent: Int?
    let role: Role
    /// Whether it starts with `Placement()`.
    let isPlaced: Bool
    /// Whether that placement has an aspect ratio of 1.
    let isSquare: Bool
  }

  var layers: [Entry] = []
  var settings: [Setting] = []

  /// The layers, linked but with none of their settings. The first is the root.
  func makeLayers() -> [Layer] {
    var made: [Layer] = []
    made.reserveCapacity(layers.count)
    for entry in layers {
      let layer = entry.type.entry.make()
      if let parent = entry.parent { Self.link(layer, to: made[parent], as: entry.role) }
      // A bar would otherwise swell to take a share of a column.
      let isThin = layer is ProgressBar && layer.superlayer is StackLayer
      if entry.isPlaced { layer.placement = Placement(height: isThin ? 8 : nil, aspectRatio: entry.isSquare ? 1 : nil) }
      made.append(layer)
    }
    return made
  }

  /// Refuses the `instanceCount`s that values have given, if they make more layers than a file may have.
  func checkReplication() throws(Problem) {
    var counts: [Int: Setting] = [:]
    for setting in settings where setting.key.name == "instanceCount" { counts[setting.layer] = setting }
    var (copies, total) = ([1], 0)
    for entry in layers.dropFirst() {
      let parent = entry.parent ?? 0
      let count = entry.role == .sublayer ? counts[parent] : nil
      copies.append(copies[parent] * (count?.instanceCount ?? 1))
      total += copies[copies.count - 1]
      // A stage adds two layers that do not count.
      guard total <= Limits.layers + 2 else { throw Problem(file: "", Self.tooManyLayers) }
    }
  }

  static var tooManyLayers: String { "with aliases and replication, the layers are over the limit of 100,000" }

  private static func link(_ layer: Layer, to parent: Layer, as role: Role) {
    switch role {
    case .sublayer: parent.addSublayer(layer)
    case .mask: parent.mask = layer
    case .content: (parent as? CircularLoader)?.content.addSublayer(layer)
    case .ring:
      guard let nest = parent as? ActivityRings, let ring = layer as? ProgressRing else { return }
      ring.takePaletteColors(at: nest.rings.count)
      nest.rings.append(ring)
    }
  }
}
