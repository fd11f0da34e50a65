import VitrineBoot
import VitrineControl
import VitrineDaemon
import VitrineModel
import VitrineRuntime
import VitrineSnapshot

extension Command {
  static var show: Command {
    Command(
      name: "show", operands: "[SCENE]", operandCount: 0...1, summary: "Show a scene and take commands",
      details: """
        SCENE is a theme's name, a scene file, or a PNG or JPEG. It stays in the foreground, waits for a display if
        there is none, and reloads the scene on SIGHUP. --mode and --rotate also take CONNECTOR=VALUE.
        """,
      options: [
        .set, .watch, .output, .device, .connector, .excludeConnector, .forceConnector, .size, .mode, .rotate, .format,
        .fps, .buffers, .blankAfter, .keepConsole, .noWait, .record, .overlay, .socket, .group,
        .plymouth, .psplash, .progress, .timeout, .tty,
      ]
    ) { arguments throws(Failure) in
      try Launch(arguments, configuration: .load()).run()
    }
  }
}

extension Option {
  static var plymouth: Option { Option(name: "plymouth", help: "Serve Plymouth's socket, with its password prompts") }
  static var psplash: Option { Option(name: "psplash", help: "Read psplash's FIFO") }
  static var progress: Option {
    Option(name: "progress", value: "systemd|none", help: "What moves the bar (default: systemd with --plymouth)")
  }
  static var timeout: Option {
    Option(name: "timeout", value: "SECONDS", help: "Then set state=failed (default: 300 with --plymouth; 0 is never)")
  }
  static var tty: Option { Option(name: "tty", value: "DEVICE", help: "Ask for passwords on this terminal only") }
  fileprivate static var watch: Option { Option(name: "watch", help: "Reload the scene when its files are saved") }
  fileprivate static var output: Option {
    Option(
      name: "output", value: "drm|fbdev|offscreen", help: "Where to draw (default: drm, and fbdev until there is one)")
  }
  fileprivate static var device: Option { Option(name: "device", value: "PATH|DRIVER", help: "Use only this device") }
  static var connector: Option {
    Option(name: "connector", value: "NAME", help: "Use only this connector, such as HDMI-A-1; may be repeated")
  }
  static var excludeConnector: Option {
    Option(name: "exclude-connector", value: "NAME", help: "Leave this connector alone")
  }
  static var forceConnector: Option {
    Option(name: "force-connector", value: "NAME", help: "Drive this connector even if it reports no monitor")
  }
  fileprivate static var mode: Option {
    Option(name: "mode", value: "WxH[@HZ]|preferred", help: "The video mode (default: the one already set)")
  }
  fileprivate static var fps: Option {
    Option(name: "fps", value: "N", help: "The most frames a second (default: the refresh rate)")
  }
  fileprivate static var buffers: Option {
    Option(name: "buffers", value: "1|2|3", help: "Buffers for each output (default: 2)")
  }
  fileprivate static var blankAfter: Option {
    Option(name: "blank-after", value: "SECONDS", help: "Go dark when no value has been set for this long")
  }
  fileprivate static var keepConsole: Option {
    Option(name: "keep-console", help: "Leave the text console in text mode")
  }
  fileprivate static var noWait: Option { Option(name: "no-wait", help: "Fail if no display is free at the start") }
  static var record: Option {
    Option(name: "record", value: "FILE", help: "Write the values and display changes as a script for render")
  }
  fileprivate static var group: Option {
    Option(name: "group", value: "GROUP", help: "Let this group use the control socket too")
  }
}

extension Arguments {
  /// What `show` makes of these arguments.
  func daemonOptions(scene: String) throws(Failure) -> (daemon: DaemonOptions, boot: BootOptions) {
    var options = DaemonOptions(scene: scene)
    options.values = try parseAssignments(texts(.set))
    options.display = try displayOptions()
    options.socketPath = socketPath
    options.socketGroup = texts(.group).last
    options.watchesFiles = has(.watch)
    options.waitsForDisplay = !has(.noWait)
    options.blankingDelay = try duration(.blankAfter, atMost: 1_000_000).flatMap { $0 > 0 ? $0 : nil }

    var boot = BootOptions()
    (boot.servesPlymouth, boot.servesPsplash, boot.terminal) = (has(.plymouth), has(.psplash), texts(.tty).last)
    let source = try value(.progress, expected: "systemd or none") {
      ["systemd": true, "none": false][$0.lowercased()]
    }
    boot.followsSystemd = source ?? has(.plymouth)
    let timeout = try duration(.timeout, atMost: 1_000_000) ?? (has(.plymouth) ? .seconds(300) : 0)
    boot.timeout = timeout > 0 ? timeout : nil
    return (options, boot)
  }

  fileprivate func displayOptions() throws(Failure) -> DisplayOptions {
    func names(_ option: Option) -> [String] { texts(option).flatMap { $0.split(separator: ",").map { String($0) } } }

    var options = try framebufferOptions()
    options.backend = try choice(.output, of: DisplayOptions.Backend.self)
    options.device = texts(.device).last
    options.connectors = names(.connector)
    options.excludedConnectors = names(.excludeConnector)
    options.forcedConnectors = names(.forceConnector)
    try read(.mode, into: &options.mode, expected: "preferred or WIDTHxHEIGHT[@HZ], " + PixelSize.limits, parseMode)
    options.frameRateLimit = try integer(.fps, in: 1...1000)
    options.bufferCount = try integer(.buffers, in: 1...3)
    options.takesConsole = !has(.keepConsole)
    return options
  }
}

private func parseMode(_ text: String) -> ModeRequest? {
  if text == "preferred" { return .preferred }
  let parts = text.split(separator: "@", maxSplits: 1, omittingEmptySubsequences: false)
  let isInterlaced = parts[0].last == "i"
  guard let size = PixelSize(text: String(parts[0].dropLast(isInterlaced ? 1 : 0))) else { return nil }
  let hertz = parts.count == 2 ? Int(parts[1]) ?? 0 : nil
  guard 1...480 ~= hertz ?? 60 else { return nil }
  return isInterlaced ? .interlaced(size, hertz: hertz) : .size(size, hertz: hertz)
}
