/// How a layer's picture is placed in its bounds. `top` is the top of the screen.
public enum ContentsGravity: Sendable, CaseIterable {
  /// The picture is stretched to the bounds.
  case resize
  /// The picture is scaled in proportion to fit inside the bounds.
  case resizeAspect
  /// The picture is scaled in proportion to cover the bounds. Set `masksToBounds` to cut off the rest.
  case resizeAspectFill
  case center, top, bottom, left, right, topLeft, topRight, bottomLeft, bottomRight

  func rect(for picture: Size, in bounds: Rect) -> Rect {
    let room = Size(width: bounds.width, height: bounds.height)
    let (size, alignment): (Size, Alignment) =
      switch self {
      case .resize: (room, .center)
      case .resizeAspect: (picture.scaled(by: picture.scale(toFit: room)), .center)
      case .resizeAspectFill:
        (picture.scaled(by: max(room.width / picture.width, room.height / picture.height)), .center)
      case .center: (picture, .center)
      case .top: (picture, .top)
      case .bottom: (picture, .bottom)
      case .left: (picture, .left)
      case .right: (picture, .right)
      case .topLeft: (picture, .topLeft)
      case .topRight: (picture, .topRight)
      case .bottomLeft: (picture, .bottomLeft)
      case .bottomRight: (picture, .bottomRight)
      }
    var offset = alignment.offset(of: size, in: room)
    // Half a pixel would blur a picture that is otherwise copied exactly.
    if size == picture { offset = Point(x: offset.x.rounded(.down), y: offset.y.rounded(.down)) }
    return Rect(origin: Point(x: bounds.minX, y: bounds.minY) + offset, size: size)
  }
}

extension Size {
  func scaled(by factor: Double) -> Size { Size(width: width * factor, height: height * factor) }

  /// The largest factor by which this size still fits in `room`.
  func scale(toFit room: Size) -> Double { min(room.width / width, room.height / height) }
}
