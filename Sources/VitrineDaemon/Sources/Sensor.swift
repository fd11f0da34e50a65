import CSystem
import VitrineControl
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// Reads one built-in value from Linux. It runs in the background, so it may block.
final class Sensor {
  private let declaration: SourceDeclaration
  /// The folder that holds `proc` and `sys`.
  private let root: String
  /// The processors' time at the last reading, in ticks.
  private var lastTicks = (busy: 0.0, total: 0.0)
  private var interfaceList = InterfaceList()

  /// The most bytes that a file of text may hold, which is the most that a text may.
  private static var fileLimit: Int { 64 << 10 }

  init(_ declaration: SourceDeclaration, root: String = "/") {
    self.declaration = declaration
    self.root = root
  }

  /// `wallTime` is in nanoseconds since 1970.
  func read(at wallTime: Nanoseconds) -> Reading {
    do { return try text(at: wallTime).map { .text($0) } ?? .missing(cause: nil) } catch {
      return .missing(cause: error.description)
    }
  }

  /// Returns nil where having no reading is no fault, as for the address of a machine that is offline.
  private func text(at wallTime: Nanoseconds) throws(VitrineError) -> String? {
    switch declaration.sensor {
    case .clock, .date: declaration.time(at: wallTime / .seconds(1), isLocal: true)
    case .hostname: try kernelFile("proc/sys/kernel/hostname").text
    case .ip: interfaces.flatMap { $0.ipv4Addresses }.first
    case .ipv6: interfaces.flatMap { $0.ipv6Addresses }.first
    case .addresses: allAddresses
    case .link: interfaces.isEmpty ? "down" : "up"
    case .uptime: try uptime()
    case .cpu: share(try processorLoad())
    case .memory: share(try memoryUse())
    case .disk: share(try DiskUse(at: declaration.path ?? root).share)
    case .disks: try disks()
    case .interfaces: interfaceList.read(Network(root: root), at: SystemClock.monotonic)
    case .wifiSignal: WiFi()?.signal(of: declaration.interface).map { "\($0)" }
    case .failedUnits: try failedUnits()
    case .temperature: try temperature()
    case .file: try file(at: declaration.path ?? "", wallTime: wallTime)
    }
  }

  // MARK: Files

  /// The wall times at which a file is young enough, if its value has a `staleAfter`.
  ///
  /// A file from the future was written before the clock was put back, and would otherwise stay fresh until then.
  func freshTimes(of path: String) -> Range<Nanoseconds>? {
    var status = stat()
    guard let maximumAge = declaration.maximumAge, stat(path, &status) == 0 else { return nil }
    // Nanoseconds reach to the year 2262, and a file's time may be anything.
    let seconds = min(max(Int64(status.st_mtim.tv_sec), 0), 9_000_000_000)
    let written = Nanoseconds.seconds(seconds) + Int64(status.st_mtim.tv_nsec)
    return written - maximumAge..<written + maximumAge
  }

  private func file(at path: String, wallTime: Nanoseconds) throws(VitrineError) -> String? {
    let text = declaration.holdsJSON ? try json(in: path) : try contents(of: path).text
    return freshTimes(of: path)?.contains(wallTime) == false ? nil : text
  }

  private func json(in path: String) throws(VitrineError) -> String? {
    let bytes = try VitrineError.wrapping { () throws(FileError) in try Files.read(path, limit: Request.dataLimit) }
    let document: JSON
    do { document = try JSON(checkingUTF8: bytes) } catch {
      throw VitrineError("\(path): bad JSON at \(error.description)")
    }
    return document.kind == .null ? nil : document.string ?? bytes[...].withoutByteOrderMark.trimmed.text
  }

  private func temperature() throws(VitrineError) -> String {
    if let path = declaration.path { return try temperature(in: path) }
    for path in ["sys/class/thermal/thermal_zone0/temp", "sys/class/hwmon/hwmon0/temp1_input"] {
      if let text = try? temperature(in: FilePath.join(root, path)) { return text }
    }
    throw VitrineError("this machine has no thermal zone or hardware monitor")
  }

