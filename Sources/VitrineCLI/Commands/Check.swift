import VitrineControl
import VitrineScene
import VitrineSystem

extension Command {
  static var check: Command {
    Command(
      name: "check", operands: "[SCENE...]", operandCount: 0...Int.max, summary: "List every problem in a scene",
      details: "Each is one line, FILE:LINE:COLUMN: message. With none, it prints nothing and exits with 0."
    ) { arguments throws(Failure) in
      let problems = (arguments.operands.isEmpty ? [Configuration.load().scene] : arguments.operands).flatMap { scene in
        do throws(SceneError) {
          return try Scene.load(scene).warnings
        } catch {
          return error.problems.map { $0.description }
        }
      }
      for problem in problems { Log.writeLine(problem) }
      if !problems.isEmpty { throw .reported }
    }
  }
}
