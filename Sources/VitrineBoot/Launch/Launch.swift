import CSystem
import VitrineCompositor
import VitrineControl
import VitrineDaemon
import VitrineDisplay
import VitrinePlayer
import VitrineScene
import VitrineSnapshot
import VitrineSystem

/// A daemon that is about to start. Its options come from the configuration file, then from the kernel's arguments,
/// then from the command line, and each of these overrides those before it.
///
/// A bad line of the configuration is logged and passed over, since a typing mistake must not cost a device its screen.
package struct Launch {
  package var daemon: DaemonOptions
  package var boot = BootOptions()
  package var overlays: Overlays = []
  /// The file to write the run to, as a script.
  package var recordingPath: String?

  private let configuration: Configuration

  /// `scene` is the one that the command line names, if any. A bad one of its `options` is an error.
  package init(
    scene: String?, options: [Configuration.Setting], servesPlymouth: Bool, configuration: Configuration
  ) throws(VitrineError) {
    self.configuration = configuration
    daemon = DaemonOptions(scene: scene ?? configuration.scene)
    boot.servesPlymouth = servesPlymouth
    boot.followsSystemd = servesPlymouth
    boot.timeout = servesPlymouth ? .seconds(300) : nil
    let isSplash = servesPlymouth || options.contains { $0.key == "psplash" }

    var changes: [LaunchKey.Change] = []
    var problems = configuration.problems + configuration.warnings
    for setting in configuration.settings {
      do {
        let change = try LaunchKey.read(setting)
        if isSplash || !Self.splashKeys.contains(setting.key) { changes.append(change) }
      } catch {
        problems.append("\(setting.origin): \(error.description)")
      }
    }
    for option in options { changes.append(try LaunchKey.read(option)) }
    for change in LaunchKey.inEffect(changes) { change.apply(&self) }
    for problem in problems { Log.write(problem) }

    if scene == nil || isSplash { daemon.fallbackScene = Configuration.builtInScene }
    var values = scene == nil ? configuration.values : []
    let given = options.filter { $0.key == "set" }.compactMap { Notation.assignment.parse($0.value) }
    if isSplash {
      // A splash must come up even if its scene, or the one that stands in for that, refuses a value.
      values += given.map { ConfiguredValue($0, origin: "--set", folder: nil) }
    } else {
      daemon.values = given
      values.removeAll { value in given.contains { $0.name == value.assignment.name } }
    }
    daemon.offeredValues = values.map { $0.assignment }
  }

  /// The daemon that stands in for Plymouth's, in one of its modes.
  package init(plymouthdIn mode: BootMode, options: [Configuration.Setting], configuration: Configuration)
    throws(VitrineError)
  {
    try self.init(scene: nil, options: options, servesPlymouth: true, configuration: configuration)
    boot.mode = mode
    // A status screen may still hold the control socket when the machine goes down.
    daemon.canDoWithoutSocket = true
    if mode.isEnding, let scene = configuration.scene(key: "shutdown-scene") { daemon.scene = scene }
  }

  /// The keys that are also options of `show`.
  package static var optionKeys: [String] { LaunchKey.all.filter { $0.isOption }.map { $0.name } }

  /// A message for each setting that a daemon would pass over, or that would keep it from taking commands.
  package static func problems(in configuration: Configuration) -> [String] {
    configuration.settings.compactMap { setting in
      do throws(VitrineError) { _ = try LaunchKey.read(setting) } catch {
        return "\(setting.origin): \(error.description)"
      }
      guard setting.key == "group", getgrnam(setting.value) == nil else { return nil }
      return "\(setting.origin): there is no group \(setting.value.jsonQuoted)"
    }
  }

  /// Returns when the daemon has ended, or at once if this boot is to have no splash screen.
  package func run() throws(VitrineError) {
    if boot.isSplash, let objection = configuration.objectionToSplash(isBeforeSwitchRoot: Self.isBeforeSwitchRoot) {
      return Log.write("no splash screen: \(objection)")
    }
    let inputs = InputFiles([configuration.path, daemon.scene])
    var recorder: ScriptRecorder?
    try VitrineError.wrapping { () throws(FileError) in
      for path in [boot.pidFile, boot.logFile] { if let path { try inputs.checkReplacing(path, by: "txt") } }
      if let recordingPath { recorder = try ScriptRecorder(path: recordingPath, sparing: inputs) }
    }
    var options = daemon
    options.onStart = { [recorder] player throws(VitrineError) in
      player.runtime.overlays = overlays
      try VitrineError.wrapping { () throws(FileError) in
        try recorder?.start(following: player, startingValues: daemon.values)
      }
    }
    try BootDaemon.run(options, boot: boot)
    recorder?.finish()
  }

  /// These keys say how to show a boot, so they do not apply to a daemon that shows something else.
  private static var splashKeys: [String] { ["psplash", "progress", "timeout"] }

  /// An initramfs without systemd leaves no mark, so this holds until systemd runs on the real root.
  private static var isBeforeSwitchRoot: Bool { Files.isSystemdInitrd || Files.kind(at: "/run/systemd/system") == nil }
}
