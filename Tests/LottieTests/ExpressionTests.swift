import Testing
import VitrineArtwork

@Suite struct ExpressionTests {
  /// A hidden layer that expressions can read.
  let controls = shapes(
    group(box(0, 0, 24, 8), transform: "'p': {'k': [70, 20]}", name: "Bar"),
    extra: """
      'ind': 2, 'ks': {'p': {'k': [{'t': 0, 's': [10, 10]}, {'t': 40, 's': [90, 50]}]}},
      'ef': [{'ty': 5, 'nm': 'Reach', 'mn': 'ADBE Slider Control', 'ef': [{'nm': 'Slider', 'v': {'k': 30}}]}]
      """)

  /// A dot that moves from (20, 50) to (40, 50) in the first second, but for `code`.
  func showing(_ code: String) throws -> Showing {
    let keys = "[{'t': 0, 's': [20, 50]}, {'t': 10, 's': [40, 50]}]"
    let layer = dot("'p': {'k': \(keys), 'x': 'var $bm_rt;\\n\(code)'}").replacing("'Shapes'", with: "'Dot'")
    return try Showing(document(layer, controls))
  }

  @Test(arguments: [
    ("$bm_rt = thisComp.layer(`Shapes`).transform.position;", [50, 30]),
    ("$bm_rt = thisComp.layer(index + 1).position.valueAtTime(time - 1)", [30, 20]),
    ("var l = thisComp.layer(2);\\n$bm_rt = l.content(`Bar`)(`Transform`)(`ADBE Vector Position`);", [70, 20]),
    ("$bm_rt = $bm_sum(value, [0, thisComp.layer(`Shapes`).effect(`Reach`)(1)]); // lower", [40, 80]),
    ("$bm_rt = [linear(time, 1, 5, 0, 80), clamp(-3 * -2 + 7 % 4, 10, thisComp.height)]", [20, 10]),
    ("if (time > 3) { $bm_rt = [0, 0]; }", [40, 50]),
    ("a = b = 2; a *= 20; b--; try { $bm_rt = b ? [a, Math.max(a, 60)] : 0 } catch (e) { other() }", [40, 60]),
    // After its last keyframe the dot overshoots by 20 pixels a second, times sin(90°), times 1.5.
    (
      "n = nearestKey(time).index; t = time - key(n).time; v = velocityAtTime(key(numKeys).time - 0.01);"
        + "$bm_rt = value + v * Math.sin(t * Math.PI / 2) * 1.5 / Math.exp(0);", [70, 50]
    ),
  ])
  func linksAndFormulasAreFollowed(code: String, center: [Int]) throws {
    let showing = try showing(code)
    #expect(showing.layer.artwork.omissions == [])
    #expect(showing[2].center == center)
  }

  @Test(arguments: [
    "$bm_rt = wiggle(2, 30);", "for (i = 0; i < 9; i++) { $bm_rt = [i, i]; }", "while (true) {}",
    "function f() { return f(); } $bm_rt = f();", "$bm_rt = thisComp.layer(`Gone`).position;",
    "$bm_rt = transform.position;",
    "$bm_rt = " + String(repeating: "(", count: 5000), "$bm_rt = 1" + String(repeating: " + 1", count: 3000),
  ])
  func anythingElseIsNamedAndLeavesTheKeyframes(code: String) throws {
    let showing = try showing(code)
    #expect(showing.layer.artwork.omissions.count == 1)
    #expect(showing[2].center == [40, 50])
  }

  @Test func aPathCanBeLinkedAndAStillFormulaNeedsNoFrames() throws {
    let source = group(line([10, 50], [60, 50]).replacing("'sh'", with: "'sh', 'nm': 'Path 1'"), name: "Source")
    let copy = "{'ty': 'sh', 'ks': {'k': {'v': []}, 'x': '$bm_rt = content(`Source`).content(`Path 1`).path;'}}"
    let pen = stroke(red, width: 2).replacing("'w': {", with: "'w': {'x': '$bm_rt = value * 5', ")
    let showing = try Showing(document(shapes(source, group(copy, pen))))
    #expect(showing[0].extent == [10, 45, 60, 55] && showing.nextChange == 10)
  }
}
