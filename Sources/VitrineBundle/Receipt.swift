import VitrineSystem

/// The files that a bundle wrote, kept in the tree. The next bundle may replace or remove those that are unchanged.
struct Receipt {
  struct Entry: Hashable {
    let path: String
    let checksum: UInt64
  }

  static var path: String { "/usr/share/vitrine/bundled" }
  private static var heading: String { "# Written by vitrine bundle: checksum and path" }

  var entries: Set<Entry> = []

  var bytes: [UInt8] {
    let lines = entries.map { "\(String($0.checksum, radix: 16)) \($0.path)\n" }
    return Array((Self.heading + "\n" + lines.sorted().joined()).utf8)
  }
}

extension Receipt {
  /// Fails if the bytes are some other file's.
  init?(_ bytes: [UInt8]) {
    let lines = bytes.split(separator: UInt8(ascii: "\n"))
    guard lines.first?.elementsEqual(Self.heading.utf8) == true else { return nil }
    for line in lines.dropFirst() {
      let fields = line.split(separator: UInt8(ascii: " "), maxSplits: 1).map { String(decoding: $0, as: UTF8.self) }
      guard fields.count == 2, let checksum = UInt64(fields[0], radix: 16) else { return nil }
      entries.insert(Entry(path: fields[1], checksum: checksum))
    }
  }
}

extension Receipt.Entry {
  /// The checksum is FNV-1a, which is enough to notice an edit.
  init(path: String, contents: [UInt8]) {
    let offsetBasis: UInt64 = 0xCBF2_9CE4_8422_2325
    let prime: UInt64 = 0x100_0000_01B3
    let checksum = contents.reduce(offsetBasis) { ($0 ^ UInt64($1)) &* prime }
    self.init(path: path, checksum: checksum)
  }
}
