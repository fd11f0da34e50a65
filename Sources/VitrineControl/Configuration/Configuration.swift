import VitrineSystem

/// The device's settings: one file, overridden by `vitrine.*` kernel arguments.
///
/// This type reads lines into keys and values. `Launch` knows what most keys mean, and which values they take.
package struct Configuration {
  /// The settings of the file, and then those of the kernel.
  package private(set) var settings: [Setting] = []
  /// Messages about what could not be read, and was passed over.
  package private(set) var problems: [String] = []
  /// Messages about what was read, but probably not as it was meant.
  package private(set) var warnings: [String] = []
  package let path: String
  private let kernelCommandLine: String
  private let kernel: KernelArguments

  private static var sizeLimit: Int { 1 << 20 }
  package static var defaultPath: String { "/etc/vitrine/vitrine.conf" }
  /// The scene that is shown when none is configured, and in place of a broken one.
  package static var builtInScene: String { "retro" }
  /// The same for updates.
  package static var builtInUpdateScene: String { "update" }

  /// A configuration with no settings, which comes from no file.
  package static var empty: Configuration { Configuration(file: [], path: "", kernelCommandLine: "") }

  /// Reads this machine's configuration. A missing file is an empty one, unless `VITRINE_CONFIG` names it.
  package static func load(kernelCommandLine: String? = nil) -> Configuration {
    let named = Environment["VITRINE_CONFIG"]
    let path = named ?? defaultPath
    let line = kernelCommandLine ?? (try? Files.readText("/proc/cmdline", limit: 64 << 10)) ?? ""
    do {
      return Configuration(file: try Files.read(path, limit: sizeLimit), path: path, kernelCommandLine: line)
    } catch {
      var configuration = Configuration(file: [], path: path, kernelCommandLine: line)
      if !error.isMissing || named != nil { configuration.problems.append(error.description) }
      return configuration
    }
  }

  package init(file: [UInt8], path: String, kernelCommandLine: String) {
    self.path = path
    self.kernelCommandLine = kernelCommandLine
    kernel = KernelArguments(kernelCommandLine)
    if let problem = file.encodingProblem {
      problems.append("\(path): \(problem)")
    } else {
      for (index, line) in file[...].lines.enumerated() { read(line, origin: "\(path):\(index + 1)") }
    }
    for (name, value) in kernel.arguments where name.hasPrefix("vitrine.") {
      let key = String(name.dropFirst("vitrine.".count))
      settings.append(Setting(key: key, value: value ?? "yes", source: .kernel, origin: "kernel command line"))
    }
  }

  /// The configuration as its file is now, with the same kernel arguments. If that cannot be read, it is this one.
  package func readAgain() -> Configuration {
    guard let file = try? Files.read(path, limit: Self.sizeLimit) else { return self }
    return Configuration(file: file, path: path, kernelCommandLine: kernelCommandLine)
  }

  /// The setting that counts for a key that takes one value.
  package subscript(key: String) -> Setting? { settings.last { $0.key == key } }

  /// The folder from which the relative paths in its settings start.
  package var folder: String { FilePath.folder(of: path) }

  /// The starting values of its `set` lines, in order. Lines that are not `NAME=VALUE` are left out.
  package var values: [ConfiguredValue] {
    settings.filter { $0.key == "set" }.compactMap { setting in
      Notation.assignment.parse(setting.value).map { ConfiguredValue($0, origin: setting.origin, folder: folder) }
    }
  }

  /// The configuration as a boot with other kernel arguments will find it.
  package var withoutKernelSettings: Configuration {
    var configuration = self
    configuration.settings.removeAll { $0.source == .kernel }
    return configuration
  }

  /// Puts messages that start with a setting's origin in the order of the file. Any others follow them.
  package func sortedByLine(_ messages: [String]) -> [String] {
    let numbered = messages.map { message in
      let rest = Array(message.utf8)[...].after(path + ":")
      return (line: rest.flatMap { Int($0.prefix { $0 != UInt8(ascii: ":") }.text) } ?? .max, message: message)
    }
    return numbered.sorted { $0.line < $1.line }.map { $0.message }
  }

  /// Why this boot is to have no splash screen, or nil if it is to have one.
  package func objectionToSplash(isBeforeSwitchRoot: Bool) -> String? {
    if let word = kernel.rescueWord { return "the kernel command line says \(word)" }
    let setting = self["enable"]
    if setting?.source != .kernel, let choice = kernel.splashChoice(isBeforeSwitchRoot: isBeforeSwitchRoot) {
      return choice.isOn ? nil : "the kernel command line says \(choice.word)"
    }
    guard let setting, Notation.flag.parse(setting.value) == false else { return nil }
    return "\(setting.origin): enable = \(setting.value)"
  }

  // MARK: Lines

  private mutating func read(_ line: ArraySlice<UInt8>, origin: String) {
    guard let text = line.unpadded.commandText else { return }
    guard let (key, written) = text.splitAtEquals else { return problems.append("\(origin): expected KEY = VALUE") }
    var setting = Setting(key: key.unpadded.text, value: Self.value(in: written), source: .file, origin: origin)
    setting.writtenValue = written.unpadded.text
    // People also put spaces and quotes inside an assignment, as in `set = title = "Acme Kiosk"`.
    if setting.key == "set", let (name, text) = written.splitAtEquals, Request.isName(name.unpadded.text) {
      setting.value = name.unpadded.text + "=" + Self.value(in: text)
    }
    if setting.value.unicodeScalars.contains("\u{FFFD}"), let problem = written.encodingProblem {
      warnings.append("\(origin): \(problem)")
    }
    settings.append(setting)
  }

  /// Takes off the quotes round a value, and a comment after it. A comment's `#` stands between spaces, which a
  /// colour's does not.
  private static func value(in written: ArraySlice<UInt8>) -> String {
    let text = written.unpadded
    if let quote = text.first, "\"'".utf8.contains(quote), let end = text.dropFirst().firstIndex(of: quote),
      text[(end + 1)...].commandText == nil
    {
      return text[..<end].dropFirst().text
    }
    let comment = written.indices.dropFirst().first { index in
      written[index] == UInt8(ascii: "#") && written[index - 1].isSpace
        && written[(index + 1)...].first?.isSpace ?? true
    }
    return written[..<(comment ?? written.endIndex)].unpadded.text
  }
}

extension ArraySlice<UInt8> {
  /// The bytes without white space at either end. Lines that are copied from a web page have no-break spaces there.
  fileprivate var unpadded: ArraySlice<UInt8> {
    let noBreakSpace = "\u{A0}"
    var rest = trimmed
    while let shorter = rest.after(noBreakSpace) { rest = shorter.trimmed }
    while rest.suffix(2).elementsEqual(noBreakSpace.utf8) { rest = rest.dropLast(2).trimmed }
    return rest
  }
}
