import VitrineBoot
import VitrineControl
import VitrineSystem

extension Command {
  static var plymouthd: Command {
    let mode = Option(name: "mode", value: "MODE", help: "boot (the default), shutdown, reboot or updates")
    let pidFile = Option(name: "pid-file", value: "PATH", help: "Keep the daemon's process number here while it runs")
    let foreground = Option(name: "no-daemon", help: "Stay in the foreground")
    let logFile = Option(name: "debug-file", value: "PATH", help: "Log to this file when in the background")
    let kernel = Option(name: "kernel-command-line", value: "TEXT", mayBeEmpty: true, help: "In place of /proc/cmdline")
    let ignored = ["attach-to-session", "debug", "no-boot-log", "ignore-serial-consoles", "graphical-boot"]
    return Command(
      name: "plymouthd", summary: "Show the configured scene in place of Plymouth's daemon",
      details: "It is `show --plymouth` in the background, and returns once the first frame is on screen.",
      options: [mode, pidFile, foreground, logFile, kernel, .tty]
        + ignored.map { Option(name: $0, help: "Accepted and ignored") }
    ) { arguments throws(Failure) in
      let wanted = try arguments.value(mode, expected: "boot, shutdown, reboot or updates") {
        $0 == "boot" ? .bootUp : BootMode(rawValue: $0)
      }
      // As with Plymouth, this is no failure. The daemon that runs may be the boot's, so it is told what is happening.
      if let running = PlymouthClient() {
        if let wanted { running.tell(PlymouthRequest(.changeMode, wanted.rawValue)) }
        return Log.write("a daemon is already running on Plymouth's socket")
      }
      let configuration = Configuration.load(kernelCommandLine: arguments.texts(kernel).last)
      let words = ["--plymouth"] + arguments.texts(.tty).map { "--tty=" + $0 }
      var launch = try Launch(Arguments(words, for: .show), configuration: configuration)
      launch.boot.mode = wanted ?? .bootUp
      launch.boot.pidFile = arguments.texts(pidFile).last
      launch.boot.logFile = arguments.texts(logFile).last
      launch.boot.detaches = !arguments.has(foreground)
      // A status screen may still hold it when the machine goes down.
      launch.options.canDoWithoutSocket = true
      if launch.boot.mode.isEnding, let scene = configuration.scene(key: "shutdown-scene") {
        launch.options.scene = scene
      }
      try launch.run()
    }
  }
}
