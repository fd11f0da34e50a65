/// What a tree's screen can show. A runtime sets these from its output.
public struct ScreenTraits: Equatable, Sendable {
  /// Whether it has only black and white. Text is then fitted to its pixels.
  public var isMonochrome: Bool
  /// Whether it is too slow for motion, as e-paper is. Animations then end at once, and endless ones do not play.
  public var isStill: Bool

  /// The default is a screen with colour and motion.
  public init(isMonochrome: Bool = false, isStill: Bool = false) {
    self.isMonochrome = isMonochrome
    self.isStill = isStill
  }
}

extension Layer {
  /// Those of the layer's tree. `display()` runs again when they change.
  public final var screenTraits: ScreenTraits { tree?.traits ?? ScreenTraits() }

  /// The layer's own time at the last frame. No time passes on a still screen.
  final var localTime: Nanoseconds { membership.clock.localTime(screenTraits.isStill ? 0 : tree?.time ?? 0) }

  /// A paused layer keeps its animations even on a still screen, since its `timeOffset` chooses what they show.
  final var skipsAnimations: Bool { screenTraits.isStill && membership.clock.speed != 0 }
}
