import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrineSnapshot
import VitrineSystem

extension Command {
  static var bench: Command {
    let at = Option(name: "at", value: "SECONDS", help: "Time the frames that follow this moment (default: 0)")
    let duration = Option(
      name: "duration", value: "SECONDS", help: "How long to play from there (default: to the script's end, or 5)")
    let fps = Option(name: "fps", value: "N", help: "Frames a second (default: 60)")
    let threads = Option(name: "threads", value: "N", help: "Threads that paint (default: as for show, up to 4)")
    return Command(
      name: "bench", operands: "[SCENE]", operandCount: 0...1, summary: "Time loading a scene and painting its frames",
      details: """
        It plays the scene on a virtual clock, as fast as it can, and paints every frame into memory as `show` would.
        Each frame keeps its median over several passes. With --threads 1, the times are processor time.
        """,
      options: [.size, at, duration, fps, threads, .json, .script, .set, .format, .frameInterval, .rotate]
    ) { arguments throws(Failure) in
      let start = try arguments.value(at, .stageTime) ?? 0
      let length = try arguments.value(duration, .stageTime)
      let rate = try arguments.value(fps, .frameRate) ?? 60
      let threadCount = try arguments.integer(threads, in: 1...64)
      guard length != 0 else { throw .usage("bench needs a --duration above 0") }
      let playback = try arguments.playback()
      let restOfScript = playback.script.end > start ? playback.script.end - start : nil
      let frames = FrameTimes(start: start, duration: length ?? restOfScript ?? .seconds(5), rate: rate)
      let result = try Failure.wrapping { () throws(VitrineError) in
        try SceneBenchmark(playback, frames: frames, threadCount: threadCount)
      }
      let report = BenchReport(result: result, size: playback.script.setup.size, rate: rate)
      try printLines(arguments.has(.json) ? [report.json] : report.lines)
    }
  }
}

private struct BenchReport {
  let result: SceneBenchmark
  let size: PixelSize
  let rate: Int

  private var times: [(key: String, label: String, time: Nanoseconds)] {
    [
      ("load_ms", "load", result.loadTime), ("first_ms", "first frame", result.firstFrameTime),
      ("mean_ms", "mean frame", result.meanFrameTime),
      ("p99_ms", "99th percentile", result.frameTime(percentile: 99)),
      ("max_ms", "longest frame", result.frameTime(percentile: 100)),
    ]
  }

  private var clock: String { result.isProcessorTime ? "processor" : "elapsed" }

  var lines: [String] {
    let threads = result.threadCount == 1 ? "1 thread" : "\(result.threadCount) threads"
    return [
      "\(result.frameTimes.count) frames of \(size.description) at \(rate) a second, \(result.paintedFrameCount) painted; "
        + "\(clock) time on \(threads), with the \(InstructionSetChoice.current.name) kernels"
    ] + table(times.map { ($0.label, $0.time.millisecondsText() + " ms") })
  }

  var json: String {
    let counts = [
      ("frames", result.frameTimes.count), ("painted_frames", result.paintedFrameCount), ("fps", rate),
      ("width", size.width), ("height", size.height), ("threads", result.threadCount),
      ("passes", SceneBenchmark.passCount),
    ]
    var members = times.map { ($0.key, $0.time.millisecondsText(decimals: 6)) }
    members += counts.map { ($0.0, "\($0.1)") }
    members += [("clock", clock.jsonQuoted), ("kernels", InstructionSetChoice.current.name.jsonQuoted)]
    return "{" + members.map { "\($0.0.jsonQuoted): \($0.1)" }.joined(separator: ", ") + "}"
  }
}
