import CSystem
import VitrineSystem

/// One of systemd's units that is in the state `failed`.
struct FailedUnit {
  let name: String
  let description: String

  /// Asks systemd, and waits for the answer. The units are in the order of their names.
  static func list() throws(VitrineError) -> [FailedUnit] {
    guard Files.kind(at: "/run/systemd/system") == .folder else { throw VitrineError("systemd is not running") }
    guard let library = SDBus() else { throw VitrineError("libsystemd.so.0 cannot be loaded") }
    func check(_ result: Int32) throws(VitrineError) {
      if result < 0 { throw VitrineError("cannot ask systemd: \(Errno(-result).description)") }
    }
    var bus: OpaquePointer?
    var call: OpaquePointer?
    var reply: OpaquePointer?
    try check(library.new(&bus))
    defer {
      _ = library.releaseMessage(call)
      library.close(bus)
      _ = library.release(bus)
    }
    // Root needs no D-Bus daemon, which may itself be what has failed.
    let isRoot = geteuid() == 0
    try check(library.setAddress(bus, "unix:path=" + (isRoot ? "/run/systemd/private" : "/run/dbus/system_bus_socket")))
    try check(library.setBusClient(bus, isRoot ? 0 : 1))
    try check(library.start(bus))
    try check(
      library.newCall(
        bus, &call, "org.freedesktop.systemd1", "/org/freedesktop/systemd1", "org.freedesktop.systemd1.Manager",
        "ListUnitsFiltered"))
    try check(library.openContainer(call, SDBus.code("a"), "s"))
    try check(library.append(call, SDBus.code("s"), "failed"))
    try check(library.closeContainer(call))
    try check(library.call(bus, call, 0, nil, &reply))
    guard let reply else { return [] }
    return units(in: BusMessage(reply, library)).sorted { $0.name < $1.name }
  }

  private static func units(in reply: BusMessage) -> [FailedUnit] {
    var units: [FailedUnit] = []
    guard reply.enter("a") else { return [] }
    while reply.enter("r"), let name = reply.readText(), let description = reply.readText() {
      units.append(FailedUnit(name: name, description: description))
      reply.leave()
    }
    return units
  }
}
