import Foundation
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

  @Test(arguments: Scene.themes, [false, true]) func noTextsOverlapOnATinyScreen(theme: String, isMono: Bool) throws {
    let scene = try Scene.load(theme)
    try scene.set(["message": "Starting the network", "progress": "0.5"])
    let screen = scene.show()
    screen.tree.traits.isMonochrome = isMono
    for (width, height) in [(128.0, 64.0), (256, 64), (160, 80), (128, 128), (296, 128), (240, 135), (80, 160)] {
      screen.resize(to: Size(width: width, height: height))
      let whole = screen.run(to: 0).tree.root.bounds
      // The reveal's title is behind its ring until that opens.
      let frames = textFrames(in: screen.tree.root, except: screen.layer(named: "loader"))
      let overlaps = frames.indices.filter { index in
        frames[..<index].contains { !$0.intersection(frames[index]).isEmpty }
      }
      #expect(overlaps == [] && screen.layoutProblems == [], "\(width)x\(height)")
      #expect(frames.filter { $0.union(whole) != whole } == [], "\(width)x\(height)")
    }
  }

  @Test(arguments: Scene.themes, ["booting", "updating", "stalled"])
  func aStuckBarStillShowsLife(theme: String, state: String) throws {
    for progress in ["0", "0.5"] {
      let scene = try Scene.load(theme)
      try scene.set(["state": state, "progress": progress])
      let screen = scene.show(240, 160)
      let pictures = stride(from: 60, to: 65, by: 0.45).map { screen.run(to: $0).pixels }
      #expect(Set(pictures).count > 1, "at \(progress)")
    }
  }

  @Test(arguments: Scene.themes) func everyWordComesFromADocumentedValue(theme: String) throws {
    let page = try String(contentsOf: repository.appending(path: "docs/reference/themes.md"), encoding: .utf8)
    let scene = try Scene.load(theme)
    let words = scene.values.map { $0.name }.filter { $0.hasSuffix("Text") || ["notice", "title"].contains($0) }
    #expect(words.contains("stoppedText") && words.filter { !page.contains("`\($0)`") } == [])
    // What is read from the device is no wording of the theme's.
    let readings = ["date", "uptime"].filter(scene.declares)
    try scene.set((words + readings).map { ($0, "0") }, animated: false)
    for state in ValueTable.standardStates {
      try scene.set(["state": state])
      let shown = texts(in: scene.show(800, 480).tree.root).joined(separator: " ")
      #expect(shown.contains("0") && !shown.contains(/[A-Za-z]{2}/), "\(state): \(shown)")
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

  private func texts(in layer: Layer) -> [String] {
    [(layer as? TextLayer)?.string ?? ""] + layer.sublayers.flatMap(texts)
  }

  private func textFrames(in layer: Layer, except skipped: Layer? = nil) -> [Rect] {
    if layer.isHidden || layer === skipped { return [] }
    if layer is TextLayer { return [layer.convert(layer.bounds, to: nil)] }
    return layer.sublayers.flatMap { textFrames(in: $0, except: skipped) }.sorted {
      ($0.minY, $0.minX) < ($1.minY, $1.minX)
    }
  }
}
