extension JSON {
  /// Refuses text in another encoding, whose letters would otherwise be replaced without a word.
  package init(checkingUTF8 bytes: [UInt8]) throws(JSONError) {
    try self.init(bytes)
    guard bytes.contains(where: { $0 >= 0x80 }), String(validating: bytes, as: UTF8.self) == nil else { return }
    let line = bytes[...].lines.firstIndex { String(validating: $0, as: UTF8.self) == nil } ?? 0
    throw JSONError(line: line + 1, column: 1, cause: "this is not UTF-8 text; convert it to UTF-8")
  }
}
