import VitrineControl
import VitrineModel
import VitrineSystem

/// Lists every network interface but the loopback, as JSON. It runs in the background.
struct InterfaceList {
  /// Each interface's counts of bytes at the last reading, and when that was.
  private var lastCounts: [String: (received: UInt64, sent: UInt64)] = [:]
  private var lastTime: Nanoseconds = 0

  /// `now` is on a clock that never jumps.
  mutating func read(_ network: Network, at now: Nanoseconds) -> String {
    let seconds = Double(now - lastTime) / 1e9
    let past = lastCounts
    lastCounts = [:]
    lastTime = now
    // A counter that has gone back has wrapped round or been reset.
    func rate(from old: UInt64?, to new: UInt64) -> String {
      guard let old, old <= new, seconds > 0 else { return "null" }
      return (Double(new - old) / seconds).decimalText(decimals: 0)
    }
    return JSONText.list(
      network.all.filter { $0.name != "lo" && !$0.isLabel }.map { interface in
        func attribute(_ name: String) -> String? { network.attribute(name, of: interface) }
        func count(_ name: String) -> UInt64 { attribute("statistics/" + name).flatMap { UInt64($0) } ?? 0 }
        let counts = (received: count("rx_bytes"), sent: count("tx_bytes"))
        lastCounts[interface.name] = counts
        return JSONText.record([
          ("name", interface.name.jsonQuoted), ("link", (interface.isRunning ? "up" : "down").jsonQuoted),
          ("ip", interface.ipv4Addresses.first?.jsonQuoted ?? "null"),
          ("ipv6", interface.ipv6Addresses.first?.jsonQuoted ?? "null"),
          ("mac", attribute("address")?.jsonQuoted ?? "null"),
          ("receiving", rate(from: past[interface.name]?.received, to: counts.received)),
          ("sending", rate(from: past[interface.name]?.sent, to: counts.sent)),
        ])
      })
  }
}
