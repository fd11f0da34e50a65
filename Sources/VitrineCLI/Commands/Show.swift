import VitrineBoot
import VitrineCompositor
import VitrineControl
import VitrineDaemon
import VitrineSystem

extension Command {
  static var show: Command {
    Command(
      name: "show", operands: "[SCENE]", operandCount: 0...1, summary: "Show a scene and take commands",
      details: """
        SCENE is a theme's name, a scene file, or a picture. It stays in the foreground, waits for a display if
        there is none, and reloads the scene on SIGHUP. --mode and --rotate also take CONNECTOR=VALUE.
        """,
      options: [
        .set, .watch, .output, .device, .connector, .excludeConnector, .forceConnector, .size, .mode, .rotate, .format,
        .fps, .frameInterval, .buffers, .blankAfter, .keepConsole, .noWait, .record, .overlay, .socket, .group,
        .plymouth, .psplash, .progress, .timeout, .tty, .updater,
      ]
    ) { arguments throws(Failure) in
      let overlays = try arguments.overlays()
      var launch: Launch
      do throws(VitrineError) {
        launch = try Launch(
          scene: arguments.operands.first, options: arguments.settings(withKeys: Launch.optionKeys),
          servesPlymouth: arguments.has(.plymouth), configuration: .load())
      } catch {
        throw .usage(error.description)
      }
      launch.daemon.socketPath = arguments.socketPath
      launch.daemon.watchesFiles = arguments.has(.watch)
      launch.daemon.waitsForDisplay = !arguments.has(.noWait)
      launch.overlays = overlays
      launch.recordingPath = arguments.text(.record)
      try Failure.wrapping(launch.run)
    }
  }
}

extension Option {
  fileprivate static var plymouth: Option {
    Option(name: "plymouth", help: "Serve Plymouth's socket, with its password prompts")
  }
  fileprivate static var psplash: Option { Option(name: "psplash", help: "Read psplash's FIFO") }
  fileprivate static var progress: Option {
    Option(name: "progress", value: "systemd|none", help: "What moves the bar (default: systemd with --plymouth)")
  }
  fileprivate static var timeout: Option {
    Option(name: "timeout", value: "SECONDS", help: "Then set state=failed (default: 300 with --plymouth; 0 is never)")
  }
  fileprivate static var updater: Option {
    Option(name: "updater", value: "rauc|swupdate|none", help: "Show this program's updates on the update scene")
  }
  fileprivate static var watch: Option { Option(name: "watch", help: "Reload the scene when its files are saved") }
  fileprivate static var output: Option {
    Option(
      name: "output", value: "drm|fbdev|wayland|offscreen",
      help: "Where to draw (default: a window on a desktop, else drm or fbdev)")
  }
  fileprivate static var device: Option { Option(name: "device", value: "PATH|DRIVER", help: "Use only this device") }
  fileprivate static var connector: Option {
    Option(name: "connector", value: "NAME", help: "Use only this connector, such as HDMI-A-1; may be repeated")
  }
  fileprivate static var excludeConnector: Option {
    Option(name: "exclude-connector", value: "NAME", help: "Leave this connector alone")
  }
  fileprivate static var forceConnector: Option {
    Option(name: "force-connector", value: "NAME", help: "Drive this connector even if it reports no monitor")
  }
  fileprivate static var mode: Option {
    Option(name: "mode", value: "WxH[i][@HZ]|preferred", help: "The video mode (default: the one already set)")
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
  fileprivate static var record: Option {
    Option(name: "record", value: "FILE", help: "Write the values and display changes as a script for render")
  }
  fileprivate static var group: Option {
    Option(name: "group", value: "GROUP", help: "Let this group use the control socket too")
  }
}
