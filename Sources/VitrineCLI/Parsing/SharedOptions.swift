import CSystem
import VitrineDaemon
import VitrineModel
import VitrineRuntime

extension Option {
  static var socket: Option {
    Option(
      name: "socket", value: "PATH",
      help: "The control socket (default: $VITRINE_SOCKET, else /run/vitrine.sock for root)")
  }
  static var set: Option {
    Option(name: "set", value: "NAME=VALUE", help: "A starting value, unanimated; may be repeated")
  }
  static var size: Option { Option(name: "size", value: "WxH", help: "The framebuffer's size, before rotation") }
  static var rotate: Option { Option(name: "rotate", value: "0|90|180|270", help: "Turn the picture clockwise") }
  static var format: Option { Option(name: "format", value: "FORMAT", help: "xrgb8888, xbgr8888, rgb888 or rgb565") }
}

extension Arguments {
  var socketPath: String? { texts(.socket).last ?? Environment["VITRINE_SOCKET"] }

  func connect() throws(Failure) -> ControlClient {
    try Failure.wrapping { () throws(ControlError) in try ControlClient(path: socketPath) }
  }

  /// Sends one request to the daemon, and returns its reply unless that is an error.
  @discardableResult
  func ask(_ request: Request) throws(Failure) -> Reply {
    let client = try connect()
    let reply = try Failure.wrapping { () throws(ControlError) in try client.ask(request) }
    // The display and the socket are free only then.
    if case .quit = request { client.waitForHangUp() }
    return reply
  }

  /// The options that say what the framebuffer is like: `--size`, `--rotate` and `--format`.
  func framebufferOptions() throws(Failure) -> DisplayOptions {
    var options = DisplayOptions()
    options.mode.fallback = try value(.size, expected: "WIDTHxHEIGHT, " + sizeLimits, parseSize).map { .size($0) }
    try read(.rotate, into: &options.rotation, expected: "0, 90, 180 or 270") {
      Int($0).flatMap { Rotation(rawValue: $0) }
    }
    options.format = try choice(.format, of: NamedFormat.self)?.layout
    return options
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
    try value(option, expected: "seconds from 0 to \(limit), such as 1.5 or 1500ms") { text in
      let digits = String(text.prefix { "0123456789.".contains($0) })
      guard let unit = ["": 1e9, "s": 1e9, "ms": 1e6][String(text.dropFirst(digits.count))],
        digits.contains(where: { $0 != "." }), digits.count(where: { $0 == "." }) <= 1
      else { return nil }
      let time = strtod(digits, nil) * unit
      return time <= Double(limit) * 1e9 ? Nanoseconds(time.rounded()) : nil
    }
  }
}

/// Reads `NAME=VALUE` words. A value is taken as it is, quotes and all.
func parseAssignments(_ words: [String]) throws(Failure) -> [Assignment] {
  var assignments: [Assignment] = []
  for word in words {
    guard let (name, text) = word.splitAtEquals, let text, Request.isName(name) else {
      throw .usage("expected NAME=VALUE, not \(word)")
    }
    assignments.append((name, text))
  }
  return assignments
}

var sizeLimits: String { "at most \(Image.maximumSide) a side and \(Image.maximumPixelCount >> 20) megapixels" }

func parseSize(_ text: String) -> PixelSize? {
  let sides = text.split(omittingEmptySubsequences: false) { "xX×".contains($0) }.map { Int($0) }
  guard sides.count == 2, let width = sides[0], let height = sides[1] else { return nil }
  return Image.allows(width: width, height: height) ? PixelSize(width: width, height: height) : nil
}
