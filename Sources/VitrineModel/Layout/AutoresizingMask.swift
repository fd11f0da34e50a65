/// The margins and sides of a layer that stretch with its superlayer, in proportion to their lengths.
public struct AutoresizingMask: OptionSet, Sendable {
  public let rawValue: UInt8

  public init(rawValue: UInt8) { self.rawValue = rawValue }

  /// The room to the left of the layer takes a share of any change in width.
  public static var flexibleLeftMargin: AutoresizingMask { AutoresizingMask(rawValue: 1) }
  /// The layer takes a share of any change in width.
  public static var flexibleWidth: AutoresizingMask { AutoresizingMask(rawValue: 2) }
  /// The room to the right of the layer takes a share of any change in width.
  public static var flexibleRightMargin: AutoresizingMask { AutoresizingMask(rawValue: 4) }
  /// The room above the layer takes a share of any change in height.
  public static var flexibleTopMargin: AutoresizingMask { AutoresizingMask(rawValue: 8) }
  /// The layer takes a share of any change in height.
  public static var flexibleHeight: AutoresizingMask { AutoresizingMask(rawValue: 16) }
  /// The room below the layer takes a share of any change in height.
  public static var flexibleBottomMargin: AutoresizingMask { AutoresizingMask(rawValue: 32) }

  /// What becomes of `frame` when its superlayer's size goes from `old` to `new`.
  package func resizing(_ frame: Rect, from old: Size, to new: Size) -> Rect {
    let across = stretch(
      Span(start: frame.minX, length: frame.width), from: old.width, to: new.width,
      parts: (.flexibleLeftMargin, .flexibleWidth, .flexibleRightMargin))
    let down = stretch(
      Span(start: frame.minY, length: frame.height), from: old.height, to: new.height,
      parts: (.flexibleTopMargin, .flexibleHeight, .flexibleBottomMargin))
    return Rect(x: across.start, y: down.start, width: across.length, height: down.length)
  }

  private struct Span {
    let start, length: Double
  }

  /// Shares the change along one axis among the flexible parts, by their lengths, or equally if those are all zero.
  private func stretch(_ span: Span, from old: Double, to new: Double, parts: (near: Self, side: Self, far: Self))
    -> Span
  {
    func weights(near: Double, side: Double, far: Double) -> (near: Double, side: Double, total: Double) {
      let near = contains(parts.near) ? abs(near) : 0
      let side = contains(parts.side) ? side : 0
      let far = contains(parts.far) ? abs(far) : 0
      return (near, side, near + side + far)
    }
    var flexible = weights(near: span.start, side: span.length, far: old - span.start - span.length)
    if flexible.total == 0 { flexible = weights(near: 1, side: 1, far: 1) }
    guard flexible.total > 0 else { return span }
    return Span(
      start: span.start + (new - old) * (flexible.near / flexible.total),
      length: max(0, span.length + (new - old) * (flexible.side / flexible.total)))
  }
}
