import VitrineControl
import VitrineDaemon
import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

/// A key of the configuration: the values that it takes, and what it does to a launch. Most are options of `show` too.
///
/// To add one, give it a row in `all`, and for the help text an `Option` of the same name in `show`.
struct LaunchKey {
  /// The effect of one good setting.
  struct Change {
    let setting: Configuration.Setting
    let apply: (inout Launch) -> Void
  }

  let name: String
  private(set) var isOption = true
  private let expectation: String
  private let parse: (String) -> ((inout Launch) -> Void)?

  private init<Value>(_ name: String, _ notation: Notation<Value>, apply: @escaping (inout Launch, Value) -> Void) {
    self.name = name
    expectation = notation.expectation
    parse = { text in notation.parse(text).map { value in { apply(&$0, value) } } }
  }

  static var all: [LaunchKey] {
    let delay = Notation.time(atMost: 1_000_000)
    let options: [LaunchKey] = [
      LaunchKey("set", .assignment) { _, _ in },
      LaunchKey("output", Notation<DisplayOptions.Backend>.choice) { $0.daemon.display.backend = $1 },
      LaunchKey("device", .name) { $0.daemon.display.device = $1 },
      LaunchKey("connector", .names) { $0.daemon.display.connectors += $1 },
      LaunchKey("exclude-connector", .names) { $0.daemon.display.excludedConnectors += $1 },
      LaunchKey("force-connector", .names) { $0.daemon.display.forcedConnectors += $1 },
      LaunchKey("size", .size) { $0.daemon.display.mode.fallback = .size($1) },
      LaunchKey("mode", Notation.mode.perConnector) { $0.daemon.display.mode.set($1) },
      LaunchKey("rotate", Notation.rotation.perConnector) { $0.daemon.display.rotation.set($1) },
      LaunchKey("format", Notation<NamedFormat>.choice) { $0.daemon.display.format = $1.layout },
      LaunchKey("fps", .wholeNumber(in: 1...1000)) { $0.daemon.display.frameRateLimit = $1 },
      LaunchKey("frame-interval", delay) { $0.daemon.display.frameInterval = $1 },
      LaunchKey("buffers", .wholeNumber(in: 1...3)) { $0.daemon.display.bufferCount = $1 },
      LaunchKey("blank-after", delay) { $0.daemon.blankingDelay = $1 > 0 ? $1 : nil },
      LaunchKey("keep-console", .flag) { $0.daemon.display.takesConsole = !$1 },
      LaunchKey("group", .name) { $0.daemon.socketGroup = $1 },
      LaunchKey("psplash", .flag) { $0.boot.servesPsplash = $1 },
      LaunchKey("progress", .followsSystemd) { $0.boot.followsSystemd = $1 },
      LaunchKey("timeout", delay) { $0.boot.timeout = $1 > 0 ? $1 : nil },
      LaunchKey("tty", .name) { $0.boot.terminal = $1 },
      LaunchKey("updater", Notation<Updater>.choice) { $0.boot.updater = $1 },
    ]
    var others: [LaunchKey] = [
      LaunchKey("hand-over-timeout", delay) { $0.boot.handOverTimeout = $1 > 0 ? $1 : nil },
      LaunchKey("shutdown-message", .text) { $0.boot.shutdownMessage = $1 },
      LaunchKey("reboot-message", .text) { $0.boot.rebootMessage = $1 },
      LaunchKey("swupdate-socket", .name) { $0.boot.swupdateSocket = $1 },
      LaunchKey("update-result-time", delay) { $0.boot.updateResultTime = $1 > 0 ? $1 : nil },
      // `Configuration` acts on these itself, as it does on `set`, since other commands need them too.
      LaunchKey("enable", .flag) { _, _ in },
    ]
    others += Configuration.sceneKeys.map { LaunchKey($0, .text) { _, _ in } }
    for index in others.indices { others[index].isOption = false }
    return options + others
  }

