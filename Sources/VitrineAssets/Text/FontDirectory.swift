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

  /// What is wrong with the directory, if anything is. HarfBuzz would silently treat the face as empty.
  func problem(fileSize: Int) -> String? {
    if tables.values.contains(where: { $0.upperBound > fileSize }) { return "Damaged font: the file ends too soon" }
    return ["cmap", "head", "hhea", "hmtx", "maxp"].first { tables[$0] == nil }.map { "Damaged font: no \($0) table" }
  }

  /// The face's full names, such as "DejaVu Sans Bold", in every language that it gives them. A variable font also has
  /// names for each of its instances, and those come first.
  func names(read: Reader) -> [(text: String, instance: Int?)] {
    func table(_ tag: String) -> [UInt8] { tables[tag].map { read($0.prefix(1 << 18)) } ?? [] }
    let (names, variations) = (table("name"), table("fvar"))
    func fullNames(family: Int, style: Int) -> [String] {
      let styles = names.texts(withID: style)
      return names.texts(withID: family).flatMap { family in styles.map { family + " " + $0 } }
    }
    let (family, style, fullName, typographicFamily) = (1, 2, 4, 16)
    let wholeFamily = names.texts(withID: typographicFamily).isEmpty ? family : typographicFamily
    let firstInstance = variations.field(4) + variations.field(8) * variations.field(10)
    var found: [(text: String, instance: Int?)] = []
    for instance in 0..<min(variations.field(12), 256) {
      let style = variations.field(firstInstance + instance * variations.field(14))
      found += fullNames(family: wholeFamily, style: style).map { ($0, instance) }
    }
    return found + (names.texts(withID: fullName) + fullNames(family: family, style: style)).map { ($0, nil) }
  }
}

extension [UInt8] {
  /// The 16-bit number at an offset in a table; 0 past its end.
  fileprivate func field(_ offset: Int) -> Int { integer(at: offset, size: 2) ?? 0 }

  /// The strings of a `name` table that have one ID.
  fileprivate func texts(withID id: Int) -> [String] {
    let macintosh = 1  // The one platform whose names are not UTF-16.
    let records = (0..<field(2)).map { 6 + 12 * $0 }.filter { field($0) != macintosh && field($0 + 6) == id }
    return records.prefix(32).map { record in
      let start = field(4) + field(record + 10)
      let units = stride(from: start, to: start + Swift.min(field(record + 8), 256), by: 2).map { UInt16(field($0)) }
      return String(decoding: units, as: UTF16.self)
    }
  }
}
