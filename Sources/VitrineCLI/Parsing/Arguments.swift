/// A command's words, sorted into options and operands. `--name value` and `--name=value` are the same.
struct Arguments {
  private(set) var operands: [String] = []
  private var values: [String: [String]] = [:]

  init(_ words: [String], for command: Command) throws(Failure) {
    var rest = words[...]
    while let word = rest.popFirst() {
      if word == "--" {
        operands += rest
        break
      }
      guard word.hasPrefix("-"), word != "-" else {
        operands.append(word)
        continue
      }
      let (key, attached) = word.splitAtEquals ?? (word, nil)
      guard
        let option = (command.options + [.help]).first(where: {
          key == "--" + $0.name || key == $0.letter.map { "-" + $0 }
        })
      else { throw .usage("\(command.name) has no option \(key)") }
      if option.value == nil && attached != nil { throw .usage("\(key) takes no value") }
      guard let value = option.value == nil ? "" : attached ?? rest.popFirst(),
        option.value == nil || option.mayBeEmpty || !value.isEmpty
      else {
        throw .usage("\(key) needs a value: \(option.spelling)")
      }
      values[option.name, default: []].append(value)
    }
    guard !has(.help) else { return }
    if operands.count < command.operandCount.lowerBound { throw .usage("\(command.name) needs \(command.operands)") }
    if let extra = operands.dropFirst(command.operandCount.upperBound).first {
      let isValue = extra.splitAtEquals != nil && command.options.contains { $0.name == "set" }
      throw .usage("unexpected argument \(extra)" + (isValue ? "; each value needs its own --set" : ""))
    }
  }

  /// These arguments, as if `earlier` had come before them. An option in `exclusive` that is here replaces theirs.
  func following(_ earlier: Arguments, replacing exclusive: [Option]) -> Arguments {
    var merged = self
    for (name, texts) in earlier.values where values[name] == nil || !exclusive.contains(where: { $0.name == name }) {
      merged.values[name] = texts + (values[name] ?? [])
    }
    return merged
  }

  func has(_ option: Option) -> Bool { values[option.name] != nil }

  /// Every value given, in order.
  func texts(_ option: Option) -> [String] { values[option.name] ?? [] }

  /// Every value given. `parse` returns nil for one that is not what is `expected`.
  func all<Value>(_ option: Option, expected: String, _ parse: (String) -> Value?) throws(Failure) -> [Value] {
    var parsed: [Value] = []
    for text in texts(option) {
      guard let value = parse(text) else { throw .usage("--\(option.name) takes \(expected), not \(text)") }
      parsed.append(value)
    }
    return parsed
  }

  /// The last value given.
  func value<Value>(_ option: Option, expected: String, _ parse: (String) -> Value?) throws(Failure) -> Value? {
    try all(option, expected: expected, parse).last
  }

  func integer(_ option: Option, in range: ClosedRange<Int>) throws(Failure) -> Int? {
    try value(option, expected: "a whole number from \(range.lowerBound) to \(range.upperBound)") {
      Int($0).flatMap { range.contains($0) ? $0 : nil }
    }
  }

  /// One of an enumeration's names, in either case.
  func choice<Choice: CaseIterable & RawRepresentable<String>>(_ option: Option, of _: Choice.Type) throws(Failure)
    -> Choice?
  {
    try value(option, expected: "one of " + Choice.allCases.map { $0.rawValue }.joined(separator: ", ")) {
      Choice(rawValue: $0.lowercased())
    }
  }
}

extension String {
  /// What is before and after the first `=`. It works on bytes, since an accent after the sign would hide it.
  var splitAtEquals: (String, String?)? {
    let bytes = Array(utf8)
    return bytes.firstIndex(of: UInt8(ascii: "=")).map {
      (String(decoding: bytes[..<$0], as: UTF8.self), String(decoding: bytes[($0 + 1)...], as: UTF8.self))
    }
  }
}
