import VitrineBoot
import VitrineBundle
import VitrineControl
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
        An earlier bundle there is replaced, completely or not at all. If any other file is in the way, nothing is written.
        """,
      options: [output, keepSettings]
    ) { arguments throws(Failure) in
      guard let folder = arguments.text(output) else { throw .usage("bundle needs -o DIR") }
      // This boot's kernel arguments are no part of the next one's.
      let takesSettings = arguments.operands.isEmpty || arguments.has(keepSettings)
      let configuration = takesSettings ? Configuration.load(kernelCommandLine: "") : .empty
      let bundle = try Failure.wrapping { () throws(VitrineError) in
        try Bundle(configuration, replacement: arguments.operands.first)
      }
      for warning in configuration.sortedByLine(configuration.badSettings + bundle.warnings) {
        Log.write(warning)
      }
      try Failure.wrapping { () throws(VitrineError) in try bundle.write(into: folder) }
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
      let megabytes = (Double(bytes) / 1e6).decimalText(decimals: 1)
      return "\(bytes) bytes" + (megabytes == "0.0" ? "" : " (\(megabytes) MB)")
        + " in \(files.count) file" + (files.count == 1 ? "" : "s")
    }
    let rows = parts.map { name, role in (name, files.filter { $0.role == role }) }.filter { !$0.1.isEmpty }
    return table((rows + [("total", files)]).map { ($0.0, size(of: $0.1)) })
  }
}
