import VitrineControl

/// A command's words, sorted into options and operands. `--name value` and `--name=value` are the same.
struct Arguments {
  private(set) var operands: [String] = []
  private var given: [String: [String]] = [:]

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
      let key = word.splitAtEquals?.before ?? word
      let attached = word.splitAtEquals?.after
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
      given[option.name, default: []].append(value)
    }
    guard !has(.help) else { return }
    if operands.count < command.operandCount.lowerBound { throw .usage("\(command.name) needs \(command.operands)") }
    if let extra = operands.dropFirst(command.operandCount.upperBound).first {
      let isValue = extra.splitAtEquals != nil && command.options.contains { $0.name == "set" }
      throw .usage("unexpected argument \(extra)" + (isValue ? "; each value needs its own --set" : ""))
    }
  }

  func has(_ option: Option) -> Bool { given[option.name] != nil }

  /// Every text that was given for an option, in order. A switch has an empty one.
  func texts(named name: String) -> [String] { given[name] ?? [] }

  func texts(_ option: Option) -> [String] { texts(named: option.name) }

  /// The last text that was given for an option.
  func text(_ option: Option) -> String? { texts(option).last }

  /// Every value that was given for an option, in order.
  func values<Value>(_ option: Option, _ notation: Notation<Value>) throws(Failure) -> [Value] {
    try texts(option).map { text throws(Failure) in
      guard let value = notation.parse(text) else {
        throw .usage("--\(option.name) takes \(notation.expectation), not \(text)")
      }
      return value
    }
  }

  /// The last value that was given for an option.
  func value<Value>(_ option: Option, _ notation: Notation<Value>) throws(Failure) -> Value? {
    try values(option, notation).last
  }

  func integer(_ option: Option, in range: ClosedRange<Int>) throws(Failure) -> Int? {
    try value(option, .wholeNumber(in: range))
  }
}
