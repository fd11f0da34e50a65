// /proc/net/wireless would be simpler, but kernels without the old wireless extensions lack it, and it leaves out
// Wi-Fi 7 cards. So we ask nl80211, as `iw` does.

import CSystem
import VitrineSystem

/// The kernel's wireless stack. Its calls may block.
struct WiFi {
  private typealias Attributes = [UInt16: ArraySlice<UInt8>]

  private let socket: FileDescriptor
  private var family = UInt16(GENL_ID_CTRL)

  /// Returns nil on a machine that has no Wi-Fi. Asking the kernel would have it try to load modules each time.
  init?() {
    let type = Int32(SOCK_RAW.rawValue | SOCK_CLOEXEC.rawValue)
    guard Files.kind(at: "/sys/class/ieee80211") != nil,
      let number = try? systemCall({ CSystem.socket(AF_NETLINK, type, NETLINK_GENERIC) })
    else { return nil }
    socket = FileDescriptor(owning: number)
    let name = (UInt16(CTRL_ATTR_FAMILY_NAME), Array("nl80211\0".utf8))
    guard let id = ask(UInt8(CTRL_CMD_GETFAMILY), about: name, flags: NLM_F_ACK).first?[UInt16(CTRL_ATTR_FAMILY_ID)]
    else { return nil }
    family = id.integer(at: 0)
  }

  /// How strongly the named interface, or else the best, hears its access point, in dBm. It is nil with no connection.
  func signal(of name: String?) -> Int? {
    let signals = ask(UInt8(NL80211_CMD_GET_INTERFACE.rawValue), flags: NLM_F_DUMP).compactMap { interface -> Int? in
      guard interface[NL80211_ATTR_IFTYPE]?.integer(at: 0) == NL80211_IFTYPE_STATION.rawValue,
        name == nil || name == interface[NL80211_ATTR_IFNAME]?.dropLast().text,
        let index = interface[NL80211_ATTR_IFINDEX]
      else { return nil }
      let subject = (UInt16(NL80211_ATTR_IFINDEX.rawValue), Array(index))
      let peer = ask(UInt8(NL80211_CMD_GET_STATION.rawValue), about: subject, flags: NLM_F_DUMP).first
      let level = Self.attributes(in: peer?[NL80211_ATTR_STA_INFO] ?? [])[UInt16(NL80211_STA_INFO_SIGNAL.rawValue)]
      return level?.first.map { Int(Int8(bitPattern: $0)) }
    }
    // A driver reports zero until it has measured anything.
    return signals.filter { $0 < 0 }.max()
  }

  /// Sends a command, and returns the attributes of each message of the answer.
  private func ask(_ command: UInt8, about subject: (type: UInt16, bytes: [UInt8])? = nil, flags: Int32) -> [Attributes]
  {
    var body: [UInt8] = [command, 1, 0, 0]
    if let (type, bytes) = subject {
      body += withUnsafeBytes(of: nlattr(nla_len: UInt16(4 + bytes.count), nla_type: type)) { Array($0) } + bytes
    }
    let headerSize = MemoryLayout<nlmsghdr>.size
    let header = nlmsghdr(
      nlmsg_len: UInt32(headerSize + body.count), nlmsg_type: family, nlmsg_flags: UInt16(NLM_F_REQUEST | flags),
      nlmsg_seq: 0, nlmsg_pid: 0)
    guard (try? socket.write(withUnsafeBytes(of: header) { Array($0) } + body)) != nil else { return [] }

    var answers: [Attributes] = []
    while var rest = (try? socket.read(upTo: 32 << 10))?[...], !rest.isEmpty {
      while rest.count >= headerSize {
        let size = max(Int(clamping: rest.integer(at: 0) as UInt32), headerSize)
        // An acknowledgement, an error and the end of a dump all have types below those of families.
        guard rest.integer(at: 4) as UInt16 >= NLMSG_MIN_TYPE else { return answers }
        answers.append(Self.attributes(in: rest.prefix(size).dropFirst(headerSize + 4)))
        rest = rest.dropFirst(Self.padded(size))
      }
    }
    return answers
  }

  private static func attributes(in bytes: ArraySlice<UInt8>) -> Attributes {
    var found: Attributes = [:]
    var rest = bytes
    while rest.count >= 4 {
      let size = max(Int(rest.integer(at: 0) as UInt16), 4)
      // The top two bits of the type are flags.
      found[rest.integer(at: 2) & 0x3FFF] = rest.prefix(size).dropFirst(4)
      rest = rest.dropFirst(padded(size))
    }
    return found
  }

  private static func padded(_ size: Int) -> Int { (size + 3) & ~3 }
}

extension [UInt16: ArraySlice<UInt8>] {
  fileprivate subscript(attribute: nl80211_attrs) -> ArraySlice<UInt8>? { self[UInt16(attribute.rawValue)] }
}

extension ArraySlice<UInt8> {
  /// The number at `offset` from the start, in the machine's byte order; or zero if the bytes end before it does.
  func integer<Number: FixedWidthInteger & BitwiseCopyable>(at offset: Int) -> Number {
    guard offset + MemoryLayout<Number>.size <= count else { return 0 }
    return withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: Number.self) }
  }
}
