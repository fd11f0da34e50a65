import VitrineBoot
import VitrineControl
import VitrineDaemon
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
      let modes = Notation<BootMode>("boot, shutdown, reboot or updates") {
        $0 == "boot" ? .bootUp : BootMode(rawValue: $0)
      }
      let wanted = try arguments.value(mode, modes)
      // As with Plymouth, this is no failure. The daemon that runs may be the boot's, so it is told what is happening.
      if let running = PlymouthClient() {
        if let wanted { running.tell(PlymouthRequest(.changeMode, wanted.rawValue)) }
        return Log.write("a daemon is already running on Plymouth's socket")
      }
      var launch = try Failure.wrapping { () throws(VitrineError) in
        try Launch(
          plymouthdIn: wanted ?? .bootUp, options: arguments.settings(withKeys: [Option.tty.name]),
          configuration: .load(kernelCommandLine: arguments.text(kernel)))
      }
      launch.daemon.socketPath = arguments.socketPath
      launch.boot.pidFile = arguments.text(pidFile)
      launch.boot.logFile = arguments.text(logFile)
      launch.boot.detaches = !arguments.has(foreground)
      try Failure.wrapping(launch.run)
    }
  }
}
