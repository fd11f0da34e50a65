import VitrineSystem

/// The device's settings: one file, overridden by `vitrine.*` kernel arguments. What the keys mean is up to the caller.
package struct Configuration {
  package struct Setting: Equatable {
    package let key: String
    package let value: String
    /// For messages: `FILE:LINE`, or `kernel command line`.
    package let origin: String
    package let isFromKernel: Bool

    /// The value as yes or no.
    package var flag: Bool? {
      let word = value.lowercased()
      return ["yes", "true", "on", "1"].contains(word)
        ? true : ["no", "false", "off", "0"].contains(word) ? false : nil
    }
  }

  /// Those of the file, and then those of the kernel.
  package private(set) var settings: [Setting] = []
  /// What could not be read, and was passed over.
  package private(set) var problems: [String] = []
  private let path: String
  private let kernel: KernelArguments

  package static var defaultPath: String { "/etc/vitrine/vitrine.conf" }
  /// Shown when no scene is configured, and in place of a broken one.
  package static var builtInScene: String { "retro" }

  /// Reads this machine's. A missing file is an empty one, unless `VITRINE_CONFIG` names it.
  package static func load(kernelCommandLine: String? = nil) -> Configuration {
    let named = Environment["VITRINE_CONFIG"]
    let path = named ?? defaultPath
    let line = kernelCommandLine ?? (try? Files.readText("/proc/cmdline", limit: 64 << 10)) ?? ""
    do {
      return Configuration(file: try Files.read(path, limit: 1 << 20), path: path, kernelCommandLine: line)
    } catch {
      var configuration = Configuration(file: [], path: path, kernelCommandLine: line)
      if !error.isMissing || named != nil { configuration.problems.append(error.description) }
      return configuration
    }
  }

  package init(file: [UInt8], path: String, kernelCommandLine: String) {
    (self.path, kernel) = (path, KernelArguments(kernelCommandLine))
    for (index, line) in file[...].lines.enumerated() {
      guard let text = line.commandText else { continue }
      let origin = "\(path):\(index + 1)"
      guard let equals = text.firstIndex(of: UInt8(ascii: "=")) else {
        problems.append("\(origin): expected KEY = VALUE")
        continue
      }
      add(text[..<equals].trimmed.text, Self.value(in: text[(equals + 1)...]), origin: origin, isFromKernel: false)
    }
    for (name, value) in kernel.arguments where name.hasPrefix("vitrine.") {
      add(String(name.dropFirst("vitrine.".count)), value ?? "yes", origin: "kernel command line", isFromKernel: true)
    }
  }

  /// The setting that counts for a key that takes one value.
  package subscript(key: String) -> Setting? { settings.last { $0.key == key } }

  /// The scene that commands use when they are given none.
  package var scene: String { scene(key: "scene") ?? Self.builtInScene }

  /// The scene that `key` names. A file's path starts from the configuration's folder.
  package func scene(key: String) -> String? {
    guard let name = self[key]?.value, !name.isEmpty else { return nil }
    let isPath = name.utf8.contains { "./".utf8.contains($0) }
    return isPath ? FilePath.join(FilePath.folder(of: path), name) : name
  }

  /// Why this boot is to have no splash screen, if so.
  package var objectionToSplash: String? {
    if let word = kernel.rescueWord { return "the kernel command line says \(word)" }
    let setting = self["enable"]
    if let choice = kernel.splashChoice, setting?.isFromKernel != true {
      return choice.isOn ? nil : "the kernel command line says \(choice.word)"
    }
    return setting.flatMap { $0.flag == false ? "\($0.origin): enable = \($0.value)" : nil }
  }

  private mutating func add(_ key: String, _ value: String, origin: String, isFromKernel: Bool) {
    // The kernel takes a dash and an underscore for the same, and people follow it.
    let name = key.lowercased().utf8.map { $0 == UInt8(ascii: "_") ? UInt8(ascii: "-") : $0 }
    settings.append(Setting(key: name[...].text, value: value, origin: origin, isFromKernel: isFromKernel))
  }

  /// Without the quotes around it, or a comment after it. A comment's `#` stands between spaces, unlike a colour's.
  private static func value(in bytes: ArraySlice<UInt8>) -> String {
    let text = bytes.trimmed
    if let quote = text.first, "\"'".utf8.contains(quote), let end = text.dropFirst().firstIndex(of: quote),
      text[(end + 1)...].commandText == nil
    {
      return text[..<end].dropFirst().text
    }
    let comment = text.indices.dropFirst().first {
      text[$0] == UInt8(ascii: "#") && text[$0 - 1] <= 0x20 && text[($0 + 1)...].first ?? 0 <= 0x20
    }
    return text[..<(comment ?? text.endIndex)].trimmed.text
  }
}
