import VitrineSystem

/// The kernel command line, split as the kernel splits it: double quotes keep spaces.
struct KernelArguments {
  typealias Argument = (name: String, value: String?)

  private(set) var arguments: [Argument] = []

  init(_ line: String) {
    var isQuoted = false
    let words = Array(line.utf8).split {
      if $0 == UInt8(ascii: "\"") { isQuoted.toggle() }
      return $0.isSpace && !isQuoted
    }
    for word in words {
      let text = word.filter { $0 != UInt8(ascii: "\"") }[...].text
      let parts = text.splitAtEquals
      arguments.append((parts?.before ?? text, parts?.after))
    }
  }

  /// An argument that leads to a shell on the console, which must then be left in view.
  var rescueWord: String? {
    let argument = arguments.first { name, value in
      switch name {
      case "single", "1", "s", "S", "-s", "-S", "-b", "rescue", "emergency", "rd.rescue", "rd.emergency": value == nil
      case "break", "rd.break": true
      case "systemd.unit", "rd.systemd.unit": value == "rescue.target" || value == "emergency.target"
      case "init": ["sh", "bash", "dash", "ash"].contains(FilePath.name(of: value ?? ""))
      default: false
      }
    }
    return argument.map(Self.word)
  }

  /// The argument that turns the splash screen on or off. The last one counts, except that dracut's `rd.plymouth=0`
  /// keeps it out of the initramfs whatever follows.
  func splashChoice(isBeforeSwitchRoot: Bool) -> (isOn: Bool, word: String)? {
    if isBeforeSwitchRoot, let argument = arguments.last(where: { $0.name == "rd.plymouth" }), Self.isOff(argument) {
      return (false, Self.word(argument))
    }
    for argument in arguments.reversed() {
      let word = Self.word(argument)
      switch word {
      case "splash", "splash=silent", "rhgb": return (true, word)
      case "nosplash", "splash=verbose": return (false, word)
      default: if argument.name == "plymouth.enable" && Self.isOff(argument) { return (false, word) }
      }
    }
    return nil
  }

  private static func isOff(_ argument: Argument) -> Bool { argument.value.flatMap(Notation.flag.parse) == false }

  private static func word(_ argument: Argument) -> String { argument.name + (argument.value.map { "=" + $0 } ?? "") }
}
