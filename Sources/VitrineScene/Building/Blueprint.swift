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
      if entry.isPlaced { layer.placement = Placement() }
      made.append(layer)
    }
    return made
  }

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
