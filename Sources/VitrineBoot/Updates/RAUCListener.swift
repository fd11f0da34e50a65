// RAUC's service tells of an update on the system bus. `Operation` becomes "installing", `Progress` has the percentage
// of the whole and the current step, and the signal `Completed` ends it, with any cause in `LastError`. `Progress` also
// moves while a bundle is only inspected, so it counts only during an installation.

import CSystem
import VitrineDaemon
import VitrineSystem

/// Turns what one connection to the system bus brings into changes to a report. It never starts RAUC.
final class RAUCListener {
  static var busPath: String {
    let address = Array((Environment["DBUS_SYSTEM_BUS_ADDRESS"] ?? "").utf8)[...]
    return address.after("unix:path=")?.prefix { !",;".utf8.contains($0) }.text ?? "/run/dbus/system_bus_socket"
  }

  private let edit: ((inout UpdateReport) -> Void) -> Void
  private var lastError = ""

  private static var service: String { "de.pengutronix.rauc" }
  private static var installer: String { "de.pengutronix.rauc.Installer" }
  private static var properties: String { "org.freedesktop.DBus.Properties" }

  init(edit: @escaping ((inout UpdateReport) -> Void) -> Void) { self.edit = edit }

  /// Returns when the connection has ended.
  func listen(on socket: FileDescriptor) {
    guard let library = SDBus() else { return Log.write("cannot load libsystemd.so.0, so RAUC cannot be followed") }
    var bus: OpaquePointer?
    guard library.new(&bus) >= 0 else { return }
    defer {
      library.close(bus)
      _ = library.release(bus)
    }
    // The library closes the descriptor that it is given.
    let descriptor = vitrine_fcntl(socket.number, F_DUPFD_CLOEXEC, 3)
    let rules = [
      "type='signal',sender='\(Self.service)',path='/'",
      "type='signal',sender='org.freedesktop.DBus',member='NameOwnerChanged',arg0='\(Self.service)'",
    ]
    guard library.setDescriptors(bus, descriptor, descriptor) >= 0, library.setBusClient(bus, 1) >= 0,
      library.start(bus) >= 0, rules.allSatisfy({ library.addMatch(bus, nil, $0, nil, nil) >= 0 })
    else { return Log.write("the system bus has turned the daemon away, so RAUC cannot be followed") }
    askForProperties(on: bus, library)
    while true {
      var message: OpaquePointer?
      let result = library.process(bus, &message)
      if let message { take(BusMessage(message, library)) }
      if result < 0 || (result == 0 && library.wait(bus, .max) < 0) { return }
    }
  }

  /// An update may be under way already.
  private func askForProperties(on bus: OpaquePointer?, _ library: SDBus) {
    var call: OpaquePointer?
    var cookie: UInt64 = 0
    defer { _ = library.releaseMessage(call) }
    _ =
      library.newCall(bus, &call, Self.service, "/", Self.properties, "GetAll") >= 0
      && library.setAutoStart(call, 0) >= 0 && library.append(call, SDBus.code("s"), Self.installer) >= 0
      && library.send(bus, call, &cookie) >= 0
  }

  private func take(_ message: BusMessage) {
    if message.isReply {
      takeProperties(in: message)
    } else if message.isBroadcast(Self.properties, "PropertiesChanged") {
      if message.readText() == Self.installer { takeProperties(in: message) }
    } else if message.isBroadcast(Self.installer, "Completed") {
      let hasSucceeded = message.readNumber() == 0
      edit { if hasSucceeded { $0.succeed() } else { $0.fail(because: lastError) } }
    } else if message.isBroadcast("org.freedesktop.DBus", "NameOwnerChanged") {
      edit { $0.noteUpdaterGone() }
    }
  }

  private func takeProperties(in message: BusMessage) {
    var isInstalling = false
    var step: (percent: Int32, text: String)?
    var error: String?
    guard message.enter("a") else { return }
    while message.enter("e") {
      let name = message.readText()
      guard message.enter("v") else { return }
      if name == "Operation" { isInstalling = message.readText() == "installing" }
      if name == "LastError" { error = message.readText() }
      if name == "Progress" && message.enter("r") {
        step = (message.readNumber() ?? 0, message.readText() ?? "")
        message.leave()
      }
      message.leave()
      message.leave()
    }
    lastError = error ?? lastError
    let isNews = !message.isReply
    edit { report in
      if isInstalling { report.begin() }
      // After an error, each open step reports that it has failed, with a percentage that runs up to 100.
      if let step, report.isRunning, !step.text.hasSuffix(" failed.") {
        report.advance(to: Double(step.percent) / 100)
        report.message = step.text
      }
      // The cause may come after `Completed`.
      if let error, isNews, !error.isEmpty, report.state == .failed { report.message = error }
    }
  }
}
