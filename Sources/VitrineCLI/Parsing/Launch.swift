import VitrineBoot
import VitrineCompositor
import VitrineControl
import VitrineDaemon
import VitrinePlayer
import VitrineSnapshot
import VitrineSystem

/// A daemon about to start: the arguments of `show`, over the kernel's, over the configuration file.
struct Launch {
  var options: DaemonOptions
  var boot: BootOptions
  private let configuration: Configuration
  private let overlays: Overlays
  private let recordingPath: String?

  /// The options of `show` that are keys of the configuration too.
  private static var optionKeys: [String] {
    [
      "set", "output", "device", "connector", "exclude-connector", "force-connector", "size", "mode", "rotate",
      "format", "fps", "buffers", "blank-after", "keep-console", "group", "psplash", "progress", "timeout", "tty",
    ]
  }
  private static var textKeys: [String] { ["scene", "shutdown-scene", "shutdown-message", "reboot-message"] }
  /// These say how to show a boot, so they do not apply to a daemon that shows something else.
  private static var splashKeys: [String] { ["psplash", "progress", "timeout"] }

  /// A bad setting is logged and passed over, since a typing mistake must not cost a device its screen.
  init(_ arguments: Arguments, configuration: Configuration) throws(Failure) {
    self.configuration = configuration
    (overlays, recordingPath) = (try arguments.overlays(), arguments.texts(.record).last)
    for problem in configuration.problems { Log.write(problem) }
    let isSplash = arguments.has(.plymouth) || arguments.has(.psplash)
    var (fileWords, kernelWords, values) = ([String](), [String](), [Assignment]())
    for setting in configuration.settings {
      do throws(Failure) {
        let words = try Self.words(for: setting)
        if setting.key == "set" {
          values += try parseAssignments([setting.value])
        } else if setting.key == "mode" && arguments.has(.size) {
          continue
        } else if configuration[setting.key]?.flag == false && words == ["--" + setting.key] {
          continue
        } else if isSplash || !Self.splashKeys.contains(setting.key) {
          if setting.isFromKernel { kernelWords += words } else { fileWords += words }
        }
      } catch {
        if case .usage(let message) = error { Log.write("\(setting.origin): \(message)") }
      }
    }
    var merged = arguments
    for words in [kernelWords, fileWords] {
      merged = merged.following(
        try Arguments(words, for: .show), replacing: [.connector, .excludeConnector, .forceConnector])
    }

    let named = arguments.operands.first
    (options, boot) = try merged.daemonOptions(scene: named ?? configuration.scene)
    if named == nil { boot.values = values }
    if named == nil || isSplash { options.fallbackScene = Configuration.builtInScene }
    // The fall-back may lack them.
    if isSplash { (boot.values, options.values) = (boot.values + options.values, []) }
    // The configuration's values are set last, and must not undo those of the command line.
    boot.values.removeAll { value in options.values.contains { $0.name == value.name } }
    boot.shutdownMessage = configuration["shutdown-message"]?.value ?? boot.shutdownMessage
    boot.rebootMessage = configuration["reboot-message"]?.value ?? boot.rebootMessage
  }

  func run() throws(Failure) {
    if boot.isSplash, let objection = configuration.objectionToSplash {
      return Log.write("no splash screen: \(objection)")
    }
    var recorder: ScriptRecorder?
    if let recordingPath {
      recorder = try Failure.wrapping { () throws(FileError) in try ScriptRecorder(path: recordingPath) }
    }
    var options = options
    options.onStart = { [recorder, values = options.values] player in
      player.runtime.overlays = overlays
      recorder?.start(following: player, startingValues: values)
    }
    try Failure.wrapping { () throws(VitrineError) in try BootDaemon.run(options, boot: boot) }
    recorder?.finish()
  }

  /// Checks a setting, and returns the arguments of `show` that it stands for, if any.
  private static func words(for setting: Configuration.Setting) throws(Failure) -> [String] {
    if textKeys.contains(setting.key) { return [] }
    let option = Command.show.options.first { $0.name == setting.key && optionKeys.contains($0.name) }
    guard option != nil || setting.key == "enable" else {
      throw .usage("there is no setting \(setting.key.jsonQuoted)")
    }
    guard option?.value != nil else {
      guard let isOn = setting.flag else { throw .usage("\(setting.key) takes yes or no, not \(setting.value)") }
      return isOn && option != nil ? ["--" + setting.key] : []
    }
    let words = ["--\(setting.key)=\(setting.value)"]
    _ = try Arguments(words, for: .show).daemonOptions(scene: "")
    return words
  }
}

extension Arguments {
  /// The `SCENE` operand, or else the device's configured scene.
  var scene: String {
    if let named = operands.first { return named }
    let configuration = Configuration.load()
    for problem in configuration.problems { Log.write(problem) }
    return configuration.scene
  }
}
