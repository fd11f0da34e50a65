import Foundation
import TestSupport
import Testing
import VitrineCompositor
import VitrineModel

@testable import VitrineScene

private func records(_ ids: some Sequence<Int>, name: (Int) -> String = { "n\($0)" }) -> String {
  "[" + ids.map { #"{"id": \#($0), "name": "\#(name($0))"}"# }.joined(separator: ",") + "]"
}

extension SceneInstance {
  /// The members of the list called `list` that are on its page, from the top.
  fileprivate var rows: [Layer] { self["list"].sublayers.filter { $0.presence > 0 && !$0.isHidden } }

  fileprivate var names: [String] { rows.map { (($0 as? TextLayer) ?? $0.sublayers[0] as! TextLayer).string } }
}

@Suite struct ListTests {
  /// Five of its rows fit the screen.
  static func scene(_ keys: String = "", template: String = "{type: text, text: $item.name, height: 20}") throws
    -> Scene
  {
    try load(
      "values: {rows: [], unit: m}\nsublayers: [{name: list, type: list, align: topLeft, items: $rows, key: id, \(keys) template: \(template)}]"
    )
  }

  @Test func aListLooksLikeTheStackThatItStandsFor() throws {
    let scene = try Self.scene(
      "spacing: 3,", template: "{type: text, text: '${index + 1}. ${item.name} $unit', fontSize: 12}")
    try scene.set(["rows": records([7, 8])])
    let written = try load(
      """
      definitions: [&t {type: text, fontSize: 12}]
      sublayers: [{type: column, align: topLeft, alignment: left, spacing: 3, sublayers: [{<<: *t, text: 1. n7 km}, {<<: *t, text: 2. n8 km}]}]
      """)
    let screen = scene.show()
    try scene.set(["unit": "km"])
    #expect(screen.run(to: 1).pixels == written.show().pixels)
  }

  @Test func membersStayWithTheirKeysAndFadeAndSlide() throws {
    let scene = try Self.scene()
    try scene.set(["rows": records([1, 2, 3])])
    let screen = scene.show()
    let old = screen.rows
    try scene.set(["rows": records([2, 3, 4])], animated: true)
    screen.run(to: 1, 1.08)
    let new = screen.rows
    #expect(new[0] === old[1] && new[1] === old[2] && screen.names == ["n2", "n3", "n4"])
    #expect((10.1..<29.9).contains(try #require(new[0].presentationValue(of: .position)).y))
    #expect(new[2].presentationValue(of: .position)?.y == 50)
    for fading in [old[0], new[2]] {
      let opacity = fading.shownProperties.first { $0.name == "opacity" }?.value
      #expect(opacity != .number(0) && opacity != .number(1))
    }
    screen.run(to: 2).tree.deliverCompletions()
    screen.run(to: 2.1).tree.deliverCompletions()
    #expect(old[0].superlayer == nil)
    #expect(screen.run(to: 3).tree.nextChange == nil)
  }

  @Test func aHiddenMemberOfAnyStackFadesWhileTheOthersSlide() throws {
    let scene = try load(
      """
      values: {off: false}
      type: column
      alignment: top
      sublayers: [{name: a, height: 20, backgroundColor: white, hidden: $off}, {name: b, height: 20}]
      """)
    let screen = scene.show()
    for (isOff, start, end) in [("true", 1.0, 10.0), ("false", 3, 30)] {
      try scene.set(["off": isOff], animated: true)
      screen.run(to: start, start + 0.08)
      #expect((1..<255).contains(screen.pixels[0] & 0xFF))
      #expect((10.1..<29.9).contains(try #require(screen["b"].presentationValue(of: .position)).y))
      #expect(screen.run(to: start + 1)["b"].presentationValue(of: .position)?.y == end)
      #expect(screen.pixels[0] & 0xFF == (isOff == "true" ? 0 : 255))
    }
  }

  @Test func columnsLineUpWithTheHeading() throws {
    let cells =
      "{type: row, spacing: 4, sublayers: [{type: text, fontSize: 10, text: FIRST, hidden: HIDE}, {type: text, fontSize: 10, text: x}]}"
    func row(_ text: String, hidden: String) -> String {
      cells.replacing("FIRST", with: text).replacing("HIDE", with: hidden)
    }
    for aligns in [true, false] {
      let scene = try Self.scene(
        "alignsColumns: \(aligns), sublayers: [\(row("Name", hidden: "false"))],",
        template: row("$item.name", hidden: "'${item.id == 2}'"))
      let screen = scene.show()
      try scene.set(["rows": records([1, 2, 9]) { String(repeating: "w", count: $0) }])
      let starts = Set(screen.run(to: 1).rows.map { $0.sublayers[1].frame.minX })
      #expect(starts.count == (aligns ? 1 : 4))
    }
  }

  @Test func aLongListTurnsItsPagesAndAShortOneRests() throws {
    let scene = try Self.scene("pageInterval: 4s,")
    try scene.set(["rows": records(1...12)])
    let screen = scene.show()
    #expect(screen.names == ["n1", "n2", "n3", "n4", "n5"])
    #expect(screen.tree.nextChange == Nanoseconds.seconds(4))
    #expect(screen.run(to: 4).names.first == "n6")
    #expect(screen.run(to: 8, 9).names == ["n11", "n12"])
    #expect(screen.run(to: 12).names.first == "n1")
    #expect(screen.run(to: 12e6 + 5).names.first == "n6")
    #expect(screen.pixels == scene.show().run(to: 4, 5).pixels)
    try scene.set(["rows": records(1...3)])
    #expect(screen.run(to: 13e6).names == ["n1", "n2", "n3"])
    screen.run(to: 13e6 + 1).tree.deliverCompletions()
    #expect(screen.run(to: 13e6 + 2).tree.nextChange == nil)
  }

  @Test func pagesWaitWhileTheListIsHidden() throws {
    let scene = try load(
      """
      values: {rows: [], page: other}
      sublayers:
        - visibleIn: $page == 'list'
          frame: [0, 0, 100%, 100%]
          sublayers:
            - {name: list, type: list, items: $rows, pageInterval: 4s, template: {type: text, text: $item.name, height: 20}}
      """)
    try scene.set(["rows": records(1...12)])
    let screen = scene.show()
    var seen: [String?] = []
    // It shows for three seconds in every twelve, which is just as long as a round through its pages.
    for start in stride(from: 9.0, to: 50, by: 12) {
      screen.run(to: start)
      try scene.set(["page": "list"])
      seen.append(screen.run(to: start, start + 2.5).names.first)
      screen.run(to: start + 3)
      try scene.set(["page": "other"])
      screen.run(to: start + 3)
    }
    #expect(seen == ["n1", "n6", "n11", "n11"])
  }

  @Test func aListInAColumnTakesTheRoomThatIsLeft() throws {
    let scene = try load(
      """
      values: {rows: []}
      type: column
      sublayers:
        - {height: 30}
        - {name: list, type: list, items: $rows, template: {type: text, text: $item.name, height: 20, hidden: "${item.id == 2}"}}
        - {height: 30}
      """)
    try scene.set(["rows": records(1...9)])
    let screen = scene.show()
    #expect(screen.names == ["n1", "n3"])
    #expect(screen.layoutProblems.isEmpty)
  }

  @Test func changingOneRecordOfAThousandRepaintsOneRow() throws {
    var work: [Int] = []
    for count in [100, 1000] {
      let scene = try Self.scene(template: "{type: text, text: $item.name, height: 32, width: 100, fontSize: 12}")
      try scene.set(["rows": records(0..<count)])
      let screen = scene.show(200, 320)
      let before = (pixels: screen.pixels, work: screen.tree.workCount)
      try scene.set(["rows": records(0..<count) { $0 == 3 ? "changed" : "n\($0)" }], animated: true)
      let after = screen.run(to: 1).pixels
      #expect(Set(after.indices.filter { after[$0] != before.pixels[$0] }.map { $0 / 200 / 32 }) == [3])
      #expect(screen.tree.nextChange == Nanoseconds.seconds(8))
      work.append(screen.tree.workCount - before.work)
    }
    #expect(work[0] == work[1] && work[0] < 8)
  }

  @Test func listsNest() throws {
    let scene = try Self.scene(
      "as: train,",
      template:
        "{type: list, axis: horizontal, items: $train.stops, template: {type: text, fontSize: 9, text: '$train.id$item'}}"
    )
    let screen = scene.show()
    for (json, texts) in [
      (#"[{"id": 1, "stops": ["a", "b"]}, {"id": 2}]"#, [["1a", "1b"], []]),
      (#"[{"id": 2, "stops": ["c"]}, {"id": 1, "stops": ["b"]}]"#, [["2c"], ["1b"]]),
    ] {
      try scene.set(["rows": json])
      #expect(screen.run(to: 1).rows.map { $0.sublayers.map { ($0 as! TextLayer).string } } == texts)
    }
  }

  @Test func recordsWithOneKeyOrNoneAllShow() throws {
    let scene = try Self.scene()
    let screen = scene.show()
    try scene.set(["rows": #"[{"id": 1, "name": "a"}, {"id": 1, "name": "b"}, {"name": "c"}, null]"#])
    #expect(screen.run(to: 1).names == ["a", "b", "c", "--"])
  }

  @Test func anOddFieldIsStaleAndNamedAndTheRestShows() throws {
    let scene = try Self.scene(template: "{type: text, text: '${item.name:0.0}', height: 20}")
    let screen = scene.show()
    try scene.set(["rows": records([1, 2]) { $0 == 1 ? "1" : "n/a" }])
    #expect(screen.run(to: 1).names == ["1.0", "--"])
    #expect(
      scene.warnings.count == 1
        && scene.warnings[0].hasSuffix("item 2, text: expected a number, to be formatted, found 'n/a'"))
    try scene.set(["rows": "[]"])
    screen.run(to: 2)
    #expect(scene.warnings.isEmpty)
    #expect(throws: (any Error).self) { try scene.set(["rows": "{}"]) }
  }

  @Test(arguments: ["$item.nmae", "to ${item.nmae}", "${item.id > 0 ? item.nmae : 1}"])
  func aMisspeltFieldIsNamedOnceWhenDataComes(text: String) throws {
    let scene = try Self.scene(template: "{type: text, text: '\(text)', height: 20}")
    let screen = scene.show()
    try scene.set(["rows": records([1, 2])])
    screen.run(to: 1)
    #expect(scene.warnings.count == 1)
    #expect(scene.warnings.first?.hasSuffix("text: there is no field 'nmae'; did you mean 'name'?") == true)
  }

  @Test func aMisspeltKeyIsNamedWhenDataComes() throws {
    let scene = try load(
      "values: {rows: []}\nsublayers: [{type: list, items: $rows, key: nmae, template: {height: 9}}]")
    let screen = scene.show()
    try scene.set(["rows": records([1, 2])])
    screen.run(to: 1)
    #expect(scene.warnings.count == 1 && scene.warnings[0].contains("did you mean 'name'"))
  }

  @Test func aFieldThatIsMerelyAbsentIsNoProblem() throws {
    let scene = try Self.scene(template: "{type: text, text: $item.delay, height: 20}")
    let screen = scene.show()
    try scene.set(["rows": records([1, 2])])
    #expect(screen.run(to: 1).names == ["--", "--"] && scene.warnings.isEmpty)
  }

  @Test func theStartingItemsMayNamePictures() throws {
    let scene = try load("sublayers: [{type: list, items: [logo], template: {type: image, contents: '${item}.png'}}]")
    #expect(scene.show().pixels.contains(0xFFFF_0000))
  }

  @Test func endlessMembersStopAtTheLimitOfLayers() throws {
    let scene = try Self.scene(
      "pageInterval: none,", template: "{type: list, pageInterval: none, items: $rows, template: {frame: [0, 0, 0, 0]}}"
    )
    try scene.set(["rows": records(0..<1000)])
    #expect(scene.show().layoutProblems.contains { $0.message.contains("over the limit of 100,000") })
  }

  @Test func aListNeedsItsKeys() throws {
    #expect(
      try problems(in: "sublayers: [{type: list, items: []}]") == [
        "1:13: a list needs `items`, and a `template` for each"
      ])
    #expect(
      try problems(in: "sublayers: [{type: list, items: [], tempalte: {}}]").joined().contains(
        "did you mean 'template'"))
  }
}
