import VitrineScene

extension Command {
  static var schema: Command {
    Command(
      name: "schema", summary: "Print a JSON Schema of scene files, for editors",
      details: "The package has a copy, in /usr/share/vitrine/scene.schema.json."
    ) { _ throws(Failure) in try printLines([Scene.schema]) }
  }
}
