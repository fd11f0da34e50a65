import Testing
import VitrineArtwork
import VitrineModel

@Suite struct LayerTests {
  /// A mask over the columns from `left` to `right`.
  func mask(_ mode: String, _ left: Int, _ right: Int, extra: String = "'inv': false") -> String {
    "{'mode': '\(mode)', 'pt': \(polygon([[left, 0], [right, 0], [right, 100], [left, 100]])), \(extra)}"
  }

  func precomposition(_ extra: String, at frame: Double) throws -> Picture {
    try picture(
      "{'ty': 0, 'refId': 'inner', \(extra)}", at: frame, extra: "'assets': [{'id': 'inner', 'layers': [\(ruler)]}]")
  }

  @Test func aLayerShowsFromItsInPointUpToItsOutPoint() throws {
    let showing = try Showing(document(solid("#ff0000", extra: "'ip': 10, 'op': 20"), solid("#00f")))
    #expect([0.9, 1, 1.9, 2].map { showing[$0][50, 50] } == [blue, red, red, blue])
  }

  @Test func aParentPassesOnOnlyItsTransform() throws {
    let parent = solid(
      extra: "'ind': 7, 'hd': true, 'op': 1, 'ks': {'p': {'k': [50, 50]}, 'r': {'k': 90}, 'o': {'k': 0}}")
    #expect(try picture(dot("'p': {'k': [30, 0]}", extra: "'parent': 7"), parent, at: 20).extent == [45, 75, 55, 85])
  }

  @Test func aPrecompositionHasItsOwnTimeAndBox() throws {
    #expect(try precomposition("'st': 10, 'sr': 2", at: 70).frame == 30)
    #expect(try precomposition("'w': 40, 'h': 60", at: 70).extent == [0, 0, 40, 60])
    #expect(try precomposition("'tm': {'k': [{'t': 0, 's': [8]}, {'t': 40, 's': [4]}]}", at: 10).frame == 70)
  }

  @Test func remappedTimeReachesLayersThatWereOutOfSight() throws {
    let inner = "{'ty': 0, 'refId': 'ruler', 'ip': 50}"
    let assets = "'assets': [{'id': 'ruler', 'layers': [\(ruler)]}, {'id': 'inner', 'layers': [\(inner)]}]"
    let remap = "'tm': {'k': [{'t': 0, 's': [0]}, {'t': 10, 's': [9]}, {'t': 20, 's': [0]}]}"
    let showing = try Showing(document("{'ty': 0, 'refId': 'inner', \(remap)}", extra: assets))
    #expect(showing.frames(at: 0.2, 0.8, 1, 1.3, 1.9) == [0, 72, 90, 63, 0])
  }

  @Test(arguments: [
    ("a", "a", "0111"), ("a", "s", "0100"), ("a", "i", "0010"), ("a", "f", "0101"), ("s", "s", "1000"),
    ("s", "a", "1011"),
    ("i", "n", "0110"), ("!a", "n", "1001"), ("!s", "n", "0110"), ("a", "!a", "1110"), ("a", "!s", "0010"),
    ("a", "!i", "0100"),
  ])
  func masksApplyInTurn(first: String, second: String, lit: String) throws {
    let masks = [(first, 25, 75), (second, 50, 100)].map {
      mask(String($0.suffix(1)), $1, $2, extra: "'inv': \($0.count == 2)")
    }
    let shown = try picture(solid(extra: "'masksProperties': [\(masks.joined(separator: ", "))]"))
    #expect(shown.row(12, 37, 62, 87) == lit.map { $0 == "1" ? white : clear })
  }

  @Test func masksFadeGrowAndShrink() throws {
    func masked(_ extra: String) throws -> Picture {
      try picture(solid(extra: "'masksProperties': [\(mask("a", 30, 70, extra: extra))]"))
    }
    #expect(try masked("'o': {'k': 20}").row(50) == [0x333333])
    #expect(try masked("'x': {'k': 10}").extent == [20, 0, 80, 100])
    #expect(try masked("'x': {'k': -10}").extent == [40, 10, 60, 90])
  }

  @Test(arguments: [(1, [white, clear]), (2, [clear, white]), (3, [0x333333, clear]), (4, [0xCCCCCC, white])])
  func aMatteIsTheLayerInFrontOrTheOneNamed(mode: Int, colors: [UInt32]) throws {
    let matte = shapes(box(25, 50, 50, 100), fill(0x333333), extra: "'td': 1, 'ind': 5")
    #expect(try picture(matte, solid(extra: "'tt': \(mode)")).row(25, 75) == colors)
    #expect(try picture(solid(extra: "'tt': \(mode), 'tp': 5"), matte).row(25, 75) == colors)
  }

  @Test func layersBlend() throws {
    #expect(try picture(solid("#ffff00", extra: "'bm': 1"), solid("#00ffff")).row(50) == [green])
    let inner = "'assets': [{'id': 'a', 'layers': [\(solid("#ffff00", extra: "'bm': 1"))]}]"
    #expect(try picture("{'ty': 0, 'refId': 'a'}", solid("#00ffff"), extra: inner).row(50) == [0xFFFF00])
  }

  func effect(_ kind: Int, _ values: String...) -> String {
    "'ef': [{'ty': \(kind), 'ef': [\(values.map { "{'v': {'k': \($0)}}" }.joined(separator: ", "))]}]"
  }

  @Test func aFillEffectIsTheLayersOneNamedColour() throws {
    let fillEffect = effect(21, "0", "0", "[0, 1, 0]", "0", "0", "0", "1")
    let showing = try Showing(document(shapes(box(50, 50, 20, 20), fill(blue), extra: fillEffect)))
    #expect(showing.layer.artwork.colorNames == ["Shapes"])
    showing.layer.substitutions.colors["Shapes"] = Color(hex: red)
    #expect(showing[1].row(50) == [red])
    showing.layer.substitutions.colors = [:]
    #expect(showing[2].row(50) == [green])
  }

  @Test(arguments: [
    "'or': {'k': [0, 60, 0]}", "'p': {'k': [0, 0, 300]}",
    "'rz': {'k': 0}, 'p': {'s': true, 'x': {'k': 0}, 'y': {'k': 0}, 'z': {'k': 300}}",
  ])
  func aTurnOrAPlaceInSpaceIsNamed(transform: String) throws {
    let omissions = try read(document(dot(transform, extra: "'ddd': 1"))).omissions
    #expect(omissions.map(\.message) == [#"layer "Shapes": 3D layers are drawn flat, without perspective"#])
  }

  @Test func effectsFillTintShadeAndBlur() throws {
    #expect(try picture(solid(extra: effect(21, "0", "0", "[0, 1, 0]", "0", "0", "0", "1"))).row(50) == [green])
    #expect(try isNear(picture(solid("#333", extra: effect(20, "[1, 0, 0]", "[0, 0, 1]", "100")))[50, 50], 0xCC0033))
    let place = "'p': {'k': [50, 50]}"
    #expect(
      try picture(dot(place, extra: effect(25, "[1, 0, 0]", "255", "90", "30", "0"))).row(20, 50, 80) == [
        clear, white, red,
      ])
    let blurred = try picture(dot(place, extra: effect(29, "10", "2")))
    #expect(blurred[57, 50] > 0x202020 && blurred[50, 57] == clear)
  }
}
