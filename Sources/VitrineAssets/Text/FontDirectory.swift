/// Where the tables of one face lie in a TrueType or OpenType file, or in a collection of them.
///
/// HarfBuzz reads this too, but only from a whole file in memory, and it says nothing of damage.
struct FontDirectory {
  /// Gives the bytes in a range of the file, or fewer where the file ends.
  typealias Reader = (Range<Int>) -> [UInt8]

  /// The bytes of each table, by its tag.
  private(set) var tables: [String: Range<Int>] = [:]

  /// Where each face's directory starts; empty if the file is not a font.
  static func faceOffsets(read: Reader) -> [Int] {
    let header = read(0..<12)
    guard header.has("ttcf", at: 0) else {
      return ["\0\u{1}\0\0", "OTTO", "true"].contains { header.has($0, at: 0) } ? [0] : []
    }
    let offsets = read(12..<12 + 4 * min(header.integer(at: 8, size: 4) ?? 0, 256))
    return (0..<offsets.count / 4).compactMap { offsets.integer(at: 4 * $0, size: 4) }
  }

  /// Nil if the file ends within the directory.
  init?(at offset: Int, read: Reader) {
    guard let count = read(offset..<offset + 12).integer(at: 4, size: 2) else { return nil }
    let entries = read(offset + 12..<offset + 12 + 16 * count)
    for entry in stride(from: 0, to: 16 * count, by: 16) {
      guard let start = entries.integer(at: entry + 8, size: 4), let length = entries.integer(at: entry + 12, size: 4)
      else { return nil }
      tables[String(decoding: entries[entry..<entry + 4], as: UTF8.self)] = start..<start + length
    }
  }

  /// What is wrong with the directory, if anything is. HarfBuzz would silently treat the face as empty.
  func problem(fileSize: Int) -> String? {
    if tables.values.contains(where: { $0.upperBound > fileSize }) { return "Damaged font: the file ends too soon" }
    return ["cmap", "head", "hhea", "hmtx", "maxp"].first { tables[$0] == nil }.map { "Damaged font: no \($0) table" }
  }
}
