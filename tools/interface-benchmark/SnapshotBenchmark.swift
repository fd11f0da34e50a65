import Foundation
import Testing
import VitrineModel
import VitrineScene
import VitrineTesting

/// Times passing assertions, each of which loads a theme, plays it for half a second, paints it, and reads and compares
/// its reference. `tools/bench --interfaces` runs it twice: first to record, and then to measure.
@Test func snapshots() {
  let count = ProcessInfo.processInfo.environment["VITRINE_RECORD"] == nil ? 1000 : Scene.themes.count
  let start = clock()
  let elapsed = ContinuousClock().measure {
    for index in 0..<count {
      let theme = Scene.themes[index % Scene.themes.count]
      assertSnapshot(ofScene: theme, values: ["progress": "60%", "message": "Starting"], at: [0.5], named: theme)
    }
  }
  let times = String(format: "%.2f s (CPU %.2f s)", elapsed / .seconds(1), Double(clock() - start) / 1e6)
  print("\(count) passing 800x480 snapshots from a debug build: \(times)")
}
