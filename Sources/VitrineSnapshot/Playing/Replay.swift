import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineSystem

/// A script being played on a stage.
package final class Replay {
  package let stage: Stage
  private let file: String
  private var steps: ArraySlice<Script.Step>

  /// Starts `script` on `scene`, whatever scene it names itself.
  package convenience init(_ script: Script, scene: String) throws(VitrineError) {
    self.init(script, on: try Stage(loading: script.request(for: scene), on: script.setup))
  }

  /// Shows the first frame of a stage that has been given the script's starting values.
  init(_ script: Script, on stage: Stage) {
    self.stage = stage
    file = script.file
    steps = script.steps[...]
    stage.showFirstFrame()
  }

  /// Plays every frame and carries out every command up to `time`, those at that instant included.
  package func run(until time: Nanoseconds) throws(VitrineError) {
    while let step = steps.first, step.time <= time {
      steps.removeFirst()
      // Commands that share a time take effect together.
      if step.time > stage.now { stage.run(until: step.time) }
      do { try perform(step.action) } catch { throw VitrineError("\(file):\(step.line): \(error.description)") }
    }
    stage.run(until: time)
  }

  private func perform(_ action: Script.Action) throws(VitrineError) {
    switch action {
    case .set(let assignments): try stage.set(assignments: assignments)
    case .json(let update): try stage.scenePlayer().set(update)
    case .step(let step): try stage.step(step.name, backwards: step.isBackwards)
    case .press(let key): try stage.scenePlayer().press(key)
    case .resize(let size): try stage.resize(to: size)
    case .rotate(let rotation): stage.rotation = rotation
    case .format(let format): stage.format = format.layout
    case .frameInterval(let interval): stage.frameInterval = Double(interval) / 1e9
    case .connect(let isPluggedIn): stage.isPluggedIn = isPluggedIn
    }
  }
}
