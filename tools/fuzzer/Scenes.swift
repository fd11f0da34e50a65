import Foundation
import VitrineCompositor
import VitrineControl
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSnapshot

/// A scene file, loaded, played, given awkward values and resized.
func fuzzScene(_ bytes: [UInt8]) throws {
  // A scene may name files, and the fuzzer has no business with the machine's.
  guard !["/dev", "/proc", "/sys"].contains(where: String(decoding: bytes, as: UTF8.self).contains) else { return }
  let player = Player(try Scene.load(scratchFile(bytes)))
  player.play(for: 0.1)
  for text in ["0.6", "-1e300", "failed", #"[{"id": 1, "name": 2}, null, [3]]"#] {
    for value in player.scene.values.prefix(8) { try? player.scene.set([(value.name, text)], animated: true) }
    player.play(for: 0.2)
  }
  player.instance.resize(to: Size(width: 1, height: 300))
  player.play(for: 400 * 86_400)
}

/// A theme's name on the first line, and then a `NAME=VALUE` on each.
func fuzzValues(_ bytes: [UInt8]) throws {
  let lines = bytes.split(separator: UInt8(ascii: "\n"))
  guard let theme = lines.first.map({ String(decoding: $0, as: UTF8.self) }), Scene.themes.contains(theme) else {
    return
  }
  let player = Player(try Scene.load(theme))
  for line in lines.dropFirst().prefix(6) {
    var scanner = LineScanner(line)
    let before = player.scene.values.map(\.text)
    if (try? player.scene.set(scanner.assignments(), animated: true)) == nil {
      check(player.scene.values.map(\.text) == before, "a refused value changes nothing")
    } else {
      player.play(for: 0.1)
    }
  }
}

/// A stream of JSON, for a scene with lists.
func fuzzFeed(_ bytes: [UInt8]) throws {
  let scene = """
    values: {price: 1, car: {soc: 0}, rows: {default: [], staleAfter: 1s}}
    sublayers:
      - {type: bar, value: "${car.soc / sum(rows.kwh)}"}
      - type: list
        items: $rows
        key: id
        pageInterval: 1s
        template:
          type: row
          isHidden: ${item.id == 3}
          sublayers:
            - {type: text, fontSize: $item.size, text: "$item.name ${item.kwh * price:0.0} ${until(item.time):mm:ss}"}
            - {type: list, items: $item.rows, as: part, template: {type: statusLight, status: $part}}
    """
  let player = Player(try Scene.load(scratchFile(Array(scene.utf8))))
  let updates = try JSONUpdate.all(in: bytes)
  for update in updates.prefix(6) {
    let sent = Request.json(update).line
    check((try? Request(line: Array(sent.utf8)[...]))?.line == sent, "a document survives being sent")
    try? player.scene.set(player.scene.assignments(for: update), animated: true)
    player.play(for: 0.1)
  }
  player.play(for: 400 * 86_400)
}

func fuzzColor(_ bytes: [UInt8]) {
  guard let color = Color(css: String(decoding: bytes, as: UTF8.self)) else { return }
  check([color.red, color.green, color.blue, color.alpha].allSatisfy(\.isFinite), "a colour's channels are numbers")
}

/// A replay script. On a small screen, its first frames are played too.
func fuzzScript(_ bytes: [UInt8]) throws {
  var script = try Script(bytes: bytes, file: "input.script")
  check(script.snapshots.allSatisfy { !$0.name.utf8.contains(UInt8(ascii: "/")) }, "a snapshot names no folder")
  check(script.steps.map(\.time) == script.steps.map(\.time).sorted(), "steps are in order")
  guard script.sizes(from: 0, to: script.end).allSatisfy({ $0.width * $0.height <= 320 * 240 }) else { return }
  script.values.removeAll { $0.text.utf8.contains(UInt8(ascii: "/")) }
  try Replay(script, scene: "retro").run(until: min(script.end, 50_000_000))
}

/// A scene on a small screen.
private final class Player {
  let scene: Scene
  let instance: SceneInstance
  private let canvas = Canvas()

  init(_ scene: Scene) {
    self.scene = scene
    instance = scene.makeInstance(size: canvas.compositor.sceneSize)
    play(for: 0)
  }

  func play(for seconds: Double) {
    let time = instance.tree.time + Nanoseconds(seconds * 1e9)
    scene.refresh(at: time)
    canvas.show(instance.tree, at: time)
  }
}
