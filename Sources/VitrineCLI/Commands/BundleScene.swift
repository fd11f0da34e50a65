import VitrineBundle
import VitrineControl
import VitrineScene
import VitrineSystem

extension Command {
  static var bundle: Command {
    let output = Option(name: "out", letter: "o", value: "DIR", help: "The root tree to write or add to")
    let keepSettings = Option(name: "keep-settings", help: "Take this machine's other settings, even with a SCENE")
    return Command(
      name: "bundle", operands: "[SCENE]", operandCount: 0...1, summary: "Gather a root tree that runs a scene",
      details: """
        DIR gets this program, its libraries, the scene's files and fonts, and a configuration that names the scene.
        With no SCENE, it gets this machine's configured scenes and settings.
        An earlier bundle there is replaced. If any other file is in the way, nothing is written.
        """,
      options: [output, keepSettings]
    ) { arguments throws(Failure) in
      guard let folder = arguments.texts(output).last, !folder.isEmpty else { throw .usage("bundle needs -o DIR") }
      var scenes: [Bundle.Setting] = arguments.operands.map { ("scene", $0) }
      var settings: [Bundle.Setting] = []
      if scenes.isEmpty || arguments.has(keepSettings) {
        // This boot's kernel arguments are no part of the next one's.
        let configuration = Configuration.load(kernelCommandLine: "")
        for problem in configuration.problems { Log.write(problem) }
        if scenes.isEmpty {
          guard configuration.problems.isEmpty else { throw .reported }
          scenes = [("scene", configuration.scene)]
          if let other = configuration.scene(key: "shutdown-scene") { scenes.append(("shutdown-scene", other)) }
        }
        settings = configuration.settings.map { ($0.key, $0.value) }
        settings.removeAll { $0.key == "scene" || $0.key == "shutdown-scene" }
      }
      let bundle: Bundle
      do throws(VitrineError) {
        bundle = try Bundle(scenes: scenes, settings: settings)
        try bundle.write(into: folder)
      } catch {
        throw .job(error.description)
      }
      try printLines(bundle.sizeReport)
    }
  }
}

extension Bundle {
  fileprivate var sizeReport: [String] {
    let parts: [(String, File.Role)] = [
      ("program", .program), ("libraries", .library), ("fonts", .font), ("scene", .scene),
      ("configuration", .configuration),
    ]
    func size(of files: [File]) -> String {
      let bytes = files.reduce(0) { $0 + $1.contents.count }
      let tenths = (bytes + 50_000) / 100_000
      return "\(bytes) bytes" + (tenths > 0 ? " (\(tenths / 10).\(tenths % 10) MB)" : "")
        + " in \(files.count) file" + (files.count == 1 ? "" : "s")
    }
    let rows = parts.map { name, role in (name, files.filter { $0.role == role }) }.filter { !$0.1.isEmpty }
    return table((rows + [("total", files)]).map { ($0.0, size(of: $0.1)) })
  }
}
