import VitrineSystem

/// What a value source has found.
public enum Reading: Equatable, Sendable {
  /// The value, written as for `vitrine set`.
  case text(String)
  /// There is no reading now, so the value is stale. A cause is logged once. Give none where this is no fault.
  case missing(cause: String?)
}

/// Something that keeps one of a scene's values up to date, such as a sensor or a feed.
///
/// Its methods run on the thread that draws the frames, so they must never block. `PolledSource` does for a source
/// whose reads may block. One that is pushed to can watch its descriptor on the loop.
public protocol ValueSource: AnyObject {
  /// Delivers a reading as soon as it can, and others as they come. It must call `deliver` on the loop's thread.
  func start(on loop: EventLoop, deliver: @escaping (Reading) -> Void)

  /// Delivers nothing more until the next `start`. A source is stopped while nobody can see the screen.
  func stop()
}
