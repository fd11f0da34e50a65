import VitrineCompositor
import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrineSnapshot
import VitrineSystem

// Several commands take these options, and read them in the same way.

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
  static var format: Option {
    Option(name: "format", value: "FORMAT", help: "xrgb8888, xbgr8888, rgb888, rgb565 or mono")
  }
  static var frameInterval: Option {
    Option(
      name: "frame-interval", value: "SECONDS", help: "The least time between frames, with no easing, as for e-paper")
  }
  static var script: Option {
    Option(name: "script", value: "FILE", help: "Timed commands and display changes to replay")
  }
  static var background: Option {
    Option(name: "background", value: "COLOR", help: "What lies under the scene (default: black)")
  }
  static var overlay: Option {
    Option(name: "overlay", value: "damage,bounds", help: "Mark what each frame repaints, or where the layers are")
  }
  static var report: Option { Option(name: "report", value: "FILE", help: "Write an HTML page with the pictures") }
  static var json: Option { Option(name: "json", help: "Print one JSON object") }
  static var tty: Option { Option(name: "tty", value: "DEVICE", help: "Ask for passwords on this terminal only") }
}

extension Arguments {
  var socketPath: String? { text(.socket) ?? Environment["VITRINE_SOCKET"] }

  func waitingTime() throws(Failure) -> Nanoseconds? { try value(.wait, .time(atMost: 3600)) }

  func connect() throws(Failure) -> ControlClient {
    let patience = try waitingTime() ?? 0
    return try Failure.wrapping { () throws(VitrineError) in
      try ControlClient.connect(to: socketPath, within: patience)
    }
  }

  /// Sends one request to the daemon, and returns its reply unless that is an error.
  @discardableResult
  func ask(_ request: Request) throws(Failure) -> Reply {
    let client = try connect()
    let reply = try Failure.wrapping { () throws(VitrineError) in try client.ask(request) }
    // The display and the socket are free only when the daemon has hung up.
    if case .quit = request { client.waitForHangUp() }
    return reply
  }

  func overlays() throws(Failure) -> Overlays {
    let known: [Substring: Overlays] = ["damage": .damage, "bounds": .bounds]
    let list = Notation<[Overlays]>("damage, bounds or damage,bounds") { text in
      let names = text.lowercased().split(separator: ",", omittingEmptySubsequences: false)
      return names.allSatisfy { known[$0] != nil } ? names.compactMap { known[$0] } : nil
    }
    return Overlays(try values(.overlay, list).joined())
  }

  /// The scene and the script that `render` and `bench` play, with the options in place of the script's settings.
  func playback() throws(Failure) -> Playback {
    let size = try value(.size, .size)
    let rotation = try value(.rotate, .rotation)
    let format = try value(.format, Notation<NamedFormat>.choice)
    let frameInterval = try value(.frameInterval, .stageTime)
    let background = try value(.background, .color)
    let overlays = try overlays()
    let assignments = try values(.set, .assignment)

    var script = Script()
    if let path = text(.script) {
      script = try Failure.wrapping { () throws(VitrineError) in try Script(contentsOf: path) }
    }
    script.setup.size = size ?? script.sizes.first ?? OffscreenDisplay.defaultSize
    script.setup.rotation = rotation ?? script.setup.rotation
    script.setup.format = format?.layout ?? script.setup.format
    script.setup.frameInterval = frameInterval.map { Double($0) / 1e9 } ?? script.setup.frameInterval
    script.setup.background = background ?? script.setup.background
    script.setup.overlays = overlays
    script.values += assignments
    return Playback(script: script, scene: operands.first)
  }

  /// The given options that are also keys of the configuration, as settings that override it.
  func settings(withKeys keys: [String]) -> [Configuration.Setting] {
    keys.flatMap { key in
      // A switch is given with no text.
      texts(named: key).map { Configuration.Setting(key: key, value: $0.isEmpty ? "yes" : $0, source: .commandLine) }
    }
  }
}
