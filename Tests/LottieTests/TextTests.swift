import Testing
import VitrineArtwork
import VitrineAssets
import VitrineModel

@Suite struct TextTests {
  /// A font whose one letter is half an em wide and one high, on an advance of one em.
  let font = """
    'fonts': {'list': [{'fName': 'Bars-Bold', 'fFamily': 'Bars', 'fStyle': 'Bold', 'ascent': 100}]},
    'chars': [{'ch': 'I', 'fFamily': 'Bars', 'style': 'Bold', 'w': 100, 'data': {'shapes': [{'it': [
      {'ty': 'sh', 'ks': \(polygon([[0, 0], [50, 0], [50, -100], [0, -100]]))}]}]}}]
    """

  func text(_ string: String, style: String = "'j': 0", animators: String = "") -> String {
    let first = "{'t': 0, 's': {'t': '\(string)', 'f': 'Bars-Bold', 's': 20, 'fc': [1, 0, 0], \(style)}}"
    return "{'ty': 5, 'nm': 'Title', 'ks': {'p': {'k': [40, 60]}}, 't': {'d': {'k': [\(first)]}, 'a': [\(animators)]}}"
  }

  @Test func theFilesOwnLettersAreSetInLines() throws {
    #expect(try picture(text("II"), extra: font).extent == [40, 40, 70, 60])
    #expect(try picture(text("II", style: "'j': 2, 'tr': 500"), extra: font).extent == [15, 40, 55, 60])
    #expect(try picture(text("I\\rII", style: "'j': 1, 'lh': 30"), extra: font).extent == [0, 40, 30, 90])
    #expect(try picture(text("I II", style: "'sz': [45, 90], 'ps': [0, -50]"), extra: font).extent == [40, 10, 70, 54])
  }

  @Test func anAnimatorChangesTheLettersInItsRange() throws {
    let range = "'s': {'s': {'k': [{'t': 0, 's': [0]}, {'t': 20, 's': [100]}]}}"
    let layer = text("II", animators: "{\(range), 'a': {'p': {'k': [0, 30]}, 'fc': {'k': [0, 0, 1]}}}")
    let showing = try Showing(document(layer, extra: font))
    #expect(showing[0].extent == [40, 70, 70, 90])
    #expect([showing[1][45, 50], showing[1][65, 50], showing[1][65, 80]] == [red, clear, blue])
  }

  @Test func aFontThatIsNotInstalledIsNamed() throws {
    let showing = try Showing(document(text("H")))
    #expect(
      showing.layer.artwork.omissions.map(\.message) == [
        #"layer "Title": the font "Bars-Bold" is not installed, so DejaVu Sans stands in"#
      ])
    // DejaVu Sans has capitals of 0.729 em, and its H reaches from 0.098 to 0.654.
    #expect(showing[0].extent == [42, 45, 53, 60])
  }

  @Test func aCharacterThatNoFontHasIsNamed() throws {
    #expect(try read(document(text("H日"))).omissions.last?.message.hasSuffix("has the character 日") == true)
  }

  @Test func textsAndColoursAreReplacedByName() throws {
    let bars = shapes(
      group(box(5, 50, 10, 10), fill(green), name: "Left"), group(box(20, 50, 10, 10), fill(green), name: "Right"))
    let showing = try Showing(document(text("I"), bars, extra: font))
    #expect(showing.layer.artwork.colorNames == ["Title", "Shapes/Left/Fill", "Shapes/Right/Fill"])
    #expect(showing.layer.artwork.textNames == ["Title"])
    let colors: [String: Color] = ["Shapes": .white, "Shapes/Right": Color(hex: blue), "Title": Color(hex: green)]
    showing.layer.substitutions = Substitutions(colors: colors, texts: ["Title": "II"])
    #expect(showing[1].row(5, 20, 45, 65) == [white, blue, green, green])
    showing.layer.substitutions = Substitutions(texts: ["Title": "H"], font: try FontList())
    #expect(showing[2].extent[2] == 53)
    showing.layer.substitutions = Substitutions()
    #expect(showing[3].row(5, 20, 45, 65) == [green, green, red, clear])
  }
}
