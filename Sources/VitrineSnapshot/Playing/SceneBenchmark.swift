import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// What a scene costs on this machine, as `vitrine bench` reports it. Times are in nanoseconds.
///
/// The scene plays on a virtual clock through the runtime that `show` uses, which paints every frame into one buffer.
/// That is done several times from the start, and each frame keeps its median, so that a stall in one pass is not
/// taken for a slow frame.
package struct SceneBenchmark {
  package static var passCount: Int { 5 }

  /// The time to read the scene and its files, and to give it its starting values.
  package let loadTime: Nanoseconds
  /// The time to make the layers, lay them out and paint the whole screen with empty caches. The buffer's pages are
  /// there already, as a display's are.
  package let firstFrameTime: Nanoseconds
  /// The time of each measured frame, idle ones included, from the shortest to the longest.
  package let frameTimes: [Nanoseconds]
  /// How many of the measured frames changed any pixel.
  package let paintedFrameCount: Int
  package let threadCount: Int

  /// Several threads share a frame, so their time is elapsed time. The time of one is not swollen by other programs.
  package var isProcessorTime: Bool { threadCount == 1 }
  package var meanFrameTime: Nanoseconds { frameTimes.reduce(0, +) / Int64(frameTimes.count) }

  /// The least time that `percent` of the frames stay within.
  package func frameTime(percentile percent: Int) -> Nanoseconds {
    frameTimes[max((frameTimes.count * percent + 99) / 100, 1) - 1]
  }

  /// Measures the `frames.count` frames that follow the one at `frames.start`. Earlier ones are played but not timed.
  ///
  /// With no `threadCount`, it paints on as many threads as `show` does.
  package init(_ playback: Playback, frames: FrameTimes, threadCount: Int?) throws(VitrineError) {
    let threadCount = ThreadPool(threadCount: threadCount).threadCount
    var playback = playback
    playback.script.setup.painting = Stage.Painting(frameRate: frames.rate, threadCount: threadCount)
    var passes: [Pass] = []
    while passes.count < Self.passCount {
      passes.append(try Pass(playback, frames: frames, isQuiet: !passes.isEmpty, usesProcessorTime: threadCount == 1))
    }
    func median(_ time: (Pass) -> Nanoseconds) -> Nanoseconds { passes.map(time).sorted()[passes.count / 2] }
    loadTime = median { $0.loadTime }
    firstFrameTime = median { $0.firstFrameTime }
    frameTimes = (0..<frames.count).map { index in median { $0.frameTimes[index] } }.sorted()
    paintedFrameCount = passes[0].paintedFrameCount
    self.threadCount = threadCount
  }
}

/// One run from loading the scene to its last frame.
private struct Pass {
  let loadTime: Nanoseconds
  let firstFrameTime: Nanoseconds
  var frameTimes: [Nanoseconds] = []
  let paintedFrameCount: Int

  init(_ playback: Playback, frames: FrameTimes, isQuiet: Bool, usesProcessorTime: Bool) throws(VitrineError) {
    var stopwatch = Stopwatch(usesProcessorTime: usesProcessorTime)
    let stage = try playback.load(isQuiet: isQuiet)
    loadTime = stopwatch.lap()
    stage.makeBufferResident()
    _ = stopwatch.lap()
    let replay = Replay(playback.script, on: stage)
    firstFrameTime = stopwatch.lap()

    try replay.run(until: frames.start)
    _ = stage.takeActivity()
    frameTimes.reserveCapacity(frames.count)
    _ = stopwatch.lap()
    for index in 1...frames.count {
      try replay.run(until: frames[index])
      frameTimes.append(stopwatch.lap())
    }
    paintedFrameCount = stage.takeActivity().frames
  }
}

private struct Stopwatch {
  private let clock: clockid_t
  private var last: Nanoseconds = 0

  init(usesProcessorTime: Bool) {
    clock = usesProcessorTime ? CLOCK_THREAD_CPUTIME_ID : CLOCK_MONOTONIC
    _ = lap()
  }

  /// Returns the time since the last call.
  mutating func lap() -> Nanoseconds {
    let now = SystemClock.read(clock)
    defer { last = now }
    return now - last
  }
}
