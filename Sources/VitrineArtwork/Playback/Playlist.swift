/// What animated artwork plays: an intro once, then a part again and again, and an outro when it leaves the screen.
///
/// By default these are the markers `intro`, `loop` and `outro`, so artwork without them just loops.
public struct Playlist: Equatable, Sendable {
  /// A stretch of the artwork.
  public enum Part: Equatable, Sendable {
    case marker(String)
    /// From one frame up to, but not including, another. If that is an earlier one, it plays backwards.
    case frames(Double, Double)
  }

  /// What plays once at the start. Nil, or a marker that the artwork lacks, means nothing.
  public var intro: Part? = .marker("intro")
  /// Nil, or one that the artwork lacks, means all that lies between the intro and the outro.
  public var part: Part? = .marker("loop")
  /// What plays as it leaves the screen. Nil, or a marker that the artwork lacks, means nothing.
  public var outro: Part? = .marker("outro")
  /// Whether `part` repeats. If not, its last frame stays.
  public var loops = true
  /// How many times faster than it was made the artwork plays. Unlike a layer's `speed`, changing it causes no jump.
  public var speed = 1.0

  /// Plays the markers `intro`, `loop` and `outro`, at the artwork's own speed.
  public init() {}
}
