import CSystem
import VitrineControl
import VitrineSystem

/// A kiosk application's unit, as systemd sees it. Each question runs `systemctl`, and waits for it.
package struct KioskUnit {
  /// How a unit's application has come to end.
  package enum Ending: Equatable {
    case alone(HandOverStep)
    case withMachine(BootMode)
  }

  private let name: String

  /// `name` is without `.service`, as `%N` gives it.
  package init(name: String) { self.name = name }

  private var service: String { name + ".service" }

  /// The name of the virtual terminal in its `TTYPath`, such as `tty7`.
  package var terminal: String? {
    property("TTYPath").flatMap { Consoles.isVirtualTerminal($0) ? FilePath.name(of: $0) : nil }
  }

  /// It is for the unit's `ExecStopPost`. `result` is that command's `$SERVICE_RESULT`.
  package func ending(result: String?) -> Ending {
    // The columns are the job's number, its unit, its type and its state.
    let jobs = (Self.systemctl("list-jobs", "--full", "--no-legend") ?? [])[...].lines.map { $0.words }
    func job(for unit: String) -> String? { jobs.first { $0.count > 2 && $0[1] == unit }?[2] }
    func isStarting(_ target: String) -> Bool { job(for: target + ".target") == "start" }
    // A soft reboot goes through shutdown.target too, and the daemon is about to be told to quit.
    if isStarting("soft-reboot") { return .alone(.stopped) }
    if isStarting("reboot") || isStarting("kexec") { return .withMachine(.reboot) }
    if isStarting("shutdown") { return .withMachine(.shutdown) }
    // xinit fails when it is told to stop, while it and cage succeed when their client crashes. So the job comes first,
    // and a unit that is always restarted is taken to have no good end of its own.
    switch job(for: service) {
    case "stop": return .alone(.stopped)
    case "restart": return .alone(.restarting)
    default: return .alone(result ?? "success" == "success" && property("Restart") != "always" ? .stopped : .failed)
    }
  }

  /// Kills the application. Any member of the control group can name a unit, so this spares those without our drop-in.
  func kill() {
    guard Self.systemctl("is-active", "vitrine-hand-over@" + service) != nil else { return }
    _ = Self.systemctl("kill", "--signal=KILL", service)
  }

  private func property(_ key: String) -> String? {
    Self.systemctl("show", "--value", "--property=" + key, service)?[...].words.first
  }

  /// Returns the output, or nil if the command fails.
  private static func systemctl(_ arguments: String...) -> [UInt8]? {
    let words = (["systemctl"] + arguments).map { strdup($0) }
    defer { for word in words { free(word) } }
    var output: [UInt8] = []
    guard let (reading, child) = spawn(words + [nil]) else { return nil }
    while (try? reading.read(upTo: 4096, appendingTo: &output)) ?? 0 > 0 {}
    var status: Int32 = -1
    _ = try? systemCall { waitpid(child, &status, 0) }
    return status == 0 ? output : nil
  }

  private static func spawn(_ words: [UnsafeMutablePointer<CChar>?]) -> (output: FileDescriptor, child: pid_t)? {
    guard let (reading, writing) = try? FileDescriptor.pipe(), let child = try? systemCall(vitrine_fork) else {
      return nil
    }
    guard child == 0 else { return withExtendedLifetime(writing) { (reading, child) } }
    // A background job has no standard streams, so the pipe may have this number already, and dup2 would do nothing.
    dup2(writing.number, STDOUT_FILENO)
    vitrine_fcntl(STDOUT_FILENO, F_SETFD, 0)
    // A daemon from the initramfs may have no PATH, and the default one then applies.
    withExtendedLifetime(writing) { _ = execvp("systemctl", words) }
    _exit(127)
  }
}
