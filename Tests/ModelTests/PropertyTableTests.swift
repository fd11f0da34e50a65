import Testing
import VitrineModel

/// The compiler makes sure that every property has a row in the table. These tests make sure that the row is its own.
@Suite struct PropertyTableTests {
  private let kinds: [() -> Layer] = [GradientLayer.init, ShapeLayer.init, TextLayer.init, ReplicatorLayer.init]
  private let keys = BuiltInProperty.allCases.compactMap { PropertyKey(keyPath: $0.rawValue) }

  /// A value of the property's type that is no property's default.
  private func unusualValue(for key: PropertyKey) -> AnimatedValue {
    switch key.exampleValue {
    case .absent: .absent
    case .flag: .flag(true)
    case .number: .number(0.375)
    case .point: .point(Point(x: 3, y: 4))
    case .size: .size(Size(width: 3, height: 4))
    case .rect: .rect(Rect(x: 1, y: 2, width: 3, height: 4))
    case .color: .color(Color(hex: 0x123456))
    case .transform: .transform(AffineTransform(scaleX: 2, y: 3))
    case .numbers: .numbers([0.25, 0.75])
    case .colors: .colors([.black, .white])
    case .image: .image(blankImage())
    case .path: .path(Path(rect: Rect(x: 1, y: 2, width: 3, height: 4)))
    case .gradient: .gradient(Gradient(colors: [.black, .white]))
    }
  }

  @Test func settingAPropertyChangesItAloneAndAnimatesUnderItsOwnName() throws {
    for key in keys {
      let stage = Stage(try #require(kinds.map { $0() }.first { $0.value(of: Property(key)) != nil }))
      let before = keys.map { stage.layer.value(of: Property($0)) }
      let value = unusualValue(for: key)
      stage.layer.setValue(value, for: Property(key))
      let changed = zip(keys, before).filter { stage.layer.value(of: Property($0)) != $1 }.map(\.0.name)
      #expect(changed == [key.name] && stage.layer.value(of: Property(key)) == value)
      let changesAtOnce = ["isHidden", "contents", "path", "shadowPath"].contains(key.name)
      #expect(stage.layer.animationKeys() == (changesAtOnce ? [] : [key.name]))
    }
  }

  @Test func anAnimationChangesThePresentationAndLeavesTheModel() throws {
    for key in keys {
      let stage = Stage(try #require(kinds.map { $0() }.first { $0.value(of: Property(key)) != nil }))
      let model = stage.layer.value(of: Property(key))
      let value = unusualValue(for: key)
      stage.play(KeyframeAnimation(Property(key), values: [value]))
      #expect(
        stage.shown(Property(key), at: 0.1) == value && stage.layer.value(of: Property(key)) == model, "\(key.name)")
      #expect(stage.shown(Property(key), at: 1) == model, "\(key.name)")
    }
  }

  @Test func aPropertyThatCannotBeAnimatedHasNoKeyPath() {
    for name in ["masksToBounds", "lineCap", "string", "instanceCount"] { #expect(PropertyKey(keyPath: name) == nil) }
  }

  @Test func aLayerThatRemovesItselfWhileDisplayingKeepsItsModelValues() {
    final class Leaver: Layer {
      override func display() {
        guard position.x > 40 else { return }
        cornerRadius = 5
        removeFromSuperlayer()
        opacity = 0.5
      }
    }
    let stage = Stage(Leaver())
    stage.play(slide())
    stage.run(to: 0.5)
    #expect(stage.layer.tree == nil && stage.layer.position.x == 0)
    #expect(stage.layer.cornerRadius == 0 && stage.layer.opacity == 1)
  }
}
