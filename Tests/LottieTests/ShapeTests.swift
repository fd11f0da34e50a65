import Testing

@Suite struct ShapeTests {
  func trim(_ start: Int, _ end: Int, offset: Int = 0, mode: Int = 1) -> String {
    "{'ty': 'tm', 's': {'k': \(start)}, 'e': {'k': \(end)}, 'o': {'k': \(offset)}, 'm': \(mode)}"
  }

  let circle = "{'ty': 'el', 'p': {'k': [50, 50]}, 's': {'k': [60, 60]}}"

  @Test func theFirstItemIsInFrontAndAStylePaintsAllBeforeIt() throws {
    let layer = shapes(
      group(box(20, 50, 20, 20), fill(red)), group(box(0, 50, 20, 20), transform: "'p': {'k': [50, 0]}"), fill(green),
      box(80, 50, 20, 20))
    #expect(try picture(layer).row(20, 50, 80) == [red, green, clear])
    #expect(try picture(shapes(box(50, 50, 40, 40), stroke(blue, width: 10), fill(red))).row(32, 50) == [blue, red])
    #expect(try picture(shapes(box(50, 50, 40, 40), fill(red), stroke(blue, width: 10))).row(27, 32) == [blue, red])
  }

  @Test func aStrokeIsAsWideAsItsOwnGroupSays() throws {
    let doubled = "'s': {'k': [200, 200]}"
    let path = line([5, 25], [45, 25])
    #expect(try picture(shapes(group(path, transform: doubled), stroke(red, width: 10))).extent == [10, 45, 90, 55])
    #expect(try picture(shapes(group(path, stroke(red, width: 10), transform: doubled))).extent == [10, 40, 90, 60])
  }

  @Test func aGroupFadesAsOnePicture() throws {
    let layer = shapes(
      group(group(box(40, 50, 40, 20), fill(red)), box(60, 50, 40, 20), fill(blue), transform: "'o': {'k': 50}"))
    #expect(try isNear(picture(layer)[50, 50], 0x800000))
  }

  @Test func holesFollowTheRuleAndTheDirection() throws {
    let inner = box(50, 50, 20, 20)
    #expect(try picture(shapes(circle, inner, fill(red))).row(50) == [red])
    #expect(try picture(shapes(circle, inner, fill(red, extra: "'r': 2"))).row(30, 50) == [red, clear])
    #expect(try picture(shapes(circle, inner.replacing("'rc'", with: "'rc', 'd': 3"), fill(red))).row(50) == [clear])
  }

