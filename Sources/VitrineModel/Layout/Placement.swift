/// How a superlayer sizes and positions a layer. `Placement()` centres content at its preferred size, and makes a
/// layer with no preferred size fill the room.
public struct Placement: Equatable, Sendable {
  /// Nil takes the preferred size, or else all the room.
  public var width, height: Length?
  /// Limits on the size. Nil sets none.
  public var minWidth, maxWidth, minHeight, maxHeight: Length?
  /// Width over height. It supplies a missing side; the layer shrinks to stay within the room and any sides given.
  public var aspectRatio: Double?
  /// Nil takes the stack's alignment, or else the centre.
  public var alignment: Alignment?
  /// Moves the layer from its aligned position.
  public var x, y: Length
  /// In a row or a column, this layer's share of the room that the others leave. Nil is 1 for a layer with nothing to
  /// decide its length, and otherwise 0.
  public var flex: Double?

  /// What is left out follows from the content and the room.
  public init(
    x: Length = 0, y: Length = 0, width: Length? = nil, height: Length? = nil, minWidth: Length? = nil,
    maxWidth: Length? = nil, minHeight: Length? = nil, maxHeight: Length? = nil, aspectRatio: Double? = nil,
    alignment: Alignment? = nil, flex: Double? = nil
  ) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
    self.minWidth = minWidth
    self.maxWidth = maxWidth
    self.minHeight = minHeight
    self.maxHeight = maxHeight
    self.aspectRatio = aspectRatio
    self.alignment = alignment
    self.flex = flex
  }

  /// A frame measured from the top left corner of the room.
  public static func frame(x: Length, y: Length, width: Length, height: Length) -> Placement {
    Placement(x: x, y: y, width: width, height: height, alignment: .topLeft)
  }

  /// The width or the height.
  func length(inRow isRow: Bool) -> Length? { isRow ? width : height }

  /// Whether the width or the height could come out other than as its share.
  func isLimited(inRow isRow: Bool) -> Bool {
    aspectRatio != nil || (isRow ? minWidth ?? maxWidth : minHeight ?? maxHeight) != nil
  }
}
