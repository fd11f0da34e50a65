extension String {
  /// The string made safe as text or as an attribute's value in HTML or XML. Characters that XML forbids become U+FFFD.
  var escapedForMarkup: String {
    var text = ""
    for scalar in unicodeScalars {
      switch scalar {
      case "<", ">", "&", "\"", "'", "\t", "\n", "\r": text += "&#\(scalar.value);"
      case "\0"..<" ", "\u{FFFE}", "\u{FFFF}": text += "\u{FFFD}"
      default: text.unicodeScalars.append(scalar)
      }
    }
    return text
  }
}

extension [UInt8] {
  var base64: String {
    let digits = Array("ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8)
    var text: [UInt8] = []
    text.reserveCapacity(count / 3 * 4 + 4)
    for start in stride(from: 0, to: count, by: 3) {
      let length = Swift.min(count - start, 3)
      // Three bytes make one number of 24 bits, which gives four digits of 6 bits, the highest first.
      var bits = 0
      for offset in 0..<length { bits |= Int(self[start + offset]) << (16 - 8 * offset) }
      for place in 0..<4 { text.append(place > length ? UInt8(ascii: "=") : digits[(bits >> (18 - 6 * place)) & 63]) }
    }
    return String(decoding: text, as: UTF8.self)
  }
}
