extension String {
  /// The text as a JSON string, which is also how the control protocol quotes text.
  package var jsonQuoted: String {
    var bytes = [UInt8(ascii: "\"")]
    for byte in utf8 {
      if let escape = jsonEscapes.first(where: { $0.byte == byte }) {
        bytes += [UInt8(ascii: "\\"), escape.letter]
      } else if byte < 0x20 || byte == 0x7F {
        bytes += ((byte < 0x10 ? "\\u000" : "\\u00") + String(byte, radix: 16)).utf8
      } else {
        bytes.append(byte)
      }
    }
    return String(decoding: bytes + [UInt8(ascii: "\"")], as: UTF8.self)
  }
}

/// JSON's short escapes.
let jsonEscapes: [(letter: UInt8, byte: UInt8)] = [
  (UInt8(ascii: "\""), 0x22), (UInt8(ascii: "\\"), 0x5C), (UInt8(ascii: "n"), 0x0A), (UInt8(ascii: "r"), 0x0D),
  (UInt8(ascii: "t"), 0x09), (UInt8(ascii: "b"), 0x08), (UInt8(ascii: "f"), 0x0C),
]
