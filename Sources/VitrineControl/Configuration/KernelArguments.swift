import VitrineSystem

/// The kernel command line, split as the kernel splits it: double quotes keep spaces.
struct KernelArguments {
  private(set) var arguments: [(name: String, value: String?)] = []

  init(_ line: String) {
    var isQuoted = false
    let words = Array(line.utf8).split {
      if $0 == UInt8(ascii: "\"") { isQuoted.toggle() }
      return $0 <= 0x20 && !isQuoted
    }
    for word in words {
      let bytes = word.filter { $0 != UInt8(ascii: "\"") }
      let equals = bytes.firstIndex(of: UInt8(ascii: "="))
      arguments.append((bytes[..<(equals ?? bytes.endIndex)].text, equals.map { bytes[($0 + 1)...].text }))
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

  /// The last argument that turns the splash screen on or off.
  var splashChoice: (isOn: Bool, word: String)? {
    for argument in arguments.reversed() {
      let word = Self.word(argument)
      switch word {
      case "splash", "splash=silent", "rhgb": return (true, word)
      case "nosplash", "splash=verbose", "plymouth.enable=0": return (false, word)
      default: continue
      }
    }
    return nil
  }

  private static func word(_ argument: (name: String, value: String?)) -> String {
    argument.name + (argument.value.map { "=" + $0 } ?? "")
  }
}
