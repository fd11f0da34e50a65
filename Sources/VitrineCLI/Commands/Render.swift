import VitrineCompositor
import VitrineControl
import VitrineModel
import VitrineScene
import VitrineSnapshot
import VitrineSystem

extension Command {
  static var render: Command {
    Command(
      name: "render", operands: "[SCENE]", operandCount: 0...1, summary: "Draw a scene into pictures, with no display",
      details: """
        The pictures are what `show` would scan out, at 1920x1080 unless --size or the script says otherwise.

          -o still.png                    one picture
          -o boot.png --duration 5        an animated PNG
          -o frame%04d.png --duration 5   a picture for each frame, numbered from 0
          -o %s.png --script FILE         a picture for each snapshot that the script lists
        """,
      options: [.pictures, .size, .at, .set, .background, .rotate, .format, .script, .duration, .rate, .overlay]
    ) { arguments throws(Failure) in
      guard let path = arguments.texts(.pictures).last else { throw .usage("render needs -o FILE") }
      try checkPictureName(path)
      let at = try arguments.duration(.at, atMost: Stage.longestRun)
      let duration = try arguments.duration(.duration, atMost: Stage.longestRun)
      let rate = try arguments.integer(.rate, in: 1...240)
      let script = try arguments.script()
      let pattern = FilePattern(path)
      let isMoving = duration != nil || rate != nil || pattern?.isNumbered == true
      let scripted = script.scene.map { Scene.locate($0, from: FilePath.folder(of: script.file)) }
      let job = RenderJob(script: script, scene: arguments.operands.first ?? scripted ?? arguments.scene)

      if let pattern, !pattern.isNumbered {
        guard !isMoving, at == nil else {
          throw .usage("with %s the script gives the times; drop --at, --duration and --fps")
        }
        guard !script.checkpoints.isEmpty else { throw .usage("%s needs a --script that lists snapshots or times") }
        return try job.writeCheckpoints(to: pattern)
      }
      guard isMoving else { return try job.writeStill(at: at ?? script.end, to: path) }
      let start = at ?? 0
      let length = duration ?? script.end - start
      guard length > 0 else { throw .usage("an animation needs a --duration above 0, or a --script that lasts") }
      let frames = Frames(start: start, duration: length, rate: rate ?? 30)
      if let pattern { try job.writeSequence(frames, to: pattern) } else { try job.writeAnimation(frames, to: path) }
    }
  }
}

extension Option {
  fileprivate static var pictures: Option {
    Option(name: "out", letter: "o", value: "FILE", help: "The PNG to write; - is standard output")
  }
  fileprivate static var at: Option {
    Option(
      name: "at", value: "SECONDS", help: "The time of the first picture (default: 0; for a still, the script's end)")
  }
  fileprivate static var background: Option {
    Option(name: "background", value: "COLOR", help: "What lies under the scene (default: black)")
  }
  fileprivate static var script: Option {
    Option(name: "script", value: "FILE", help: "Timed commands and display changes to replay")
  }
  fileprivate static var duration: Option {
    Option(name: "duration", value: "SECONDS", help: "How long an animation lasts (default: to the script's end)")
  }
  fileprivate static var rate: Option {
    Option(name: "fps", value: "N", help: "An animation's frames a second (default: 30)")
  }
}

extension Arguments {
  /// The script, or an empty one, with the options in place of its settings.
  fileprivate func script() throws(Failure) -> Script {
    let size = try value(.size, expected: PixelSize.notation) { PixelSize(text: $0) }
    let display = try framebufferOptions()
    let color = try value(.background, expected: "a colour such as #0B0B10") { Color(css: $0) }
    let (values, overlays) = (try parseAssignments(texts(.set)), try overlays())

    var script = Script()
    if let path = texts(.script).last {
      script = try Failure.wrapping { () throws(VitrineError) in try Script(contentsOf: path) }
    }
    script.setup.size = size ?? script.sizes.first ?? OffscreenDisplay.defaultSize
    script.setup.rotation = display.rotation["offscreen"] ?? script.setup.rotation
    script.setup.format = display.format ?? script.setup.format
    script.setup.background = color ?? script.setup.background
    script.setup.overlays = overlays
    script.values += values
    return script
  }
}
