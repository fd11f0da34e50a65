import CSystem
import VitrineSystem

extension String {
  /// The start of the text, on one line, for a message.
  var excerpt: String {
    let start = unicodeScalars.prefix(60).map { $0.value < 32 || $0.value == 127 ? " " : Character($0) }
    return String(start) + (unicodeScalars.dropFirst(60).isEmpty ? "" : "...")
  }

  var quoted: String { "'\(excerpt)'" }

  /// In lower case and without the separators that follow a word, so that `evenOdd` matches `even-odd`. Any other
  /// hyphen stays, since `-1` is not `1`.
  var folded: String {
    var kept: [UInt8] = []
    for byte in Array(utf8)[...].trimmed {
      let isSeparator = byte == UInt8(ascii: "-") || byte == UInt8(ascii: "_") || byte.isSpace
      if !isSeparator || kept.last?.isLetter != true { kept.append(byte.lowercased) }
    }
    return kept[...].text
  }

  /// Like `==` for ASCII, but most texts are told apart by their lengths alone.
  @inline(__always) func equals(_ other: String) -> Bool { utf8.count == other.utf8.count && self == other }

  /// Whether it folds to `word`, which is in lower case. Most texts are told apart without being folded.
  func isWord(_ word: String) -> Bool {
    utf8.first { !$0.isSpace }?.lowercased == word.utf8.first && folded == word
  }

  /// The words between any of the `separators`.
  func words(separatedBy separators: String = " ") -> [String] {
    // Loading a scene splits hundreds of names, most of them single words.
    var (text, separators) = (self, separators)
    return text.withUTF8 { bytes in
      separators.withUTF8 { stops in
        var words: [String] = []
        var start = 0
        for end in 0...bytes.count where end == bytes.count || stops.contains(bytes[end]) {
          let word = UnsafeBufferPointer(rebasing: bytes[start..<end])
          if !word.isEmpty { words.append(word.count == bytes.count ? self : String(decoding: word, as: UTF8.self)) }
          start = end + 1
        }
        return words
      }
    }
  }

  /// The one of `known` that this could be a slip for. One slip is allowed for each four letters. Two slips also need
  /// the first letter to be right, or else `locale` would be one for `scale`.
  func slip(among known: [String]) -> String? {
    guard utf8.count <= 64 else { return nil }
    let own = Array(folded.utf8)
    var best: (word: String?, distance: Int) = (nil, (own.count < 3 ? 0 : Swift.max(1, own.count / 4)) + 1)
    for word in known.prefix(1000) where word.utf8.count <= 64 {
      let other = Array(word.folded.utf8)
      let distance = editDistance(own, other)
      // In a short word, another first letter makes another word: `fill` is no slip for `kill`.
      let isPlausible =
        own.first == other.first
        || (distance == 1 && (own.count > 4 || own.sorted() == other.sorted() || own.count != other.count))
      if distance < best.distance && isPlausible { best = (word, distance) }
    }
    return best.word
  }

  /// The one of `known` that this could be a slip for, or a guess at, as `color` is at `backgroundColor`.
  func nearest(among known: [String]) -> String? {
    slip(among: known)
      ?? (!(4...64).contains(utf8.count)
        ? nil : known.first { $0.folded.hasSuffix(folded) || $0.folded.hasPrefix(folded) })
  }

  /// The end of a message that says that this is none of `known`.
  func advice(among known: [String]) -> String {
    if let word = nearest(among: known) { return "; did you mean \(word.quoted)?" }
    return known.isEmpty || known.count > 24 ? "" : "; there are " + known.joined(separator: ", ")
  }
}

/// Insertions, deletions, replacements and swaps of neighbours.
private func editDistance(_ a: [UInt8], _ b: [UInt8]) -> Int {
  var older: [Int] = []
  var previous = Array(0...b.count)
  for i in a.indices {
    var row = [i + 1]
    for j in b.indices {
      var cost = min(previous[j + 1] + 1, row[j] + 1, previous[j] + (a[i] == b[j] ? 0 : 1))
      if i > 0 && j > 0 && a[i] == b[j - 1] && a[i - 1] == b[j] { cost = min(cost, older[j - 1] + 1) }
      row.append(cost)
    }
    older = previous
    previous = row
  }
  return previous[b.count]
}

extension UInt8 {
  var isDigit: Bool { isBetween("0", "9") }
  var isLetter: Bool { lowercased.isBetween("a", "z") }
  var isHexDigit: Bool { isDigit || lowercased.isBetween("a", "f") }
  /// Whether it can be part of a value's name.
  var isInName: Bool { isLetter || isDigit || self == UInt8(ascii: "_") }
  var startsName: Bool { isInName && !isDigit }
  var lowercased: UInt8 { isBetween("A", "Z") ? self - UInt8(ascii: "A") + UInt8(ascii: "a") : self }

  @inline(__always) private func isBetween(_ first: Unicode.Scalar, _ last: Unicode.Scalar) -> Bool {
    self >= UInt8(ascii: first) && self <= UInt8(ascii: last)
  }
}

extension [UInt8] {
  /// Like `contains`, at the speed that a file of megabytes needs.
  func has(_ character: Unicode.Scalar) -> Bool { memchr(self, Int32(character.value), count) != nil }
}
