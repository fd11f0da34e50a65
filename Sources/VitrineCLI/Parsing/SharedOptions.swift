import CSystem
import VitrineCompositor
import VitrineControl
import VitrineModel
import VitrineRuntime
import VitrineSnapshot
import VitrineSystem

extension Option {
  static var socket: Option {
    Option(
      name: "socket", value: "PATH",
      help: "The control socket (default: $VITRINE_SOCKET, else /run/vitrine.sock for root)")
  }
  static var wait: Option {
    Option(name: "wait", value: "SECONDS", help: "Wait this long for a daemon that is still starting (default: 0)")
  }
  static var set: Option {
    Option(name: "set", value: "NAME=VALUE", help: "A starting value, unanimated; may be repeated")
  }
  static var size: Option { Option(name: "size", value: "WxH", help: "The framebuffer's size, before rotation") }
  static var rotate: Option { Option(name: "rotate", value: "0|90|180|270", help: "Turn the picture clockwise") }
  static var format: Option { Option(name: "format", value: "FORMAT", help: "xrgb8888, xbgr8888, rgb888 or rgb565") }
  static var overlay: Option {
    Option(name: "overlay", value: "damage,bounds", help: "Mark what each frame repaints, or where the layers are")
  }
  static var report: Option { Option(name: "report", value: "FILE", help: "Write an HTML page with the pictures") }
}

extension Arguments {
  var socketPath: String? { texts(.socket).last ?? Environment["VITRINE_SOCKET"] }

  func connect() throws(Failure) -> ControlClient {
    let deadline = SystemClock.monotonic + (try duration(.wait, atMost: 3600) ?? 0)
    while true {
      do { return try ControlClient(path: socketPath) } catch {
        guard SystemClock.monotonic < deadline else { throw .job(error.description) }
        usleep(20_000)
      }
    }
  }

  /// Sends one request to the daemon, and returns its reply unless that is an error.
  @discardableResult
  func ask(_ request: Request) throws(Failure) -> Reply {
    let client = try connect()
    let reply = try Failure.wrapping { () throws(VitrineError) in try client.ask(request) }
    // The display and the socket are free only then.
    if case .quit = request { client.waitForHangUp() }
    return reply
  }

  /// The options that say what the framebuffer is like: `--size`, `--rotate` and `--format`.
  func framebufferOptions() throws(Failure) -> DisplayOptions {
    var options = DisplayOptions()
    options.mode.fallback = try value(.size, expected: PixelSize.notation) { PixelSize(text: $0) }.map { .size($0) }
    try read(.rotate, into: &options.rotation, expected: "0, 90, 180 or 270") {
      Int($0).flatMap { Rotation(rawValue: $0) }
    }
    options.format = try choice(.format, of: NamedFormat.self)?.layout
    return options
  }

  func overlays() throws(Failure) -> Overlays {
    let known: [Substring: Overlays] = ["damage": .damage, "bounds": .bounds]
    let lists = try all(.overlay, expected: "damage, bounds or damage,bounds") { text -> [Overlays]? in
      let names = text.lowercased().split(separator: ",", omittingEmptySubsequences: false)
      return names.allSatisfy { known[$0] != nil } ? names.compactMap { known[$0] } : nil
    }
    return Overlays(lists.joined())
  }

  /// Reads values that may each start with `CONNECTOR=`.
  func read<Value>(
    _ option: Option, into setting: inout PerConnector<Value>, expected: String, _ parse: (String) -> Value?
  ) throws(Failure) {
    let entries = try all(option, expected: expected) { text in
      parse(text.splitAtEquals?.1 ?? text).map { (connector: text.splitAtEquals?.0, value: $0) }
    }
    for entry in entries {
      if let connector = entry.connector { setting[connector] = entry.value } else { setting.fallback = entry.value }
    }
  }

  /// A time such as `1.5`, `1.5s` or `1500ms`.
  func duration(_ option: Option, atMost limit: Int) throws(Failure) -> Nanoseconds? {
    try value(option, expected: Nanoseconds.notation(atMost: limit)) { Nanoseconds(timeText: $0, atMost: limit) }
  }
}

/// Reads `NAME=VALUE` words. A value is taken as it is, quotes and all.
func parseAssignments(_ words: [String]) throws(Failure) -> [Assignment] {
  var assignments: [Assignment] = []
  for word in words {
    guard let (name, text) = word.splitAtEquals, let text, Request.isName(name) else {
      let hint = assignments.isEmpty || word.splitAtEquals != nil ? "" : "; put a value that has spaces in quotes"
      throw .usage("expected NAME=VALUE, not \(word)" + hint)
    }
    assignments.append((name, text))
  }
  return assignments
}
