import TestSupport
import Testing
import VitrineModel

/// Checks the model's side of its contract with the compositor, under random edits.
@Suite struct PresentationTests {
  private struct Snapshot: Equatable {
    let style: LayerStyle
    let toParent: AffineTransform
    let tint: Color?
    let content: PresentedLayer.Content
    let children: [Snapshot]
    let mask: [Snapshot]

    init(_ layer: PresentedLayer) {
      style = layer.style
      toParent = layer.toParent
      tint = layer.tint
      content = layer.content
      children = layer.children.map(Snapshot.init)
      mask = layer.mask.map { [Snapshot($0)] } ?? []
    }
  }

  private func everything(under layer: PresentedLayer) -> [PresentedLayer] {
    [layer] + (layer.children + (layer.mask.map { [$0] } ?? [])).flatMap(everything)
  }

  /// All that a compositor reads of one layer.
  private func state(of layer: PresentedLayer) -> (
    LayerStyle, AffineTransform, Color?, PresentedLayer.Content, [ObjectIdentifier]
  ) {
    let held = layer.children + (layer.mask.map { [$0] } ?? [])
    return (layer.style, layer.toParent, layer.tint, layer.content, held.map { ObjectIdentifier($0) })
  }

  private func edit(_ layers: [Layer], _ random: inout Seeded) {
    let layer = layers.dropFirst().randomElement(using: &random)!
    let other = layers.randomElement(using: &random)!
    let number = Int.random(in: 0..<4, using: &random)
    switch Int.random(in: 0..<14, using: &random) {
    case 0..<4: other.insertSublayer(layer, at: number)
    case 4: layer.removeFromSuperlayer()
    case 5: other.mask = number == 0 ? nil : layer
    case 6: layer.zPosition = Double(number)
    case 7: layer.isHidden = number == 0
    case 8: layer.opacity = Double(number) / 3
    case 9: layer.frame = Rect(x: Double(number), y: 2, width: 10 * Double(number), height: 8)
    case 10: layer.add(slide { $0.duration = 0.3 }, forKey: "slide")
    case 11: layer.setValue(AffineTransform(translationX: Double(number), y: 0), for: .instanceTransform)
    case 12: layer.setValue([.black, Color(white: Double(number) / 3)], for: .colors)
    default:
      (layer as? ReplicatorLayer)?.instanceCount = number
      (layer as? ReplicatorLayer)?.instanceDelay = 0.05
    }
  }

  @Test func everyChangeIsNotedAndTheResultMatchesAFreshTree() {
    for seed in 0..<40 as Range<UInt64> {
      var random = Seeded(state: seed)
      let layers = (0..<12).map { [Layer(), GradientLayer(), ReplicatorLayer()][$0 % 3] }
      let tree = LayerTree(root: layers[0])
      for frame in 0..<60 {
        let before = everything(under: tree.presentation.root).map { ($0, state(of: $0)) }
        for _ in 0..<3 { edit(layers, &random) }
        tree.advance(to: Nanoseconds(frame) * 100_000_000)
        var noted = Set<ObjectIdentifier>()
        tree.presentation.takeChanges { noted.insert(ObjectIdentifier($0)) }
        let isComplete = before.allSatisfy { layer, old in
          noted.contains(ObjectIdentifier(layer)) || state(of: layer) == old
        }
        #expect(isComplete, "seed \(seed), frame \(frame)")
      }
      tree.advance(to: 100_000_000_000)
      #expect(tree.nextChange == nil)
      let settled = Snapshot(tree.presentation.root)
      let fresh = LayerTree(root: layers[0])
      fresh.advance(to: 0)
      let matches = settled == Snapshot(fresh.presentation.root)
      #expect(matches, "seed \(seed)")
    }
  }
}