  /// Returns the effects of the good settings, and a message for each bad one.
  static func read(_ settings: [Configuration.Setting]) -> (changes: [Change], problems: [String]) {
    let keys = all
    var changes: [Change] = []
    var problems: [String] = []
    for setting in settings {
      let prefix = setting.source == .commandLine ? "" : setting.origin + ": "
      guard let key = keys.first(where: { $0.name == setting.key }) else {
        problems.append(prefix + "there is no setting \(setting.key.jsonQuoted)")
        continue
      }
      if let apply = key.parse(setting.value) {
        changes.append(Change(setting: setting, apply: apply))
      } else {
        let found = setting.value.isEmpty ? "nothing" : setting.value
        problems.append(prefix + "\(key.isOption ? "--" : "")\(key.name) takes \(key.expectation), not \(found)")
      }
    }
    return (changes, problems)
  }

  /// Leaves out the changes that a later source overrides, and puts the rest in the order in which to apply them.
  ///
  /// For most keys the last value simply wins. But a source that lists connectors replaces the lists before it, and one
  /// that gives a mode or a rotation for all connectors replaces those that were given for single ones.
  static func inEffect(_ changes: [Change]) -> [Change] {
    func subject(_ change: Change) -> String { change.setting.key == "size" ? "mode" : change.setting.key }
    var latestSource: [String: Configuration.Setting.Source] = [:]
    for change in changes where change.setting.value.splitAtEquals == nil {
      latestSource[subject(change)] = change.setting.source
    }
    let kept = changes.filter { $0.setting.source >= latestSource[subject($0)] ?? .file }
    // A `mode` is more exact than a `size` from the same source.
    return kept.filter { $0.setting.key == "size" } + kept.filter { $0.setting.key != "size" }
  }
}

extension Notation<String> {
  fileprivate static var text: Notation { Notation("any text") { $0 } }
  fileprivate static var name: Notation { Notation("a name") { $0.isEmpty ? nil : $0 } }
}

extension Notation<[String]> {
  fileprivate static var names: Notation {
    Notation("names with commas between them") { text in
      let names = Array(text.utf8).split { $0 == UInt8(ascii: ",") || $0.isSpace }.map { $0.text }
      return names.isEmpty ? nil : names
    }
  }
}

extension Notation<Bool> {
  fileprivate static var followsSystemd: Notation {
    Notation("systemd or none") { ["systemd": true, "none": false][$0.lowercased()] }
  }
}

extension Notation<ModeRequest> {
  fileprivate static var mode: Notation {
    let size = Notation<PixelSize>.size
    return Notation("preferred, or \(size.expectation), with an optional i and @HZ") { text in
      if text.lowercased() == "preferred" { return .preferred }
      let parts = text.split(separator: "@", maxSplits: 1, omittingEmptySubsequences: false).map { String($0) }
      let isInterlaced = parts[0].last == "i"
      let hertz = parts.dropFirst().first.flatMap(Notation<Int>.wholeNumber(in: 1...480).parse)
      guard let size = size.parse(String(parts[0].dropLast(isInterlaced ? 1 : 0))), parts.count == 1 || hertz != nil
      else { return nil }
      return isInterlaced ? .interlaced(size, hertz: hertz) : .size(size, hertz: hertz)
    }
  }
}

extension Notation {
  /// The same notation, which may have `CONNECTOR=` before it.
  fileprivate var perConnector: Notation<(connector: String?, value: Value)> {
    .init(expectation) { text in
      let parts = Array(text.utf8)[...].splitAtEquals
      return parse(parts?.after.trimmed.text ?? text).map { (parts?.before.trimmed.text, $0) }
    }
  }
}

extension PerConnector {
  fileprivate mutating func set(_ entry: (connector: String?, value: Value)) {
    if let connector = entry.connector { self[connector] = entry.value } else { fallback = entry.value }
  }
}
