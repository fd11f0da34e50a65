import Foundation
import VitrineArtwork
import VitrineAssets
import VitrineModel
import VitrineSystem

/// A Lottie file or archive, played, given other colours and texts, and ended.
func fuzzLottie(_ bytes: [UInt8]) throws {
  let fonts = FontFinder(folders: ["/usr/share/fonts/truetype/dejavu"])
  let artwork = try Artwork.decode(bytes, name: "input.json", fonts: fonts)
  guard let timeline = artwork.timeline else { return }
  check(timeline.duration > 0, "an animation takes time")
  let layer = ArtworkLayer(artwork)
  layer.frame = Rect(x: 0, y: 0, width: 64, height: 64)
  let canvas = Canvas()
  let tree = canvas.makeTree([layer])
  for share in [0, 0.3, 0.8, 1.1] { canvas.show(tree, at: Nanoseconds(share * timeline.duration * 1e9)) }
  for name in artwork.colorNames.prefix(2) { layer.substitutions.colors[name] = .white }
  for name in artwork.textNames.prefix(2) { layer.substitutions.texts[name] = "a I\n" }
  tree.leaveScreen(within: 1)
  for _ in 0..<2 { canvas.show(tree, at: tree.time + 600_000_000) }
  canvas.checkAgainstFullRepaint(of: tree)
}

/// Any text. Where Foundation reads it too, the two agree on its lists.
func fuzzJSON(_ bytes: [UInt8]) throws {
  func walk(_ value: JSON, beside other: Any?) {
    _ = (value.flag, value.number, value.numberText, value.string, value["a"].exists)
    let others = other as? [Any]
    if let others { check(Array(value.elements).count == others.count, "a list has the same length") }
    for (index, element) in value.elements.enumerated() { walk(element, beside: others?[index]) }
    for member in value.members { walk(member.value, beside: nil) }
  }
  walk(try JSON(bytes), beside: try? JSONSerialization.jsonObject(with: Data(bytes)))
}
