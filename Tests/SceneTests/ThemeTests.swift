import Testing
import VitrineModel
import VitrineWidgets

@testable import VitrineScene

@Suite struct ThemeTests {
  @Test(arguments: Scene.themes) func showsProgressMessageAndState(theme: String) throws {
    let scene = try Scene.load(theme)
    let screen = scene.show(320, 240)
    var pictures = [screen.pixels]
    let others = ["stalled", "failed", scene["state"] == "ready" ? "booting" : "ready"]
    for change in [("progress", "42%"), ("message", "Checking disks")] + others.map({ ("state", $0) }) {
      try scene.set([change], animated: false)
      pictures.append(screen.run(to: 0).pixels)
    }
    #expect(scene.warnings == [] && Set(pictures).count == pictures.count)
  }

  @Test(arguments: Scene.themes) func keepsItsTextOnEveryScreen(theme: String) throws {
    let scene = try load("extends: \(theme)\nvalues: {logo: logo.png, title: Acme Ticket Machines}")
    try scene.set(["message": String(repeating: "A long message. ", count: 20), "progress": "0.5"])
    let screen = scene.show()
    for (width, height) in [(240.0, 240.0), (320, 240), (240, 320), (800, 480), (1080, 1920), (3840, 2160)] {
      screen.resize(to: Size(width: width, height: height))
      let resized = textFrames(in: screen.run(to: 0).tree.root)
      let fresh = textFrames(in: scene.show(width, height).tree.root)
      let whole = screen.tree.root.bounds
      #expect(resized == fresh && !fresh.isEmpty && screen.layoutProblems == [], "\(width)x\(height)")
      #expect(fresh.filter { $0.isEmpty || $0.union(whole) != whole } == [], "\(width)x\(height)")
    }
  }

  @Test func revealOpensAtFullProgressAndCanStartAgain() throws {
    let scene = try Scene.load("reveal")
    let screen = scene.show()
    let loader = try #require(screen["loader"] as? CircularLoader)
    try scene.set(["progress": "1"], animated: true)
    screen.run(to: 0, 0.5)
    #expect(loader.state == .revealing && (scene.show()["loader"] as? CircularLoader)?.state == .revealed)
    try scene.set(["progress": "0.3"], animated: true)
    #expect(loader.state == .loading && loader.progress == 0.3)
  }

  @Test func theSpinnerRestsOnceTheBootHasEnded() throws {
    let scene = try Scene.load("spinner")
    let screen = scene.show()
    #expect(screen.tree.nextChange != nil)
    try scene.set(["state": "failed"], animated: true)
    #expect(screen.run(to: 0, 1, 2).tree.nextChange == nil)
  }

  private func textFrames(in layer: Layer) -> [Rect] {
    if layer.isHidden { return [] }
    if layer is TextLayer { return [layer.convert(layer.bounds, to: nil)] }
    return layer.sublayers.flatMap(textFrames).sorted { ($0.minY, $0.minX) < ($1.minY, $1.minX) }
  }
}
