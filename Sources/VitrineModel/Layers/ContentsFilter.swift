/// How a picture's pixels are enlarged.
public enum ContentsFilter: Sendable {
  /// They blend into each other.
  case linear
  /// Each becomes a block of one colour, which suits pixel art.
  case nearest
}
