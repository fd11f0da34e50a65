import VitrineDaemon
import VitrineSystem

/// Asks systemd how far the boot has come, over its private socket, which needs no D-Bus daemon. It never waits.
final class SystemdManager {
  enum Reading: Equatable {
    /// The share of jobs that are done. It may fall.
    case progress(Double)
    case finished
  }

  /// Whether systemd has been seen to run, even if we cannot talk to it.
  private(set) var hasAppeared = false
  var isConnected: Bool { bus != nil }

  private let loop: EventLoop
  private var library: SDBus?
  private var libraryJob: BackgroundJob?
  private var bus: OpaquePointer?
  private var isWaiting = false
  /// This is noted on connecting, since we move to the new root while the initrd's systemd is still answering.
  private var isInitrd = false

  private static var socket: String { "/run/systemd/private" }
  /// The share of the bar for the systemd of an initrd, whose count starts again after it.
  private static var initrdShare: Double { 0.3 }

  init(loop: EventLoop) { self.loop = loop }

  deinit { disconnect() }

  /// Returns the answer to the last question if it has come, and asks the next.
  func poll() -> Reading? {
    if bus == nil { connect() }
    guard let library, let bus else { return nil }
    var reading: Reading?
    // systemd sends every signal to a direct connection. The limit keeps a burst of them from delaying frames.
    for _ in 0..<2000 {
      var message: OpaquePointer?
      let result = library.process(bus, &message)
      if result < 0 {
        // It hangs up when it executes itself again, as at switch-root.
        disconnect()
        return nil
      }
      if result == 0 { break }
      guard let message else { continue }
      let received = BusMessage(message, library)
      if received.isReply {
        isWaiting = false
        reading = read(received)
      }
    }
    // Progress is also 1 before the first job, so that alone does not mean the end.
    if !isWaiting { ask(for: reading == .progress(1) && !isInitrd ? "FinishTimestampMonotonic" : "Progress") }
    guard case .progress(let fraction) = reading else { return reading }
    return fraction == 1 ? nil : .progress(fraction * (isInitrd ? Self.initrdShare : 1))
  }

  private func read(_ reply: BusMessage) -> Reading? {
    guard reply.enter("v") else { return nil }
    if let bits = reply.readBits("d") { return .progress(Double(bitPattern: bits)) }
    return reply.readBits("t") ?? 0 != 0 ? .finished : nil
  }

  private func ask(for property: String) {
    guard let library else { return }
    var call: OpaquePointer?
    var cookie: UInt64 = 0
    defer { _ = library.releaseMessage(call) }
    isWaiting =
      library.newCall(
        bus, &call, "org.freedesktop.systemd1", "/org/freedesktop/systemd1", "org.freedesktop.DBus.Properties", "Get")
      >= 0
      && library.append(call, SDBus.code("s"), "org.freedesktop.systemd1.Manager") >= 0
      && library.append(call, SDBus.code("s"), property) >= 0 && library.send(bus, call, &cookie) >= 0
  }

  private func connect() {
    guard Files.kind(at: Self.socket) != nil else { return }
    guard let library else { return loadLibrary() }
    hasAppeared = true
    isInitrd = Files.isSystemdInitrd
    if library.new(&bus) < 0 || library.setAddress(bus, "unix:path=" + Self.socket) < 0 || library.start(bus) < 0 {
      disconnect()
    }
  }

  /// An initrd may lack the library where the real root has it, so this is tried again at each poll.
  private func loadLibrary() {
    guard libraryJob?.isRunning != true else { return }
    libraryJob = BackgroundJob(on: loop, work: SDBus.init) { [unowned(unsafe) self] loaded in
      library = loaded
      guard loaded == nil else { return connect() }
      if !hasAppeared { Log.write("cannot load libsystemd.so.0, so progress is a guess") }
      hasAppeared = true
    }
  }

  private func disconnect() {
    library?.close(bus)
    _ = library?.release(bus)
    bus = nil
    isWaiting = false
  }
}

extension Files {
  static var isSystemdInitrd: Bool { kind(at: "/etc/initrd-release") != nil }
}