  private func temperature(in path: String) throws(VitrineError) -> String {
    guard let thousandths = DecimalScanner.number(try contents(of: path).text) else {
      throw VitrineError("\(path): expected a number, in thousandths of a degree")
    }
    return "\(thousandths / 1000)"
  }

  private func contents(of path: String, limit: Int = fileLimit) throws(VitrineError) -> ArraySlice<UInt8> {
    do { return try Files.read(path, limit: limit)[...].withoutByteOrderMark.trimmed } catch {
      throw VitrineError(error.description)
    }
  }

  private func kernelFile(_ path: String) throws(VitrineError) -> ArraySlice<UInt8> {
    try contents(of: FilePath.join(root, path), limit: 1 << 20)
  }

  // MARK: The machine's load

  /// It counts whole intervals, so that it does not show seconds that it will not keep up.
  private func uptime() throws(VitrineError) -> String? {
    let step = Double(declaration.interval) / 1e9
    return numbers(in: try kernelFile("proc/uptime")).first.map { "\(($0 / step).rounded(.down) * step)" }
  }

  /// It is measured since the last reading, or since boot for the first.
  private func processorLoad() throws(VitrineError) -> Double? {
    // The ticks are user, nice, system, idle, waiting, interrupts, soft interrupts and stolen. Later ones count twice.
    let ticks = numbers(in: try kernelFile("proc/stat").lines.first ?? []).prefix(8)
    guard ticks.count >= 5 else { return nil }
    let total = ticks.reduce(0, +)
    let busy = total - ticks[3] - ticks[4]
    guard total > lastTicks.total else { return busy / total }
    defer { lastTicks = (busy, total) }
    return (busy - lastTicks.busy) / (total - lastTicks.total)
  }

  private func memoryUse() throws(VitrineError) -> Double? {
    let lines = try kernelFile("proc/meminfo").lines
    func amount(_ label: String) -> Double? { lines.compactMap { $0.after(label) }.flatMap(numbers).first }
    guard let total = amount("MemTotal:"), let available = amount("MemAvailable:") else { return nil }
    return 1 - available / total
  }

  private func disks() throws(VitrineError) -> String {
    JSONText.list(
      Mount.disks(in: try kernelFile("proc/self/mountinfo")).compactMap { mount in
        // Containers have single files mounted into them.
        guard Files.kind(at: mount.path) == .folder, let use = try? DiskUse(at: mount.path), use.size > 0 else {
          return nil
        }
        return JSONText.record([
          ("path", mount.path.jsonQuoted), ("device", mount.device.jsonQuoted), ("type", mount.type.jsonQuoted),
          ("size", "\(use.size)"), ("used", "\(use.used)"), ("free", "\(use.free)"),
          ("share", share(use.share) ?? "null"),
        ])
      })
  }

  private func failedUnits() throws(VitrineError) -> String {
    JSONText.list(
      try FailedUnit.list().map {
        JSONText.record([("name", $0.name.jsonQuoted), ("description", $0.description.jsonQuoted)])
      })
  }

  private func numbers(in line: ArraySlice<UInt8>) -> [Double] { line.words.compactMap { DecimalScanner.number($0) } }

  /// Writes a share to three decimals.
  private func share(_ number: Double?) -> String? {
    number.flatMap { $0.isFinite ? "\(($0.clamped(to: 0...1) * 1000).rounded() / 1000)" : nil }
  }

  // MARK: The network

  /// The declared interface if it is running, or else those that lead out of the machine, the best first.
  private var interfaces: [Network.Interface] {
    let network = Network(root: root)
    return declaration.interface.map { name in network.running.filter { $0.name == name } } ?? network.uplinks
  }

  private var allAddresses: String? {
    let interfaces = interfaces
    let all = interfaces.flatMap { $0.ipv4Addresses } + interfaces.flatMap { $0.ipv6Addresses }
    return all.isEmpty ? nil : all.joined(separator: " ")
  }
}
