import VitrineBoot
import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

extension Command {
  static var check: Command {
    Command(
      name: "check", operands: "[SCENE...]", operandCount: 0...Int.max,
      summary: "List every problem in a scene, or in what the next boot will use",
      details: """
        Each is one line, FILE:LINE:COLUMN: message. With none, it prints nothing and exits with 0.
        With no SCENE, it checks each line of the configuration, each scene that it names and each value that it sets.
        """,
      options: [.size, .set]
    ) { arguments throws(Failure) in
      let size = try arguments.value(.size, .size)
      let values = try arguments.values(.set, .assignment)
      var problems = arguments.operands.flatMap {
        Scene.problems(
          in: $0, with: values, onScreenOf: (size ?? OffscreenDisplay.defaultSize).sceneSize(turned: .upright))
      }
      if arguments.operands.isEmpty { problems = Configuration.load().problemsOfNextBoot(size: size, values: values) }
      for problem in problems { Log.writeLine(problem) }
      if !problems.isEmpty { throw .reported }
    }
  }
}
