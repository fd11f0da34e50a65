/// Where the tables of one face lie in a TrueType or OpenType file, or in a collection of them.
struct FontDirectory {
  /// Gives the bytes in a range of the file, or fewer where the file ends.
  typealias Reader = (Range<Int>) -> [UInt8]

  /// By tag.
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

  /// Why the face cannot be drawn, if it cannot. HarfBuzz would silently treat it as empty.
  func problem(fileSize: Int) -> String? {
    if tables.values.contains(where: { $0.upperBound > fileSize }) { return "Damaged font: the file ends too soon" }
    if let missing = ["cmap", "head", "hhea", "hmtx", "maxp"].first(where: { tables[$0] == nil }) {
      return "Damaged font: no \(missing) table"
    }
    let hasOutlines = (tables["glyf"] != nil && tables["loca"] != nil) || tables["CFF "] != nil || tables["CFF2"] != nil
    return hasOutlines ? nil : "The font has no outlines, and bitmap fonts are not supported"
  }

  /// The face's full names, such as "DejaVu Sans Bold", in every language that it gives them.
  func names(read: Reader) -> [String] {
    guard let range = tables["name"] else { return [] }
    let table = read(range.prefix(1 << 18))
    func field(_ offset: Int) -> Int { table.integer(at: offset, size: 2) ?? 0 }
    func texts(withID id: Int) -> [String] {
      let macintosh = 1  // The one platform whose names are not UTF-16.
      return (0..<field(2)).map { 6 + 12 * $0 }.filter { field($0) != macintosh && field($0 + 6) == id }.prefix(32).map
      {
        let start = field(4) + field($0 + 10)
        let units = stride(from: start, to: start + min(field($0 + 8), 256), by: 2).map { UInt16(field($0)) }
        return String(decoding: units, as: UTF16.self)
      }
    }
    let (families, styles) = (texts(withID: 1), texts(withID: 2))
    return texts(withID: 4) + families.flatMap { family in styles.map { family + " " + $0 } }
  }
}
