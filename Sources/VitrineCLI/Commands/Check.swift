import VitrineScene
import VitrineSystem

extension Command {
  static var check: Command {
    Command(
      name: "check", operands: "[SCENE]", operandCount: 0...1, summary: "List every problem in a scene",
      details: "Each is one line, FILE:LINE:COLUMN: message. With none, it prints nothing and exits with 0."
    ) { arguments throws(Failure) in
      let problems: [String]
      do throws(SceneError) {
        problems = try Scene.load(arguments.scene).warnings
      } catch {
        problems = error.problems.map { $0.description }
      }
      for problem in problems { Log.writeLine(problem) }
      if !problems.isEmpty { throw .reported }
    }
  }
}
