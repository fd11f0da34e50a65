import VitrineAssets
import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

/// Plays a scene and writes its pictures, in one of the four ways of `vitrine render`.
package struct RenderJob {
  package struct Progress {
    /// The share of the time that has been played.
    package let percent: Int
    /// The picture that comes next, counted from 1.
    package let picture: Int
    package let pictureCount: Int
  }

  private let playback: Playback
  private let onProgress: (Progress) -> Void

  /// `onProgress` is called for each picture, and for each second of the scene's time.
  package init(_ playback: Playback, onProgress: @escaping (Progress) -> Void) {
    self.playback = playback
    self.onProgress = onProgress
  }

  package func writeStill(at time: Nanoseconds, to path: String) throws(VitrineError) {
    try writePictures(at: [time], to: [path])
  }

  /// Writes a picture for each snapshot that the script lists.
  package func writeSnapshots(to pattern: FilePattern) throws(VitrineError) {
    let snapshots = playback.script.snapshots
    try writePictures(at: snapshots.map { $0.time }, to: snapshots.map { pattern.path(for: $0.name) })
  }

  package func writeSequence(_ frames: FrameTimes, to pattern: FilePattern) throws(VitrineError) {
    try writePictures(at: frames.all, to: (0..<frames.count).map { pattern.path(for: "\($0)") })
  }

  package func writeAnimation(_ frames: FrameTimes, to path: String) throws(VitrineError) {
    let sizes = playback.script.sizes(from: frames.start, to: frames[frames.count - 1])
    let largest = sizes.reduce(sizes[0]) {
      PixelSize(width: max($0.width, $1.width), height: max($0.height, $1.height))
    }
    guard largest.isAllowed else {
      throw VitrineError("the script's sizes need \(largest.description), which is too large")
    }
    let hasAlpha = playback.script.setup.background.alpha < 1 || sizes.contains { $0 != largest }
    let replay = try playback.start()
    let file = try VitrineError.wrapping { () throws(FileError) in
      try OutputFile(path: path, format: "png", sparing: playback.inputs(of: replay))
    }
    let animation = AnimatedPNG(file: file, size: largest, hasAlpha: hasAlpha, frames: frames)
    try play(replay, stoppingAt: frames.all) { _, image throws(VitrineError) in try animation.append(image) }
  }

  private func writePictures(at times: [Nanoseconds], to paths: [String]) throws(VitrineError) {
    let replay = try playback.start()
    let inputs = playback.inputs(of: replay)
    // A job that would be refused half way writes nothing.
    try VitrineError.wrapping { () throws(FileError) in for path in paths { try inputs.checkReplacing(path, by: "png") }
    }
    try play(replay, stoppingAt: times) { index, image throws(VitrineError) in
      try VitrineError.wrapping { () throws(FileError) in
        try Files.write(image.pngData(), to: paths[index], format: "png", sparing: inputs)
      }
    }
  }

  private func play(
    _ replay: Replay, stoppingAt times: [Nanoseconds], take: (_ index: Int, Image) throws(VitrineError) -> Void
  ) throws(VitrineError) {
    let stage = replay.stage
    var logged: [Problem] = []
    let end = max(times[times.count - 1], 1)
    for (index, time) in times.enumerated() {
      repeat {
        try replay.run(until: min(time, stage.now + .seconds(1)))
        onProgress(Progress(percent: Int(100 * stage.now / end), picture: index + 1, pictureCount: times.count))
      } while stage.now < time
      try take(index, stage.image())
      for problem in stage.layoutProblems where !logged.contains(where: { $0.hasSamePlace(as: problem) }) {
        logged.append(problem)
        Log.write(problem.description)
      }
    }
  }
}
