/// A path with a place for a frame's number, as `%d` or `%04d`, or for a snapshot's name, as `%s`.
package struct FilePattern {
  package let isNumbered: Bool
  private let before: String
  private let after: String
  /// The least number of characters in the place, which zeroes make up.
  private let width: Int

  /// Fails if the path has no such place.
  package init?(_ path: String) {
    let bytes = Array(path.utf8)
    for start in bytes.indices.reversed() where bytes[start] == UInt8(ascii: "%") {
      let digits = bytes[(start + 1)...].prefix { "0123456789".utf8.contains($0) }
      let letter = bytes[digits.endIndex...].first
      guard letter == UInt8(ascii: "d") ? digits.count <= 2 : letter == UInt8(ascii: "s") && digits.isEmpty else {
        continue
      }
      isNumbered = letter == UInt8(ascii: "d")
      before = String(decoding: bytes[..<start], as: UTF8.self)
      after = String(decoding: bytes[(digits.endIndex + 1)...], as: UTF8.self)
      width = Int(String(decoding: digits, as: UTF8.self)) ?? 0
      return
    }
    return nil
  }

  func path(for text: String) -> String {
    before + String(repeating: "0", count: max(width - text.count, 0)) + text + after
  }
}
