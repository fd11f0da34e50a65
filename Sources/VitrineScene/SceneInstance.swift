import VitrineModel

/// A scene's layers on one screen.
public final class SceneInstance {
  /// Advance it and give it to a compositor, or to a `ScreenContent`.
  public let tree: LayerTree

  private let layers: [Layer]
  private let settings: [Setting]
  private let stage: Stage?
  private let reader: Reader
  private var circumstances: Circumstances
  private var shiftStep: Int
  /// By the numbers of the settings that have shares of a layer's size.
  private var measurements: [Int: Measurements] = [:]
  private(set) var isClosed = false

  init(_ blueprint: Blueprint, stage: Stage?, circumstances: Circumstances, shiftStep: Int, reader: Reader) {
    (layers, settings) = (blueprint.makeLayers(), blueprint.settings)
    (self.stage, self.circumstances, self.shiftStep, self.reader) = (stage, circumstances, shiftStep, reader)
    tree = LayerTree(root: layers[0])
    layOut { _, _ in true }
  }

  /// Lays the scene out for a screen of another size. Animations that do not depend on the size carry on.
  public func resize(to size: Size) {
    let old = circumstances
    guard size != old.screen, !isClosed else { return }
    circumstances.screen = size
    layOut { setting, choice in setting.variants[choice].usesScreen || choice != setting.choice(in: old) }
  }

  /// Stops it following the scene's values, and lets the scene forget it.
  public func close() { isClosed = true }

  /// The first layer with this `name`.
  public func layer(named name: String) -> Layer? { layers.first { $0.name == name } }

  func show(_ updates: [Scene.Update], state: String, animated: Bool) {
    let old = circumstances
    circumstances.state = state
    prepareReader(animated: animated)
    for update in updates {
      let (setting, choice) = (update.setting, update.setting.choice(in: circumstances))
      guard update.changedVariants.contains(choice) || choice != setting.choice(in: old) else { continue }
      let easing = setting.variants[choice].binding?.easing.falling(backOn: update.easing) ?? update.easing
      reader.isAnimated = animated && easing.duration != 0
      reader.placements.easing = animated ? easing : nil
      // An easing that is under way would go on hiding the new value.
      if !reader.isAnimated, let name = setting.key.property?.key.name {
        layers[setting.layer].removeAnimation(forKey: name)
      }
      tree.transaction(duration: easing.duration, timingFunction: easing.curve, disableActions: !reader.isAnimated) {
        apply(setting, variant: choice)
      }
    }
    reader.placements.layOut()
    reader.placements.easing = nil
    updateShares()
  }

  func shift(to step: Int) {
    shiftStep = step
    tree.transaction(disableActions: true) {
      stage?.place(layers[Stage.layerIndex], on: circumstances.screen, step: step)
    }
  }

  private func layOut(applying isWanted: (Setting, _ choice: Int) -> Bool) {
    prepareReader(animated: false)
    tree.resize(to: circumstances.screen)
    tree.transaction(disableActions: true) {
      for setting in settings {
        let choice = setting.choice(in: circumstances)
        if isWanted(setting, choice) { apply(setting, variant: choice) }
      }
    }
    shift(to: shiftStep)
    updateShares()
  }

  private func apply(_ setting: Setting, variant: Int) {
    let used = setting.apply(variant: variant, to: layers[setting.layer], reader)
    measurements[setting.number] = used.isEmpty ? nil : used
  }

  /// Applies again the settings whose shares are of a size that has changed. Each round settles one level of nesting.
  private func updateShares() {
    guard !measurements.isEmpty else { return }
    reader.isAnimated = false
    tree.transaction(disableActions: true) {
      for _ in 0..<Limits.nesting {
        tree.root.layoutIfNeeded()
        let outdated = measurements.keys.filter { number in
          measurements[number]?.contains { $0.length(for: layers[settings[number].layer]) != $1 } == true
        }
        if outdated.isEmpty { break }
        for number in outdated.sorted() { apply(settings[number], variant: settings[number].choice(in: circumstances)) }
      }
    }
  }

  private func prepareReader(animated: Bool) {
    reader.screen = stage?.size(on: circumstances.screen) ?? circumstances.screen
    reader.isAnimated = animated
  }
}
