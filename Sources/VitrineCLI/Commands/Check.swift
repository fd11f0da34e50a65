import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

extension Command {
  static var check: Command {
    Command(
      name: "check", operands: "[SCENE...]", operandCount: 0...Int.max, summary: "List every problem in a scene",
      details: "Each is one line, FILE:LINE:COLUMN: message. With none, it prints nothing and exits with 0.",
      options: [.size, .set]
    ) { arguments throws(Failure) in
      let size = try arguments.value(.size, .size) ?? OffscreenDisplay.defaultSize
      let values = try arguments.values(.set, .assignment)
      let problems = (arguments.operands.isEmpty ? [Configuration.load().scene] : arguments.operands).flatMap {
        scene -> [String] in
        do throws(SceneError) {
          let loaded = try Scene.load(scene)
          do throws(VitrineError) { try loaded.set(values, animated: false) } catch {
            return ["\(scene): \(error.description)"]
          }
          let screen = Size(width: Double(size.width), height: Double(size.height))
          return loaded.warnings + loaded.layoutProblems(onScreenOf: screen).map { $0.description }
        } catch {
          return error.problems.map { $0.description }
        }
      }
      for problem in problems { Log.writeLine(problem) }
      if !problems.isEmpty { throw .reported }
    }
  }
}
