// A member that comes to a stack or leaves it fades where it stands, and the others slide to their new places.

extension Layer {
  /// Has the next layout of this stack, and of those whose size follows from it, move layers with `easing`.
  final func easeArrangement(with easing: LayoutState.Easing?) {
    guard let easing, easing.duration > 0 else { return }
    var layer = self
    for _ in 0..<Presentation.maximumDepth {
      layer.layoutState.makeDetails().sublayerEasing = easing
      guard layer.isStack, let parent = layer.superlayer, parent.isStack || layer.placement != nil else { return }
      layer = parent
    }
  }

  /// Follows a change of `isHidden` in a stack.
  final func easeHiding() {
    let start = presentationValue(of: .isHidden) == true ? 0 : presentationValue(of: .presence) ?? presence
    removeAnimation(forKey: Property.isHidden.key.name)
    guard allowsActions else { return removeAnimation(forKey: Property.presence.key.name) }
    superlayer?.easeArrangement(with: transactionEasing)
    fade(from: start, to: isHidden ? 0 : presence)
    if isHidden { addAction(BasicAnimation(.isHidden, from: false, to: false), forKey: Property.isHidden.key.name) }
  }

  /// Brings a list's member on or off its page.
  final func setPresent(_ isPresent: Bool, animated: Bool) {
    let end: Double = isPresent ? 1 : 0
    guard presence != end else { return }
    let start = presentationValue(of: .presence) ?? 0
    transaction(disableActions: true) { presence = end }
    if animated && !disablesActions {
      fade(from: start, to: end)
    } else {
      removeAnimation(forKey: Property.presence.key.name)
    }
  }

  private func fade(from start: Double, to end: Double) {
    let fade = BasicAnimation(.presence, from: start, to: end)
    fade.timingFunction = tree?.settings.timingFunction ?? .default
    addAction(fade, forKey: Property.presence.key.name)
    // Where it stood before it went out of sight is nowhere to slide from.
    if start == 0 && end > 0 {
      layoutState.makeDetails().placementEasing = LayoutState.Easing(duration: 0, curve: .linear)
    }
  }
}
