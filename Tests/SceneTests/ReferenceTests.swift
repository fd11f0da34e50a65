import Foundation
import Testing
import VitrineModel

@testable import VitrineScene

/// Keeps the reference pages on scenes, widgets and values true.
@Suite struct ReferenceTests {
  let page: String

  init() throws {
    let files = ["scenes", "widgets", "values"].map { repository.appending(path: "docs/reference/\($0).md") }
    page = try files.map { try String(contentsOf: $0, encoding: .utf8) }.joined()
  }

  @Test func everyTypeListsExactlyItsKeys() {
    let sections = page.components(separatedBy: "\n#")
    func check(_ keys: [SceneKey], under names: [String]) {
      let section = sections.first { section in names.allSatisfy { section.prefix { $0 != "\n" }.contains($0) } }
      let listed = section?.split(separator: "\n").filter { $0.hasPrefix("| `") }
        .map { $0.split(separator: " | ").prefix(2).joined(separator: " | ").trimmingCharacters(in: ["|", " "]) }
      let declared = keys.map {
        $0.names.map { "`\($0)`" }.joined(separator: ", ") + ($0.animation == nil ? "" : " *") + " | " + $0.kindName
      }
      #expect(listed == declared, "\(names)")
    }
    check(LayerKeys.common(), under: ["Every layer"])
    for type in LayerTypes.builtIn { check(type.ownKeys(), under: type.names.map { "`\($0)`" }) }
  }

  @Test func everyOtherKeyIsMentioned() {
    let lists = [
      Document.keys, LayerType.structuralKeys.map(\.name), LayerTypes.builtIn.compactMap(\.members?.key),
      ValueTable.keys, LayerType.listKeys,
      ExpressionCompiler.keys, DesignViewport.shiftKeys, Kind<Color>.keys, Kind<Gradient>.keys, Kind<Path>.keys,
      Kind<VitrineModel.AffineTransform>.keys, Kind<TimedFrames>.keys, AnimationReader.keys(of: .spring),
      AnimationReader.keys(of: .keyframe), WidgetKeys.statusWords.map(\.0),
      SourceDeclaration.Sensor.allCases.map { $0 == .file ? "source" : $0.rawValue },
    ]
    #expect(lists.joined().flatMap { $0.words() }.filter { !page.contains("`\($0)`") } == [])
  }

  @Test func theExamplesLoadAndDraw() throws {
    let examples = page.components(separatedBy: "```yaml\n").dropFirst().map { $0.components(separatedBy: "```")[0] }
    #expect(examples.count >= 5)
    for text in examples {
      #expect(try problems(in: text) == [])
      if text.contains("sublayers") { #expect(try Set(load(text).show().pixels).count > 1) }
    }
  }
}
