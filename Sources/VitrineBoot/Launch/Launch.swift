import VitrineCompositor
import VitrineControl
import VitrineDaemon
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSnapshot
import VitrineSystem
import VitrineWayland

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
  /// Messages about the lines that are passed over.
  private var problems: [String] = []

  /// `scene` is the one that the command line names, if any. A bad one of its `options` is an error.
  package init(
    scene: String?, options: [Configuration.Setting], servesPlymouth: Bool, configuration: Configuration
  ) throws(VitrineError) {
    self.configuration = configuration
    daemon = DaemonOptions(scene: scene ?? configuration.scene)
    daemon.sceneKey = scene == nil ? "scene" : nil
    daemon.configuration = configuration
    boot.servesPlymouth = servesPlymouth
    boot.followsSystemd = servesPlymouth
    boot.timeout = servesPlymouth ? .seconds(300) : nil
    let isSplash = servesPlymouth || options.contains { $0.key == "psplash" }

    let configured = LaunchKey.read(configuration.settings)
    problems = configuration.problems + configuration.warnings + configured.problems
    let overriding = LaunchKey.read(options)
    if let problem = overriding.problems.first { throw VitrineError(problem) }
    let changes = configured.changes.filter { isSplash || !Self.splashKeys.contains($0.setting.key) }
    for change in LaunchKey.inEffect(changes + overriding.changes) { change.apply(&self) }
    if !isSplash { daemon.display.preferDesktop() }

    if scene == nil || isSplash { daemon.fallbackScene = Configuration.builtInScene }
    var values = scene == nil ? configuration.values : []
    let given = options.filter { $0.key == "set" }.compactMap { Notation.assignment.parse($0.value) }
    if isSplash {
      // A splash must come up even if its scene, or the one that stands in for that, refuses a value.
      values += given.map { ConfiguredValue(option: $0) }
    } else {
      daemon.values = given
    }
    daemon.offeredValues = values
  }

  /// The daemon that stands in for Plymouth's, in one of its modes.
  package init(plymouthdIn mode: BootMode, options: [Configuration.Setting], configuration: Configuration)
    throws(VitrineError)
  {
    try self.init(scene: nil, options: options, servesPlymouth: true, configuration: configuration)
    boot.mode = mode
    // A status screen may still hold the control socket when the machine goes down.
    daemon.canDoWithoutSocket = true
    let key = mode.isEnding ? "shutdown-scene" : mode.isUpdate ? UpdateScreen.sceneKey : "scene"
    daemon.sceneKey = key
    daemon.scene = configuration.scene(calledBy: key) ?? daemon.scene
    if mode.isUpdate { daemon.fallbackScene = Configuration.builtInUpdateScene }
  }

  /// The keys that are also options of `show`.
  package static var optionKeys: [String] { LaunchKey.all.filter { $0.isOption }.map { $0.name } }

  /// Returns when the daemon has ended, or at once if this boot is to have no splash screen.
  package func run() throws(VitrineError) {
    for problem in problems { Log.write(problem) }
    if boot.isSplash, let objection = configuration.objectionToSplash(isBeforeSwitchRoot: Self.isBeforeSwitchRoot) {
      return Log.write("no splash screen: \(objection)")
    }
    try VitrineError.wrapping { () throws(FileError) in
      for case let path? in [boot.pidFile, boot.logFile] {
        try InputFiles([configuration.path]).checkReplacing(path, by: "txt")
      }
    }
    var recorder: ScriptRecorder?
    var options = daemon
    options.onStart = { player throws(VitrineError) in
      player.runtime.overlays = overlays
      guard let recordingPath else { return }
      recorder = try VitrineError.wrapping { () throws(FileError) in
        try ScriptRecorder(path: recordingPath, following: player, otherInputs: [configuration.path, daemon.scene])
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
