// A container's bridge or a VPN's tunnel is "running" with no cable in, and has an address that nobody outside can use.
// So an interface counts as the machine's connection only if running hardware is behind it. One with no hardware at
// all, as inside a container, counts if it holds a default route.

import CSystem
import VitrineSystem

/// The machine's network interfaces at one moment.
struct Network {
  struct Interface {
    let name: String
    let isTunnel: Bool
    /// Whether it is up and has a carrier.
    var isRunning = true
    /// Whether it is only a name such as eth0:1, for some of another's addresses.
    var isLabel: Bool { name.utf8.contains(UInt8(ascii: ":")) }
    var ipv4Addresses: [String] = []
    /// Link-local ones are left out.
    var ipv6Addresses: [String] = []
  }

  /// In the kernel's order.
  var all = Self.listInterfaces()
  /// The folder that holds `proc` and `sys`.
  let root: String

  var running: [Interface] { all.filter { $0.isRunning } }

  /// What sysfs says of an interface, unless that is nothing.
  func attribute(_ name: String, of interface: Interface) -> String? {
    table(at: FilePath.join(root, "sys/class/net/\(interface.name)/\(name)")).first?.first
  }

  /// The interfaces that lead out of the machine. Those with a default route come first, and tunnels through them last.
  var uplinks: [Interface] {
    let running = running
    let routed = defaultRouteInterfaces
    let connected = running.filter { interface in
      let hardware = hardware(behind: interface.name)
      guard !hardware.isEmpty else { return routed.contains(interface.name) && !interface.isTunnel }
      return running.contains { hardware.contains($0.name) }
    }
    guard !connected.isEmpty else { return [] }
    var ranked: [Interface] = []
    let tunnels = running.filter { $0.isTunnel }
    for interface in routed.flatMap({ name in connected.filter { $0.name == name } }) + connected + tunnels
    where !ranked.contains(where: { $0.name == interface.name }) {
      ranked.append(interface)
    }
    return ranked
  }

  /// The names of the devices that carry an interface: itself, or those under a bridge, a bond or a VLAN.
  private func hardware(behind name: String) -> [String] {
    let folder = FilePath.join(root, "sys/class/net/" + name)
    let entries = (try? Files.list(folder)) ?? []
    guard entries.contains("device") else {
      return entries.compactMap { Array($0.utf8)[...].after("lower_")?.text }.flatMap(hardware)
    }
    // A CAN bus, whose ARP type is 280, leads to no network.
    return table(at: folder + "/type") == [["280"]] ? [] : [name]
  }

  /// The interfaces that hold a default route, IPv4's first, and each family by its metric.
  private var defaultRouteInterfaces: [String] {
    // Linux documents neither table. The columns used are the mask or the prefix's length, the metric and the name.
    let ipv4 = table(at: FilePath.join(root, "proc/net/route"))
      .filter { $0.count > 7 && $0[7] == "00000000" }.map { (name: $0[0], metric: UInt32($0[6]) ?? .max) }
    let ipv6 = table(at: FilePath.join(root, "proc/net/ipv6_route"))
      .filter { $0.count > 9 && $0[1] == "00" }.map { (name: $0[9], metric: UInt32($0[5], radix: 16) ?? .max) }
    // The kernel's "unreachable" route is listed on the loopback.
    return [ipv4, ipv6].flatMap { routes in routes.sorted { $0.metric < $1.metric }.map { $0.name } }
      .filter { $0 != "lo" }
  }

  private func table(at path: String) -> [[String]] {
    ((try? Files.read(path, limit: 1 << 20)) ?? [])[...].lines.map { $0.words }
  }

  private static func listInterfaces() -> [Interface] {
    var list: UnsafeMutablePointer<ifaddrs>?
    guard getifaddrs(&list) == 0, let first = list else { return [] }
    defer { freeifaddrs(first) }
    var interfaces: [Interface] = []
    for entry in sequence(first: first.pointee, next: { $0.ifa_next?.pointee }) {
      let isRunning = entry.ifa_flags & UInt32(IFF_RUNNING) != 0
      // An address may carry a label such as eth0:1, by which a scene can name it too.
      let label = String(cString: entry.ifa_name)
      let name = String(label.prefix { $0 != ":" })
      // A modem's PPP link looks like a tunnel, but is the connection itself.
      let isTunnel = entry.ifa_flags & UInt32(IFF_POINTOPOINT) != 0 && !name.hasPrefix("ppp")
      for name in label == name ? [name] : [name, label] {
        let index = interfaces.firstIndex { $0.name == name } ?? interfaces.count
        if index == interfaces.count {
          interfaces.append(Interface(name: name, isTunnel: isTunnel, isRunning: isRunning))
        }
        if let address = text(of: entry.ifa_addr, family: AF_INET) { interfaces[index].ipv4Addresses.append(address) }
        if let address = text(of: entry.ifa_addr, family: AF_INET6), !address.hasPrefix("fe80:") {
          interfaces[index].ipv6Addresses.append(address)
        }
      }
    }
    return interfaces
  }

  /// Returns nil if the address is of another family.
  private static func text(of address: UnsafeMutablePointer<sockaddr>?, family: Int32) -> String? {
    guard let address, Int32(address.pointee.sa_family) == family else { return nil }
    // These are the offsets of `sin_addr` and `sin6_addr`.
    let bytes = UnsafeRawPointer(address) + (family == AF_INET ? 4 : 8)
    return withUnsafeTemporaryAllocation(of: CChar.self, capacity: Int(INET6_ADDRSTRLEN)) { buffer in
      inet_ntop(family, bytes, buffer.baseAddress, socklen_t(buffer.count)).map { String(cString: $0) }
    }
  }
}
