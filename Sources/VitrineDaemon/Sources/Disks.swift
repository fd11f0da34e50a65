import CSystem
import VitrineControl
import VitrineSystem

/// How full a file system is. It is reckoned as `df` does, leaving out the blocks that are reserved for root.
struct DiskUse {
  /// In bytes.
  let size: UInt64
  let used: UInt64
  let free: UInt64

  var share: Double { Double(used) / (Double(used) + Double(free)) }

  init(at path: String) throws(VitrineError) {
    var disk = statvfs()
    guard statvfs(path, &disk) == 0 else { throw VitrineError("\(path): \(Errno.current.description)") }
    // A FUSE file system may count blocks and give them no size, and its share in use is still known.
    let block = max(UInt64(disk.f_frsize), 1)
    size = UInt64(disk.f_blocks) &* block
    used = UInt64(disk.f_blocks - min(disk.f_bfree, disk.f_blocks)) &* block
    free = UInt64(disk.f_bavail) &* block
  }
}

/// A mounted file system.
struct Mount {
  /// The device's major and minor numbers, which all the mounts of one file system share.
  let number: String
  let path: String
  let type: String
  let device: String

  /// The machine's own storage, by path. A file system that is mounted twice is listed under its shortest path.
  ///
  /// - Parameter table: The contents of /proc/self/mountinfo.
  static func disks(in table: ArraySlice<UInt8>) -> [Mount] {
    // A later mount hides an earlier one at the same path.
    var visible: [String: Mount] = [:]
    for mount in table.lines.compactMap(Mount.init) { visible[mount.path] = mount }
    var seen = Set<String>()
    return visible.values.filter { $0.isDisk }
      .sorted { ($0.path.utf8.count, $0.path) < ($1.path.utf8.count, $1.path) }
      .filter { seen.insert($0.number).inserted }.sorted { $0.path < $1.path }
  }

  private init?(line: ArraySlice<UInt8>) {
    // Any number of optional fields end in a hyphen.
    let fields = line.split(separator: UInt8(ascii: " "), omittingEmptySubsequences: false)
    guard let end = fields.dropFirst(6).firstIndex(of: [UInt8(ascii: "-")]), end + 2 < fields.count else { return nil }
    number = fields[2].text
    path = Self.unescaped(fields[4])
    type = fields[end + 1].text
    device = Self.unescaped(fields[end + 2])
  }

  /// Images are always full. Network mounts are left out too, since one dead server would stop the whole list.
  private var isDisk: Bool {
    if ["squashfs", "erofs", "cramfs", "iso9660"].contains(type) { return false }
    return device.hasPrefix("/dev/") || ["zfs", "ubifs", "jffs2"].contains(type) || (type == "overlay" && path == "/")
  }

  /// The kernel writes white space and backslashes as a backslash and three octal digits.
  private static func unescaped(_ field: ArraySlice<UInt8>) -> String {
    var bytes: [UInt8] = []
    var rest = field
    while let byte = rest.popFirst() {
      let escaped = byte == UInt8(ascii: "\\") ? UInt8(rest.prefix(3).text, radix: 8) : nil
      bytes.append(escaped ?? byte)
      if escaped != nil { rest = rest.dropFirst(3) }
    }
    return bytes[...].text
  }
}
