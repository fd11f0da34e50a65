import VitrineAssets
import VitrineModel

/// Artwork that shows pictures in turn: a GIF, an APNG, an animated WebP or a folder of frames.
public final class Flipbook: Artwork {
  /// The frames that it plays.
  public let sequence: FrameSequence
  private let ownTimeline: Timeline

  /// - Parameters:
  ///   - sequence: The frames.
  ///   - framesPerSecond: A steady rate, in place of the sequence's own timing. It is kept from 0.001 to 1000.
  ///   - repeatCount: How many times the frames are shown within the timeline. It is kept up to a million.
  public init(_ sequence: FrameSequence, framesPerSecond: Double? = nil, repeatCount: Double = 1) {
    let count = sequence.frames.count
    let framesPerSecond = framesPerSecond?.clamped(to: 0.001...1000)
    var times = [0.0]
    for (index, duration) in sequence.durations.enumerated() {
      times.append(framesPerSecond.map { Double(index + 1) / $0 } ?? times[index] + duration)
    }
    let markers = sequence.parts.map { name, frames in
      Timeline.Marker(
        name, time: times[frames.lowerBound], duration: times[frames.upperBound] - times[frames.lowerBound])
    }
    self.sequence = sequence
    ownTimeline = Timeline(
      duration: times[count] * repeatCount.clamped(to: (1 / Double(count))...1e6),
      frameRate: Double(count) / times[count], markers: markers, frameTimes: times)
    var sources = Sources()
    sources.pictures = sequence.paths
    super.init(
      size: sequence.frames.reduce(.zero) {
        Size(width: max($0.width, $1.size.width), height: max($0.height, $1.size.height))
      },
      omissions: sequence.remarks.map { Omission($0) }, sources: sources)
  }

  public override var timeline: Timeline? { ownTimeline }

  public override func makeLayer(tint: Color) -> Layer {
    let layer = Layer()
    layer.frame = Rect(origin: .zero, size: size)
    // The files of a folder may differ in size.
    layer.contentsGravity = .resizeAspect
    layer.contents = sequence.frames[0]
    // Each starts a little early, so that a time which has been rounded down still shows its own frame.
    let early = min(ownTimeline.margin / 4, 1e-6)
    let keyframes = zip(sequence.frames + [sequence.frames[0]], ownTimeline.frameTimes).map {
      Keyframe($0, at: $1 - early, timingFunction: .hold)
    }
    layer.animate(.contents, with: Varying(keyframes, after: .cycle()))
    return layer
  }

  package override func verify() throws(AssetError) { try sequence.verify() }
}
