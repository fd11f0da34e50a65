import VitrineDaemon
import VitrineModel
import VitrineRuntime
import VitrineScene

extension Command {
  static var render: Command {
    let output = Option(name: "out", letter: "o", value: "FILE", help: "The PNG to write; - is standard output")
    let at = Option(name: "at", value: "SECONDS", help: "How far into the scene's animations (default: 0)")
    let background = Option(name: "background", value: "COLOR", help: "What lies under the scene (default: black)")
    return Command(
      name: "render", operands: "SCENE", operandCount: 1...1, summary: "Draw a scene into a picture, with no display",
      details: "The picture is what `show` would scan out, at 1920x1080 unless --size says otherwise.",
      options: [output, .size, at, .set, background, .rotate, .format]
    ) { arguments throws(Failure) in
      guard let path = arguments.texts(output).last else { throw .usage("render needs -o FILE") }
      let display = OffscreenDisplay(options: try arguments.framebufferOptions(), paintsFrames: false)
      let time = try arguments.duration(at, atMost: 3600) ?? 0
      let values = try parseAssignments(arguments.texts(.set))
      let color = try arguments.value(background, expected: "a colour such as #0B0B10") { Color(css: $0) } ?? .black
      let player = try Failure.wrapping { () throws(ControlError) in
        try ScenePlayer(source: arguments.operands[0], values: values) {
          Runtime(display: display, loop: EventLoop(clock: .virtual), background: color, content: $0)
        }
      }
      player.runtime.loop.run(until: time)
      guard let image = player.runtime.snapshot() else { throw .job("nothing was drawn") }
      try withExtendedLifetime(player) { () throws(Failure) in try save(image, to: path) }
    }
  }
}
