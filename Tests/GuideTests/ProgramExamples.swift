// The examples of docs/reference/programs.md. They are compiled but never run, as they would take over the machine's
// display. Tests/Program/library runs the same calls offscreen.

import Vitrine

func showBootScreen() {
  let bar = RetroProgressBar()
  bar.placement = Placement(width: .percent(60), height: 24)
  bar.cornerRadius = 12
  let root = Layer()
  root.addSublayer(bar)

  let runtime = Runtime(showing: LayerTree(root: root))
  bar.setValueWithAnimation(1, duration: 5) { runtime.stop() }
  runtime.run()
}

@MainActor func drive(_ player: ScenePlayer, card: Layer, label: TextLayer) async throws {
  let source = PolledSource(interval: .seconds(5)) { _ in .text("\(Int.random(in: 0...100))%") }
  try player.attach(source, to: "progress")

  await card.animate(duration: 0.5) { card.opacity = 0.2 }
  await card.play(SpringAnimation(.scale, from: 0.5, to: 1))

  Runtime.post { label.string = "Connected" }
}

final class Battery: Layer {
  var charge = 0.0 { didSet { backgroundColor = charge < 0.2 ? .systemRed : .systemGreen } }
}

func showBattery() throws -> ScenePlayer {
  let battery = WidgetType("battery", make: { Battery() }, keys: [.number("charge", \.charge)])
  return try ScenePlayer(showing: "panel.yaml", widgets: [battery])
}
