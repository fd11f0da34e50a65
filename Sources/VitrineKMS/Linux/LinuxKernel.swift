import CDRM
import CSystem
import VitrineSystem

/// The real kernel.
package final class LinuxKernel: Kernel {
  private let loop: EventLoop
  private var uevents: EventLoop.Watch?
  private var switchSignals: SignalWatch?
  private var console: VirtualTerminal?

  package init(loop: EventLoop) {
    self.loop = loop
    // The handler's spare stack serves the thread that installs it, so that must not be a worker.
    CrashHandler.install()
  }

  package var now: Int64 { SystemClock.monotonic }

  package func makeWorker() -> any Worker {
    if let thread = try? WorkerThread(on: loop) { thread } else { InlineWorker(on: loop) }
  }

  package var commandLine: String { (try? Files.readText("/proc/cmdline", limit: 1 << 16)) ?? "" }

  package func displayNodes() -> [String] {
    func nodes(in folder: String, prefix: String) -> [String] {
      ((try? Files.list(folder)) ?? []).filter { $0.hasPrefix(prefix) && Int($0.dropFirst(prefix.count)) != nil }
        .sorted { ($0.count, $0) < ($1.count, $1) }.map { FilePath.join(folder, $0) }
    }
    return nodes(in: "/dev/dri", prefix: "card") + nodes(in: "/dev", prefix: "fb")
  }

  package func resolve(_ path: String) -> String? { Files.resolve(path) }

  package func controller(ofFramebuffer path: String) -> String? {
    Files.resolve("/sys/class/graphics/\(FilePath.name(of: path))/device")
  }

  package func chip(ofCard path: String) -> String? {
    let bytes = try? Files.read("/sys/class/drm/\(FilePath.name(of: path))/device/modalias", limit: 4096)
    return bytes.map { String(decoding: $0, as: UTF8.self) }
  }

  package func openCard(_ path: String) throws(Errno) -> any Card { try LinuxCard(path: path, loop: loop) }

  package func openFramebuffer(_ path: String) throws(Errno) -> any FramebufferDevice {
    try LinuxFramebuffer(path: path)
  }

  /// Listens to the kernel itself, so it needs no udevd.
  package func watchDevices(_ action: @escaping (String?) -> Void) throws(Errno) {
    let type = Int32(SOCK_DGRAM.rawValue | SOCK_NONBLOCK.rawValue | SOCK_CLOEXEC.rawValue)
    let file = FileDescriptor(owning: try systemCall { socket(AF_NETLINK, type, NETLINK_KOBJECT_UEVENT) })
    let address = sockaddr_nl(nl_family: sa_family_t(AF_NETLINK), nl_pad: 0, nl_pid: 0, nl_groups: 1)
    try systemCall {
      withUnsafeBytes(of: address) {
        bind(file.number, $0.assumingMemoryBound(to: sockaddr.self).baseAddress, socklen_t($0.count))
      }
    }
    uevents = EventLoop.Watch(file.number, on: loop) {
      do throws(Errno) {
        let fields = try file.read(upTo: 8192).split(separator: 0).map { String(decoding: $0, as: UTF8.self) }
        guard fields.contains("SUBSYSTEM=drm") || fields.contains("SUBSYSTEM=graphics") else { return }
        let node = fields.first { $0.hasPrefix("DEVNAME=") }.map { "/dev/" + String($0.dropFirst("DEVNAME=".count)) }
        action(fields.contains("ACTION=remove") ? node : nil)
      } catch {
        // Events were lost, so anything may have changed.
        if error.code == ENOBUFS { action(nil) }
      }
    }
  }

  package func watchConsole(_ action: @escaping (Bool) -> Void) {
    let signals = [VirtualTerminal.leaveSignal, VirtualTerminal.returnSignal]
    // A signal that comes after we have stopped watching must not end the process.
    for signal in signals { vitrine_ignore_signal(signal) }
    switchSignals = try? SignalWatch(signals, on: loop) { action($0 == VirtualTerminal.returnSignal) }
  }

  package func stopWatching() {
    uevents = nil
    switchSignals = nil
  }

  package func takeConsole() throws(Errno) {
    let active = try VirtualTerminal.activeNumber()
    if console?.number != active {
      restoreConsole()
      console = VirtualTerminal(number: active)
    }
    try console?.take()
  }

  package func allowConsoleSwitch() { console?.allowSwitch() }

  package func acceptConsoleReturn() -> Bool { console?.acceptReturn() ?? true }

  package func rescueConsole() { CrashHandler.cleanUp?() }

  package func lendConsole() { console?.isRestoredOnCrash = false }

  package func restoreConsole() {
    console?.restore()
    console = nil
  }

  package func log(_ message: String) { Log.write(message) }
}

private final class LinuxFramebuffer: FramebufferDevice {
  private let path: String
  private let file: FileDescriptor

  init(path: String) throws(Errno) {
    self.path = path
    file = try FileDescriptor(path: path, flags: O_RDWR | O_NONBLOCK)
  }

  var belongsToDRM: Bool { Files.kind(at: "/sys/class/graphics/\(FilePath.name(of: path))/device/drm") != nil }

  func screenInfo() throws(Errno) -> (fixed: fb_fix_screeninfo, variable: fb_var_screeninfo) {
    var fixed = fb_fix_screeninfo()
    var variable = fb_var_screeninfo()
    try file.control(FBIOGET_FSCREENINFO, &fixed)
    try file.control(FBIOGET_VSCREENINFO, &variable)
    return (fixed, variable)
  }

  func map(size: Int) throws(Errno) -> MappedMemory { try MappedMemory(size: size, of: file) }

  func setBlanked(_ isBlanked: Bool) throws(Errno) {
    try file.control(FBIOBLANK, value: Int32(isBlanked ? FB_BLANK_POWERDOWN : FB_BLANK_UNBLANK))
  }
}

extension FileDescriptor {
  /// An `ioctl` that reads or fills a structure.
  final func control<Argument>(_ request: Int32, _ argument: inout Argument) throws(Errno) {
    try systemCall { withUnsafeMutableBytes(of: &argument) { vitrine_ioctl(number, UInt(request), $0.baseAddress) } }
  }

  /// An `ioctl` that takes a number.
  func control(_ request: Int32, value: Int32) throws(Errno) {
    try systemCall { vitrine_ioctl(number, UInt(request), UnsafeMutableRawPointer(bitPattern: Int(value))) }
  }
}
