import Foundation
import Testing
import VitrineModel
import VitrineScene

@Suite struct EffectKeyTests {
  private func layer(_ keys: String) throws -> Layer {
    try #require(try load("sublayers: [{name: a, \(keys)}]").show().layer(named: "a"))
  }

  @Test func everyModeHasItsSwiftName() throws {
    for mode in BlendMode.allCases { #expect(try layer("compositingFilter: \(mode)").compositingFilter == mode) }
    for mode in MaskMode.allCases { #expect(try layer("maskMode: \(mode)").maskMode == mode) }
    #expect(try layer("compositingFilter: color-dodge").compositingFilter == .colorDodge)
  }

  @Test func everyFilterIsRead() throws {
    let matrix = (0..<20).map { Double($0) / 4 }
    let filters = """
      [{gaussianBlur: 5vh}, {gaussianBlur: [1, 0]}, {morphology: -2}, {colorMatrix: \(matrix)}, \
      {colorCurves: {green: [1, 0]}}, {innerShadow: {color: white, offset: [1, 2]}}]
      """
    #expect(
      try layer("filters: " + filters).filters == [
        .gaussianBlur(radius: Size(width: 5, height: 5)), .gaussianBlur(radius: Size(width: 1, height: 0)),
        .morphology(radius: Size(width: -2, height: -2)), .colorMatrix(matrix),
        .colorCurves(red: [], green: [1, 0], blue: [], alpha: []),
        .innerShadow(color: .white, offset: Size(width: 1, height: 2), radius: 3),
      ])
  }

  @Test(arguments: [
    ("{gausianBlur: 2}", "gaussianBlur"), ("{gaussianBlur: -2}", "zero or more"), ("{colorMatrix: [1]}", "20 numbers"),
    ("{gaussianBlur: 2, morphology: 1}", "one of"), ("blur(2px)", "one of"),
  ])
  func aBadFilterIsNamed(filter: String, message: String) throws {
    #expect(try problems(in: "filters: [\(filter)]").contains { $0.contains(message) })
  }

  @Test func filtersFollowValuesAndAnimations() throws {
    let scene = try load(
      """
      values: {softness: 2}
      sublayers:
        - {name: a, filters: [{gaussianBlur: $softness}]}
        - {name: b, animations: [{keyPath: filters, to: [{gaussianBlur: 8}], duration: 1s, timingFunction: linear}]}
      """)
    let instance = scene.show().run(to: 0.5)
    try scene.set(["softness": "7"])
    #expect(instance.layer(named: "a")?.filters == [.gaussianBlur(radius: Size(width: 7, height: 7))])
    #expect(
      instance.layer(named: "b")?.presentationValue(of: .filters) == [.gaussianBlur(radius: Size(width: 4, height: 4))])
  }

  @Test func theExampleOfTheManualDraws() throws {
    let page = try String(contentsOf: repository.appending(path: "docs/reference/effects.md"), encoding: .utf8)
    let text = page.components(separatedBy: "```yaml\n")[1].components(separatedBy: "```")[0]
    #expect(try problems(in: text) == [])
    #expect(try Set(load(text).show().pixels).count > 100)
  }
}
