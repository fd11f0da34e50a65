import CSystem
import VitrineAssets
import VitrineModel
import VitrineSnapshot
import VitrineSystem

/// Evenly spaced times.
struct Frames {
  let start, duration: Nanoseconds
  /// Frames a second.
  let rate: Int

  var times: [Nanoseconds] {
    let count = (duration * Int64(rate) + .seconds(1) / 2) / .seconds(1)
    return (0..<max(count, 1)).map { start + .seconds($0) / Int64(rate) }
  }
}

/// Replays a script and writes its pictures in one of `render`'s four ways.
struct RenderJob {
  let script: Script
  let scene: String

  func writeStill(at time: Nanoseconds, to path: String) throws(Failure) {
    try play([time], into: [path]) { _, image throws(Failure) in try save(image, to: path) }
  }

  func writeCheckpoints(to pattern: FilePattern) throws(Failure) {
    let paths = script.checkpoints.map { pattern.path(for: $0.name) }
    try play(script.checkpoints.map { $0.time }, into: paths) { index, image throws(Failure) in
      try save(image, to: paths[index])
    }
  }

  func writeSequence(_ frames: Frames, to pattern: FilePattern) throws(Failure) {
    let paths = frames.times.indices.map { pattern.path(for: "\($0)") }
    try play(frames.times, into: paths) { index, image throws(Failure) in try save(image, to: paths[index]) }
  }

  func writeAnimation(_ frames: Frames, to path: String) throws(Failure) {
    let times = frames.times
    let sizes = script.sizes(from: times[0], to: times[times.count - 1])
    let canvas = sizes.reduce(sizes[0]) { PixelSize(width: max($0.width, $1.width), height: max($0.height, $1.height)) }
    guard canvas.isAllowed else { throw .job("the script's sizes need \(canvas.description), which is too large") }
    let hasAlpha = script.setup.background.alpha < 1 || sizes.contains { $0 != canvas }
    let animation = try Failure.wrapping { () throws(FileError) in
      try AnimatedPNG(
        path: outputPath(path), size: canvas, hasAlpha: hasAlpha, frameCount: times.count, rate: frames.rate)
    }
    // An interrupted job should remove its draft. A pipe has none, and may block for ever.
    let hasDraft = path != "-" && Files.kind(at: path) != .other
    try play(times, into: [path], catching: hasDraft ? [SIGINT, SIGTERM] : []) { _, image throws(Failure) in
      try Failure.wrapping { () throws(VitrineError) in try animation.append(image) }
    }
  }

  private func play(
    _ times: [Nanoseconds], into paths: [String], catching signals: [Int32] = [],
    take: (Int, Image) throws(Failure) -> Void
  ) throws(Failure) {
    let replay = try Failure.wrapping { () throws(VitrineError) in try Replay(script, scene: scene) }
    try checkOutputs(paths, areNoneOf: replay.stage.sourceFiles + [script.file])
    let (stage, progress, last) = (replay.stage, Progress(), times[times.count - 1])
    var isInterrupted = false
    let watch = signals.isEmpty ? nil : try? SignalWatch(signals, on: stage.loop) { _ in isInterrupted = true }
    defer { withExtendedLifetime(watch) {} }
    for (index, time) in times.enumerated() {
      repeat {
        try Failure.wrapping { () throws(VitrineError) in try replay.run(until: min(time, stage.now + .seconds(1))) }
        guard !isInterrupted else { throw .job("interrupted") }
        progress.report("\(100 * stage.now / max(last, 1))%, picture \(index + 1) of \(times.count)")
      } while stage.now < time
      try take(index, stage.image())
    }
  }
}
