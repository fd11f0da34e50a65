import CSystem
import VitrineControl
import VitrineSnapshot
import VitrineSystem

extension Command {
  static var render: Command {
    let output = Option(name: "out", letter: "o", value: "FILE", help: "The PNG to write; - is standard output")
    let at = Option(
      name: "at", value: "SECONDS", help: "The time of the first picture (default: 0; for a still, the script's end)")
    let duration = Option(
      name: "duration", value: "SECONDS", help: "How long an animation lasts (default: to the script's end)")
    let fps = Option(name: "fps", value: "N", help: "An animation's frames a second (default: 30)")
    let json = Option(name: "json", value: "TEXT|-", help: "Starting values as JSON; - is standard input")
    return Command(
      name: "render", operands: "[SCENE]", operandCount: 0...1, summary: "Draw a scene into pictures, with no display",
      details: """
        The pictures are what `show` would scan out, at 1920x1080 unless --size or the script says otherwise.

          -o still.png                    one picture
          -o boot.png --duration 5        an animated PNG
          -o frame%04d.png --duration 5   a picture for each frame, numbered from 0
          -o %s.png --script FILE         a picture for each snapshot that the script lists
        """,
      options: [
        output, .size, at, .set, json, .background, .rotate, .format, .frameInterval, .script, duration, fps, .overlay,
      ]
    ) { arguments throws(Failure) in
      guard let name = arguments.text(output) else { throw .usage("render needs -o FILE") }
      let path = try Destination.path(for: name, format: "png")
      let start = try arguments.value(at, .stageTime)
      let length = try arguments.value(duration, .stageTime)
      let rate = try arguments.value(fps, .frameRate)
      var playback = try arguments.playback()
      for text in arguments.texts(json) { playback.script.documents += try readJSON(text) }
      let script = playback.script
      let pattern = FilePattern(path)
      let isMoving = length != nil || rate != nil || pattern?.isNumbered == true
      let progress = ProgressLine()
      let job = RenderJob(playback) { step in
        progress.report("\(step.percent)%, picture \(step.picture) of \(step.pictureCount)")
      }

      if let pattern, !pattern.isNumbered {
        guard !isMoving, start == nil else {
          throw .usage("with %s the script gives the times; drop --at, --duration and --fps")
        }
        guard !script.snapshots.isEmpty else { throw .usage("%s needs a --script that lists snapshots or times") }
        try Failure.wrapping { () throws(VitrineError) in try job.writeSnapshots(to: pattern) }
      } else if isMoving {
        let length = length ?? script.end - (start ?? 0)
        guard length > 0 else { throw .usage("an animation needs a --duration above 0, or a --script that lasts") }
        let frames = FrameTimes(start: start ?? 0, duration: length, rate: rate ?? 30)
        if pattern == nil { failWhenInterrupted() }
        try Failure.wrapping { () throws(VitrineError) in
          if let pattern {
            try job.writeSequence(frames, to: pattern)
          } else {
            try job.writeAnimation(frames, to: path)
          }
        }
      } else {
        try Failure.wrapping { () throws(VitrineError) in try job.writeStill(at: start ?? script.end, to: path) }
      }
    }
  }
}

private func readJSON(_ text: String) throws(Failure) -> [JSONUpdate] {
  var bytes = text == "-" ? [] : Array(text.utf8)
  if text == "-" {
    let input = try Failure.wrapping { () throws(Errno) in try FileDescriptor(duplicating: STDIN_FILENO) }
    while try Failure.wrapping({ () throws(Errno) in try input.read(upTo: 64 << 10, appendingTo: &bytes) }) > 0 {
      guard bytes.count <= Script.sizeLimit else { throw .job("the JSON is over \(describeSize(Script.sizeLimit))") }
    }
  }
  return try Failure.wrapping { () throws(VitrineError) in try JSONUpdate.all(in: bytes) }
}

/// An animation that is cut short writes no file at all, so the user is told, and the job counts as failed.
private func failWhenInterrupted() {
  for number in [SIGINT, SIGTERM] {
    signal(number) { _ in
      let message: StaticString = "vitrine: interrupted\n"
      write(STDERR_FILENO, message.utf8Start, message.utf8CodeUnitCount)
      _exit(1)
    }
  }
}
