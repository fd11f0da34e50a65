import VitrineModel
import VitrineRaster

/// What to mark over a scene, so that its author can see what it costs.
package struct Overlays: OptionSet, Sendable {
  package let rawValue: UInt8

  package init(rawValue: UInt8) { self.rawValue = rawValue }

  /// What the latest change repainted, in translucent red.
  package static var damage: Overlays { Overlays(rawValue: 1) }
  /// The outline of every visible layer, in cyan.
  package static var bounds: Overlays { Overlays(rawValue: 2) }
}

/// Lays marks over a tree's presentation, without touching the tree.
package final class Overlay {
  /// What to draw: the scene, and the marks above it.
  package let presentation: Presentation

  private let kinds: Overlays
  private let source: Presentation
  private let damageMarks = PresentedLayer()
  private let boundsMarks = PresentedLayer()
  /// This compositor follows the scene alone and never paints, so the damage of the marks themselves is not marked.
  private let probe: (compositor: Compositor, presentation: Presentation)
  /// For how many more frames the damage marks stay if nothing changes.
  private var framesLeft = 0
  private var isNew = true

  /// The marks stay long enough for the eye to notice a single change.
  private static var lingeringFrames: Int { 15 }

  /// `size` is the scene's, in whole pixels.
  package init(_ kinds: Overlays, over tree: LayerTree, size: Size) {
    self.kinds = kinds
    source = tree.presentation
    probe = (Compositor(width: Int(size.width), height: Int(size.height)), Presentation(root: source.root))
    presentation = Presentation(root: PresentedLayer(children: [source.root, damageMarks, boundsMarks]))
    for layer in [presentation.root, damageMarks, boundsMarks] { layer.style.bounds = Rect(origin: .zero, size: size) }
  }

  /// Whether there are damage marks, which take further frames to go.
  package var wantsFrame: Bool { framesLeft > 0 }

  /// Takes the tree's changes. Damage is marked only for a frame, and not for a look between two frames.
  package func update(isFrame: Bool) {
    var changed: [PresentedLayer] = []
    source.takeChanges { changed.append($0) }
    if kinds.contains(.damage) {
      for layer in changed { probe.presentation.noteChange(of: layer) }
      probe.compositor.update(from: probe.presentation)
      if isFrame { markDamage() }
    }
    for layer in changed { presentation.noteChange(of: layer) }
    if kinds.contains(.bounds) && (isNew || !changed.isEmpty) {
      var shape = PresentedLayer.Shape(path: outlines())
      shape.stroke = .color(Color(hex: 0x00E5FF, alpha: 0.8))
      show(.shape(shape), in: boundsMarks)
    }
    isNew = false
  }

  private func markDamage() {
    guard probe.compositor.hasDamage else {
      if framesLeft == 1 { show(.none, in: damageMarks) }
      framesLeft = max(framesLeft - 1, 0)
      return
    }
    var shape = PresentedLayer.Shape(path: Path())
    for rect in probe.compositor.damage(limit: .max) { shape.path.addOutline(of: rect.rect, applying: .identity) }
    shape.fill = .color(Color(hex: 0xFF2040, alpha: 0.35))
    show(.shape(shape), in: damageMarks)
    probe.compositor.clearDamage()
    framesLeft = Self.lingeringFrames
  }

  private func outlines() -> Path {
    var path = Path()
    var pending = [(layer: source.root, outer: AffineTransform.identity)]
    while let (layer, outer) = pending.popLast() {
      guard !layer.style.isHidden, layer.style.opacity > 0 else { continue }
      let toScreen = layer.toParent.concatenating(outer)
      // The line then covers the outermost pixels of an unscaled layer.
      let bounds = layer.style.bounds.insetBy(dx: 0.5, dy: 0.5)
      if !bounds.isEmpty && bounds.applying(toScreen).isFinite { path.addOutline(of: bounds, applying: toScreen) }
      for child in layer.children { pending.append((child, toScreen)) }
    }
    return path
  }

  private func show(_ content: PresentedLayer.Content, in layer: PresentedLayer) {
    guard layer.content != content else { return }
    layer.content = content
    presentation.noteChange(of: layer)
  }
}

extension Path {
  fileprivate mutating func addOutline(of rect: Rect, applying transform: AffineTransform) {
    move(to: Point(x: rect.minX, y: rect.minY).applying(transform))
    for (x, y) in [(rect.maxX, rect.minY), (rect.maxX, rect.maxY), (rect.minX, rect.maxY)] {
      addLine(to: Point(x: x, y: y).applying(transform))
    }
    closeSubpath()
  }
}