  @Test func trimsShowWhereFiguresStart() throws {
    let pen = stroke(white, width: 4)
    #expect(try picture(shapes(circle, pen, trim(0, 25))).extent == [50, 18, 82, 50])
    #expect(
      try picture(shapes(circle.replacing("'el'", with: "'el', 'd': 3"), pen, trim(0, 25))).extent == [18, 18, 50, 50])
    #expect(try picture(shapes(box(50, 50, 60, 60), trim(0, 25), pen)).extent == [78, 20, 82, 80])
  }

  @Test func aTrimWrapsRoundWithoutABreak() throws {
    let shown = try picture(shapes(box(50, 50, 60, 60), trim(25, 0, offset: -45), stroke(white, width: 10)))
    #expect(shown.extent == [50, 15, 85, 50])
    #expect(shown[84, 15] == white, "the corner has its miter")
  }

  @Test func aTrimCutsFillsAndOtherTrims() throws {
    #expect(try picture(shapes(circle, trim(0, 50), fill(red))).extent == [50, 20, 80, 80])
    let layer = shapes(line([0, 50], [100, 50]), trim(20, 100), trim(0, 50), stroke(red, width: 10))
    #expect(try picture(layer).extent == [20, 45, 60, 55])
  }

  @Test func pathsAreTrimmedEachByItselfOrInTurn() throws {
    let paths = line([0, 50], [40, 50]) + ", " + line([60, 50], [100, 50])
    let pen = stroke(red, width: 10)
    #expect(try picture(shapes(paths, trim(0, 50), pen)).row(10, 30, 70, 90) == [red, clear, red, clear])
    #expect(try picture(shapes(paths, trim(0, 50, mode: 2), pen)).row(10, 30, 70, 90) == [red, red, clear, clear])
    #expect(
      try picture(shapes(paths, trim(0, 50, offset: 270, mode: 2), pen)).row(10, 30, 70, 90) == [
        red, clear, clear, red,
      ])
  }

  @Test func dashesCanChange() throws {
    let dashes =
      "'d': [{'n': 'd', 'v': {'k': [{'t': 0, 's': [10]}, {'t': 10, 's': [30]}]}}, {'n': 'g', 'v': {'k': 10}}, {'n': 'o', 'v': {'k': 5}}]"
    let showing = try Showing(document(shapes(line([0, 50], [100, 50]), stroke(red, width: 10, extra: dashes))))
    #expect(showing[0].row(2, 10, 20, 30) == [red, clear, red, clear])
    #expect(showing[1].row(2, 10, 30, 40) == [red, red, clear, red])
  }

  @Test func aRepeaterMovesFadesAndCountsItsCopies() throws {
    let count = "{'k': [{'t': 0, 's': [3], 'h': 1}, {'t': 10, 's': [2]}]}"
    let repeater = "{'ty': 'rp', 'c': \(count), 'tr': {'p': {'k': [30, 0]}, 'so': {'k': 100}, 'eo': {'k': 20}}}"
    let showing = try Showing(document(shapes(box(10, 50, 10, 10), fill(red), repeater)))
    #expect(showing[0].row(10, 40, 70) == [red, 0x990000, 0x330000])
    #expect(showing[1].row(10, 40, 70) == [red, 0x330000, clear])
  }

  @Test func whatFollowsARepeaterSeesEachCopy() throws {
    let repeater = "{'ty': 'rp', 'c': {'k': 4}, 'o': {'k': 1}, 'tr': {'p': {'k': [20, 0]}}}"
    let layer = shapes(line([0, 50], [10, 50]), repeater, trim(0, 50, mode: 2), stroke(red, width: 10))
    #expect(try picture(layer).row(5, 25, 45, 65) == [clear, red, red, clear])
  }

  @Test func starsPolygonsAndRoundedCorners() throws {
    let star = "{'ty': 'sr', 'sy': 1, 'p': {'k': [50, 50]}, 'pt': {'k': 4}, 'or': {'k': 40}, 'ir': {'k': 10}}"
    #expect(try picture(shapes(star, fill(red)))[65, 35] == clear)
    let diamond = try picture(shapes(star.replacing("'sy': 1", with: "'sy': 2"), fill(red)))
    #expect([diamond[65, 35], diamond[75, 25], diamond[50, 13]] == [red, clear, red])
    let rounded = try picture(shapes(box(50, 50, 60, 60), "{'ty': 'rd', 'r': {'k': 20}}", fill(red)))
    #expect([rounded[24, 24], rounded[27, 27], rounded[50, 20]] == [clear, red, red])
  }

  @Test func gradientsHaveOpacityStopsOfTheirOwn() throws {
    let stops = "'g': {'p': 2, 'k': {'k': [0, 1, 0, 0, 1, 0, 0, 1, 0.5, 1, 1, 0]}}"
    let shown = try picture(
      shapes(box(50, 50, 100, 100), "{'ty': 'gf', 't': 1, 's': {'k': [0.5, 0]}, 'e': {'k': [100.5, 0]}, \(stops)}"))
    #expect(isNear(shown[25, 50], 0xBF0040) && isNear(shown[75, 50], 0x200060))
  }

  @Test func aRadialGradientHasAHighlight() throws {
    let stops = "'g': {'p': 2, 'k': {'k': [0, 1, 1, 1, 1, 0, 0, 0]}}, 'h': {'k': 50}, 'a': {'k': 90}"
    let shown = try picture(
      shapes(
        box(50, 50, 100, 100), "{'ty': 'gf', 't': 2, 's': {'k': [50.5, 50.5]}, 'e': {'k': [90.5, 50.5]}, \(stops)}"))
    #expect(isNear(shown[50, 70], white) && isNear(shown[50, 40], 0x808080) && isNear(shown[50, 80], 0x808080))
  }

  @Test func oldFilesHaveColoursUpTo255AndSayElsewhereThatAPathIsClosed() throws {
    let path = "{'ty': 'sh', 'closed': true, 'ks': {'k': {'v': [[20, 20], [80, 20], [80, 80], [20, 80]]}}}"
    let layer = shapes(path, "{'ty': 'st', 'c': {'k': [255, 51, 0, 255]}, 'w': {'k': 10}}")
    #expect(try Showing(document(layer, version: "4.0.0"))[0].row(20) == [0xFF3300])
  }
}
