import Testing
import VitrineArtwork

@Suite struct KeyframeTests {
  @Test(arguments: [
    "[{'t': 10, 's': [10, 50]}, {'t': 50, 's': [90, 50]}]",
    "[{'t': 10, 's': [10, 50], 'e': [90, 50]}, {'t': 50}]",
  ])
  func aValueMovesBetweenItsKeyframesAndRestsOutsideThem(keys: String) throws {
    let showing = try Showing(document(dot("'p': {'k': \(keys)}")))
    #expect([0, 2, 3, 8].map { showing[$0].center[0] } == [10, 30, 50, 90])
  }

  @Test func eachAxisHasItsOwnEasing() throws {
    // The handles of the second axis give progress = time cubed.
    let easing = "'o': {'x': [0.2, 0.33333], 'y': [0.2, 0]}, 'i': {'x': [0.8, 0.66667], 'y': [0.8, 0]}"
    let layer = dot("'p': {'k': [{'t': 0, 's': [10, 10], \(easing)}, {'t': 40, 's': [90, 90]}]}")
    #expect(try picture(layer, at: 20).center == [50, 20])
  }

  @Test func aHeldValueChangesOnItsFrameEvenIfTheTimeWasRoundedDown() throws {
    let showing = try Showing(document(dot("'p': {'k': [{'t': 0, 's': [10, 50], 'h': 1}, {'t': 30, 's': [90, 50]}]}")))
    #expect(showing.nextChange == 3)
    #expect([2.99, 2.999_999].map { showing[$0].center[0] } == [10, 90])
  }

  @Test func aPositionFollowsItsCurveAndCanTurnAlongIt() throws {
    // The middle of this curve lies three quarters of the handles above its ends.
    let keys = "'p': {'k': [{'t': 0, 's': [20, 80], 'to': [0, -80], 'ti': [0, -80]}, {'t': 40, 's': [80, 80]}]}"
    #expect(try picture(dot(keys), at: 20).center == [50, 20])
    let arrow = shapes(box(0, 0, 20, 4), fill(white), extra: "'ao': 1, 'ks': {\(keys)}")
    #expect(try picture(arrow, at: 0).extent == [18, 70, 22, 90])
    #expect(try picture(arrow, at: 20).extent == [40, 18, 60, 22])
  }

  @Test func aRotationRunsThroughWholeTurns() throws {
    let layer = dot(
      "'p': {'k': [50, 50]}, 'a': {'k': [-30, 0]}, 'r': {'k': [{'t': 0, 's': [0]}, {'t': 80, 's': [720]}]}")
    #expect(try [10, 20, 70].map { try picture(layer, at: $0).center } == [[50, 80], [20, 50], [50, 20]])
  }

  @Test func coordinatesCanBeApartAndASkewLeansTheTopRight() throws {
    #expect(try picture(dot("'p': {'s': true, 'x': {'k': 20}, 'y': {'k': 70}}")).center == [20, 70])
    #expect(try picture(dot("'p': {'k': [50, 50]}, 'a': {'k': [0, 30]}, 'sk': {'k': 45}")).center == [80, 20])
  }

  @Test(arguments: [
    ("loopOut()", [30, 50, 30]), ("var $bm_rt;\\n$bm_rt = loopOut(`pingpong`);", [50, 30, 30]),
    ("loopOut(type = `cycle`, numKeyframes = 1) // again", [50, 50, 50]),
    ("loopOutDuration(`cycle`, 1)", [50, 50, 50]),
    ("loopOut(`offset`)", [70, 90, nil]), ("loopOut(`continue`)", [70, 90, nil]),
  ])
  func loopExpressionsRepeatTheKeyframes(code: String, places: [Int?]) throws {
    let keys = "[{'t': 0, 's': [20, 50]}, {'t': 10, 's': [40, 50]}, {'t': 20, 's': [60, 50]}]"
    let showing = try Showing(document(dot("'p': {'k': \(keys), 'x': '\(code)'}")))
    #expect(showing.layer.artwork.omissions == [])
    #expect([2.5, 3.5, 4.5].map { showing[$0].center.first } == places)
  }

  @Test func loopsRunBeforeTheKeyframesToo() throws {
    let keys = "[{'t': 40, 's': [20, 50]}, {'t': 60, 's': [60, 50]}]"
    let code = "$bm_rt = $bm_sub($bm_sum(loopIn(), loopOut()), value);"
    let showing = try Showing(document(dot("'p': {'k': \(keys), 'x': '\(code)'}")))
    #expect([0.5, 7.5].map { showing[$0].center[0] } == [30, 50])
  }

  @Test func aPathMorphsFromLinesToCurves() throws {
    let corners = "'c': true, 'v': [[20, 50], [80, 50], [50, 90]]"
    let bent = "\(corners), 'o': [[0, -40], [0, 0], [0, 0]], 'i': [[0, 0], [0, -40], [0, 0]]"
    let layer = shapes(
      "{'ty': 'sh', 'ks': {'k': [{'t': 0, 's': [{\(corners)}]}, {'t': 30, 's': [{\(bent)}]}]}}", fill(red))
    #expect(try [0, 10, 30].map { try picture(layer, at: $0).extent[1] } == [50, 40, 20])
  }

  @Test func aStillStretchNeedsNoFrames() throws {
    let keys = "[{'t': 0, 's': [10, 50]}, {'t': 10, 's': [50, 50]}, {'t': 60, 's': [50, 50]}, {'t': 70, 's': [90, 50]}]"
    let spinning = "'r': {'k': [{'t': 0, 's': [0]}, {'t': 100, 's': [900]}]}"
    let showing = try Showing(document(dot("'p': {'k': \(keys)}"), dot(spinning, extra: "'ip': 80")))
    #expect(showing.nextChange == 0)
    _ = showing[1]
    #expect(showing.nextChange == 6)
    _ = showing[7]
    #expect(showing.nextChange == 8)
  }
}
