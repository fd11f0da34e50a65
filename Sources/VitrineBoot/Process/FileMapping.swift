import CSystem
import VitrineSystem

/// A part of a file that lies in this process's memory.
struct FileMapping {
  let addresses: Range<UInt>
  /// As for `mmap`.
  let protection: Int32
  let offset: Int64
  /// The words of the file's path.
  let path: [String]
  /// Whether it is a part of a program or a library that is just as it is in the file.
  private(set) var isPristine: Bool

  static var all: [FileMapping] {
    let lines = ((try? Files.read("/proc/self/maps", limit: 1 << 20)) ?? [])[...].lines
    var all = lines.compactMap { FileMapping(fields: $0.words) }
    // Relocations are in a file's last read-only part, so one that comes just before that holds constants.
    for index in all.indices.dropLast() where all[index].protection == PROT_READ {
      let next = all[index + 1]
      if next.protection == PROT_READ && next.path == all[index].path && next.offset > all[index].offset {
        all[index].isPristine = true
      }
    }
    return all
  }

  /// The fields are the addresses, the permissions, the offset in the file, its device, its inode and its path.
  private init?(fields: [String]) {
    guard fields.count > 5, fields[5].hasPrefix("/"), let offset = Int64(fields[2], radix: 16) else { return nil }
    let ends = fields[0].split(separator: "-").compactMap { UInt($0, radix: 16) }
    guard ends.count == 2 else { return nil }
    addresses = ends[0]..<ends[1]
    protection = zip(fields[1].utf8, [PROT_READ, PROT_WRITE, PROT_EXEC]).reduce(0) {
      $1.0 == UInt8(ascii: "-") ? $0 : $0 | $1.1
    }
    self.offset = offset
    path = Array(fields[5...])
    isPristine = fields[1] == "r-xp" || (fields[1] == "r--p" && offset == 0)
  }
}
