import CSystem
import VitrineModel
import VitrineSystem

/// Reads built-in values from Linux.
package final class DeviceSensors: Sensors {
  /// The folder that holds `proc` and `sys`.
  private let root: String
  /// Nanoseconds since 1970.
  private let wallClock: () -> Nanoseconds
  /// In ticks, at each value's last reading.
  private var processorTimes: [String: (busy: Double, total: Double)] = [:]

  package init(root: String = "/", wallClock: @escaping () -> Nanoseconds = { SystemClock.wall }) {
    (self.root, self.wallClock) = (root, wallClock)
  }

  package func read(_ source: Source, for name: String) -> (text: String?, lifetime: Nanoseconds?) {
    let now = max(0, wallClock())
    let text: String? =
      switch source.sensor {
      case .clock, .date: source.time(at: Int(now / 1_000_000_000), isLocal: true)
      case .hostname: system("proc/sys/kernel/hostname")
      case .ip: addresses(of: source, family: AF_INET).first
      case .ipv6: addresses(of: source, family: AF_INET6).first
      case .addresses: allAddresses(of: source)
      case .link: interfaces(of: source) { $0.ifa_flags & UInt32(IFF_RUNNING) == 0 ? nil : "up" }.first ?? "down"
      case .uptime: uptime(step: Double(source.interval) / 1e9)
      case .cpu: share(processorLoad(for: name))
      case .memory: share(memoryUse())
      case .disk: share(diskUse(at: source.path ?? root))
      case .temperature: temperature(in: source.path)
      case .file: source.path.flatMap { isFresh($0, source, at: now) ? contents(of: $0) : nil }
      }
    // Readings fall due on round times, so the clock turns with the minute and the others share wake-ups.
    return (text, source.interval - now % source.interval)
  }

  private func isFresh(_ path: String, _ source: Source, at now: Nanoseconds) -> Bool {
    guard let age = source.maximumAge else { return true }
    var status = stat()
    guard stat(path, &status) == 0 else { return false }
    // A file from the future was written before the clock was put back, and would otherwise stay fresh until then.
    return abs(Double(now) / 1e9 - Double(status.st_mtim.tv_sec) - Double(status.st_mtim.tv_nsec) / 1e9) < age
  }

  private func contents(of path: String, limit: Int = Limits.text) -> String? {
    (try? Files.read(path, limit: limit))?[...].withoutByteOrderMark.trimmed.text
  }

  private func system(_ path: String) -> String? { contents(of: FilePath.join(root, path), limit: 1 << 20) }

  private func share(_ number: Double?) -> String? {
    number.flatMap { $0.isFinite ? "\(($0.clamped(to: 0...1) * 1000).rounded() / 1000)" : nil }
  }

  /// In whole steps, so that it does not show seconds that it will not keep up.
  private func uptime(step: Double) -> String? {
    system("proc/uptime")?.words().first.flatMap { DecimalScanner.number($0) }.map {
      "\(($0 / step).rounded(.down) * step)"
    }
  }

  /// Since the last reading, or since boot for the first.
  private func processorLoad(for name: String) -> Double? {
    let line = system("proc/stat")?.words(separatedBy: "\n").first ?? ""
    // User, nice, system, idle, waiting, interrupts, soft interrupts and stolen. Guests are counted in the first two.
    let ticks = line.words().dropFirst().prefix(8).compactMap { DecimalScanner.number($0) }
    guard ticks.count >= 5 else { return nil }
    let total = ticks.reduce(0, +)
    let (busy, last) = (total - ticks[3] - ticks[4], processorTimes[name] ?? (0, 0))
    guard total > last.total else { return busy / total }
    processorTimes[name] = (busy, total)
    return (busy - last.busy) / (total - last.total)
  }

  private func memoryUse() -> Double? {
    let words = system("proc/meminfo")?.words(separatedBy: " \n") ?? []
    func amount(_ label: String) -> Double? {
      words.drop { $0 != label }.dropFirst().first.flatMap { DecimalScanner.number($0) }
    }
    guard let total = amount("MemTotal:"), let available = amount("MemAvailable:") else { return nil }
    return 1 - available / total
  }

  /// As `df` reckons it, leaving out the blocks that are reserved for root.
  private func diskUse(at path: String) -> Double? {
    var disk = statvfs()
    guard statvfs(path, &disk) == 0 else { return nil }
    let used = Double(disk.f_blocks) - Double(disk.f_bfree)
    return used / (used + Double(disk.f_bavail))
  }

  private func temperature(in path: String?) -> String? {
    let usual = ["sys/class/thermal/thermal_zone0/temp", "sys/class/hwmon/hwmon0/temp1_input"]
    let text = (path.map { [$0] } ?? usual.map { FilePath.join(root, $0) }).lazy.compactMap { self.contents(of: $0) }
      .first
    return text.flatMap { DecimalScanner.number($0) }.map { "\($0 / 1000)" }
  }

  private func allAddresses(of source: Source) -> String? {
    let all = addresses(of: source, family: AF_INET) + addresses(of: source, family: AF_INET6)
    return all.isEmpty ? nil : all.joined(separator: " ")
  }

  /// Of interfaces that are running, without IPv6 link-local ones.
  private func addresses(of source: Source, family: Int32) -> [String] {
    interfaces(of: source) { entry in
      guard entry.ifa_flags & UInt32(IFF_RUNNING) != 0, let address = entry.ifa_addr,
        Int32(address.pointee.sa_family) == family
      else { return nil }
      // The offsets of `sin_addr` and `sin6_addr`.
      let bytes = UnsafeRawPointer(address) + (family == AF_INET ? 4 : 8)
      let text = withUnsafeTemporaryAllocation(of: CChar.self, capacity: Int(INET6_ADDRSTRLEN)) { buffer in
        inet_ntop(family, bytes, buffer.baseAddress, socklen_t(buffer.count)).map { String(cString: $0) }
      }
      return text?.hasPrefix("fe80:") == true ? nil : text
    }
  }

  private func interfaces(of source: Source, describe: (ifaddrs) -> String?) -> [String] {
    var list: UnsafeMutablePointer<ifaddrs>?
    guard getifaddrs(&list) == 0, let first = list else { return [] }
    defer { freeifaddrs(first) }
    return sequence(first: first.pointee) { $0.ifa_next?.pointee }.compactMap { entry in
      let isWanted = source.interface.map { $0 == String(cString: entry.ifa_name) }
      return isWanted ?? (entry.ifa_flags & UInt32(IFF_LOOPBACK) == 0) ? describe(entry) : nil
    }
  }
}
