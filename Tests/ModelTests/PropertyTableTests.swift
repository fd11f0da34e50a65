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
    case .filters: .filters([.gaussianBlur(radius: Size(width: 3, height: 4))])
    case .image: .image(blankImage())
    case .path: .path(Path(rect: Rect(x: 1, y: 2, width: 3, height: 4)))
    case .gradient: .gradient(Gradient(colors: [.black, .white]))
    }
  }

  @Test func settingAPropertyChangesItAloneAndAnimatesUnderItsOwnName() throws {
    for key in keys {
      let fixture = Fixture(try #require(kinds.map { $0() }.first { $0.value(of: Property(key)) != nil }))
      let before = keys.map { fixture.layer.value(of: Property($0)) }
      let value = unusualValue(for: key)
      fixture.layer.setValue(value, for: Property(key))
      let changed = zip(keys, before).filter { fixture.layer.value(of: Property($0)) != $1 }.map(\.0.name)
      #expect(changed == [key.name] && fixture.layer.value(of: Property(key)) == value)
      let changesAtOnce = ["isHidden", "contents", "path", "shadowPath", "lineDashPattern"].contains(key.name)
      #expect(fixture.layer.animationKeys() == (changesAtOnce ? [] : [key.name]))
    }
  }

  @Test func anAnimationChangesThePresentationAndLeavesTheModel() throws {
    for key in keys {
      let fixture = Fixture(try #require(kinds.map { $0() }.first { $0.value(of: Property(key)) != nil }))
      let model = fixture.layer.value(of: Property(key))
      let value = unusualValue(for: key)
      fixture.play(KeyframeAnimation(Property(key), values: [value]))
      #expect(
        fixture.shown(Property(key), at: 0.1) == value && fixture.layer.value(of: Property(key)) == model, "\(key.name)"
      )
      #expect(fixture.shown(Property(key), at: 1) == model, "\(key.name)")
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
    let fixture = Fixture(Leaver())
    fixture.play(slide())
    fixture.run(to: 0.5)
    #expect(fixture.layer.tree == nil && fixture.layer.position.x == 0)
    #expect(fixture.layer.cornerRadius == 0 && fixture.layer.opacity == 1)
  }
}
