import VitrineModel

/// Something that acts on a layer and its descendants as one picture. The cases run from the outside in.
enum Effect: UInt8, CaseIterable {
  /// A blend mode, or `isIsolated` around descendants that have one.
  case blend
  /// The opacity and the `mask`.
  case fade
  /// `shouldRasterize` or `keepsPixels`.
  case picture
  /// `masksToBounds`.
  case clip
  case shadow
  case filter
  /// `masksToBounds` again, so that filters see the clipped outline.
  case filterClip

  /// Where the effect draws its offscreen, or the outline of its clip.
  var slot: Slot? {
    switch self {
    case .blend, .fade: nil
    case .picture: .raster
    case .clip: .clip
    case .shadow: .flattened
    case .filter: .filtered
    case .filterClip: .filterClip
    }
  }
}

/// The effects that a layer has, one bit each.
struct EffectList: Equatable {
  private var bits: UInt8 = 0

  @inline(__always) init(of node: RenderNode, isMonochrome: Bool) {
    let layer = node.layer
    include(.fade, if: layer.style.opacity < 1 || node.mask != nil)
    include(.picture, if: layer.style.shouldRasterize)
    if layer.style.hasShadowOrCompositing {
      includeRareEffects(of: node)
    } else {
      include(.clip, if: layer.style.masksToBounds)
    }
    if isMonochrome { simplifyForMonochrome(node) }
  }

  /// A shadow would be a haze of dots. Text and lines must be painted straight onto what they stand out from, so nothing
  /// is kept as a picture, and each element takes the opacity by itself.
  private mutating func simplifyForMonochrome(_ node: RenderNode) {
    include(.blend, if: contains(.picture) && node.hasBlendingDescendants)
    for effect in [Effect.shadow, .picture, .fade] { bits &= ~(1 << effect.rawValue) }
    include(.fade, if: node.mask != nil)
  }

  /// This is not inlined, because it copies the style, which would slow every plain layer.
  @inline(never) private mutating func includeRareEffects(of node: RenderNode) {
    let layer = node.layer
    include(.shadow, if: layer.style.castsShadow)
    let compositing = layer.style.compositing
    include(.blend, if: compositing.blendMode != .normal || compositing.isIsolated && node.hasBlendingDescendants)
    include(.picture, if: compositing.keepsPixels)
    include(.filter, if: !compositing.filters.isEmpty)
    guard layer.style.masksToBounds else { return }
    include(.filterClip, if: contains(.filter))
    // Clipping twice squares the edge's coverage, so it is done only where something can lie outside the first clip.
    include(.clip, if: !contains(.filter) || contains(.shadow) || compositing.filters.contains { $0.spread != .zero })
  }

  var isEmpty: Bool { bits == 0 }

  func contains(_ effect: Effect) -> Bool { bits & 1 << effect.rawValue != 0 }
  func hasOnly(_ effect: Effect) -> Bool { bits == 1 << effect.rawValue }

  @inline(__always) private mutating func include(_ effect: Effect, if condition: Bool) {
    if condition { bits |= 1 << effect.rawValue }
  }
}

/// What a layer keeps for its effects from one frame to the next.
final class Effects {
  /// One effect, which is at present a group, an offscreen, or nothing at all.
  struct Stage {
    let effect: Effect
    var group: Group?
    var offscreen: Offscreen?
  }

  var list: EffectList?
  /// A stage for each effect in `list`, from the outside in.
  var stages: [Stage] = []
  var shadow: ShadowCache.Entry?
  /// What the last lowering left for the mask.
  var maskContext: DrawingContext?
  /// Whether the shadow was cast by one shape, and not from an offscreen.
  var hasSilhouette = false
}

extension RenderNode {
  /// Makes the node's stages those of `list`. Effects that it had already keep their groups and offscreens.
  func effects(for list: EffectList) -> Effects {
    let effects = effects ?? Effects()
    self.effects = effects
    guard effects.list != list else { return effects }
    let old = effects.stages
    for stage in old where !list.contains(stage.effect) { emptySlots(of: stage.effect) }
    effects.list = list
    effects.stages = []
    for effect in Effect.allCases where list.contains(effect) {
      effects.stages.append(old.first { $0.effect == effect } ?? Effects.Stage(effect: effect))
    }
    if !list.contains(.shadow) { effects.shadow = nil }
    return effects
  }

  func dropEffects() {
    for stage in effects?.stages ?? [] { emptySlots(of: stage.effect) }
    effects = nil
  }

  private func emptySlots(of effect: Effect) {
    if let slot = effect.slot { empty(slot) }
    if effect == .shadow { empty(.shadow) }
  }
}
