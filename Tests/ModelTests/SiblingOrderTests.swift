import TestSupport
import Testing
import VitrineModel

/// The order of sublayers and of their presented layers, against a plain array.
@Suite struct SiblingOrderTests {
  @Test func randomEditsKeepTheOrderOfAnArray() {
    for seed in 0..<30 as Range<UInt64> {
      var random = Seeded(state: seed)
      // A layer's corner radius tells which one it is.
      let pool = (0..<40).map { index in configured(Layer()) { $0.cornerRadius = Double(index) } }
      for layer in pool { layer.disablesActions = true }
      let fixture = Fixture()
      var expected: [Layer] = []
      for frame in 0..<150 {
        for _ in 0..<random.whole(1...5) {
          let layer = random.pick(pool)
          switch random.whole(0...19) {
          case 0:
            expected = pool.filter { _ in random.chance(0.6) }.shuffled(using: &random)
            fixture.layer.sublayers = expected
          case 1...3:
            expected.removeAll { $0 === layer }
            layer.removeFromSuperlayer()
          case 4...7:
            layer.zPosition = random.pick([0, 0, 1, -1, 0.5])
          default:
            let index = random.whole(-1...expected.count + 1)
            expected.removeAll { $0 === layer }
            expected.insert(layer, at: min(max(0, index), expected.count))
            fixture.layer.insertSublayer(layer, at: index)
          }
        }
        fixture.run(to: Double(frame))
        let backToFront = expected.sorted { $0.zPosition < $1.zPosition }
        guard fixture.layer.sublayers.elementsEqual(expected, by: ===),
          fixture.presented.children.map(\.style.cornerRadius) == backToFront.map(\.cornerRadius)
        else {
          Issue.record("seed \(seed), frame \(frame)")
          return
        }
      }
    }
  }

  @Test func editsThatKeepTheOrderMoveNothing() {
    let layers = (0..<3).map { _ in configured(Layer()) { $0.disablesActions = true } }
    let fixture = Fixture(configured(Layer()) { $0.sublayers = layers })
    _ = fixture.takeChanges()
    fixture.layer.sublayers = layers
    fixture.layer.addSublayer(layers[2])
    layers[2].zPosition = 5
    fixture.run(to: 1)
    #expect(fixture.takeChanges() == 0)
  }
}
