import VitrineModel

/// Finds the height on the screen at which the prompt's card spoils the scene least.
struct PromptPlacement {
  /// The frames of the scene's words, pictures and widgets, in the root's coordinates.
  private var parts: [Rect] = []

  /// Notes where things are now, so that the card does not move about as the scene changes.
  init(over root: Layer, except prompt: Layer) {
    var layers = root.sublayers
    while let layer = layers.popLast() {
      guard layer !== prompt && !layer.isHidden && layer.opacity > 0 else { continue }
      layers += layer.sublayers
      let hasPicture = layer.contents != nil || layer.contentsLayer != nil
      if hasPicture || layer is ShapeLayer || (layer as? TextLayer)?.string.isEmpty == false {
        parts.append(layer.convert(layer.bounds, to: root))
      }
    }
  }

  /// The card's top. It cuts through as few parts as it can, then hides as little, and then is nearest the middle.
  func top(ofCard size: Size, on screen: Size, gap: Double) -> Double {
    let middle = ((screen.height - size.height) / 2).rounded()
    // The search takes time by the square of the parts, and a scene with more has no room anyway.
    let parts = parts.filter { $0.maxX > (screen.width - size.width) / 2 && $0.minX < (screen.width + size.width) / 2 }
      .prefix(200)
    var best = (cuts: Int.max, hidden: 0.0, distance: 0.0)
    var bestTop = middle
    func consider(_ top: Double) {
      var cost = (cuts: 0, hidden: 0.0, distance: abs(top - middle))
      for part in parts where part.maxY > top - gap / 2 && part.minY < top + size.height + gap / 2 {
        if part.minY >= top && part.maxY <= top + size.height { cost.hidden += part.height } else { cost.cuts += 1 }
      }
      guard cost < best else { return }
      best = cost
      bestTop = top
    }
    consider(middle)
    for part in parts {
      for top in [part.maxY + gap, part.minY - gap - size.height, part.minY - 1, part.maxY + 1 - size.height]
      where top >= gap && top + size.height <= screen.height - gap {
        consider(top.rounded())
      }
    }
    return bestTop
  }
}
