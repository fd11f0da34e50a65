/// The margins and sides of a layer that stretch with its superlayer, in proportion to their lengths.
public struct AutoresizingMask: OptionSet, Sendable {
  public let rawValue: UInt8

  public init(rawValue: UInt8) { self.rawValue = rawValue }

  public static var flexibleLeftMargin: AutoresizingMask { AutoresizingMask(rawValue: 1) }
  public static var flexibleWidth: AutoresizingMask { AutoresizingMask(rawValue: 2) }
  public static var flexibleRightMargin: AutoresizingMask { AutoresizingMask(rawValue: 4) }
  public static var flexibleTopMargin: AutoresizingMask { AutoresizingMask(rawValue: 8) }
  public static var flexibleHeight: AutoresizingMask { AutoresizingMask(rawValue: 16) }
  public static var flexibleBottomMargin: AutoresizingMask { AutoresizingMask(rawValue: 32) }

  func resizing(_ frame: Rect, from old: Size, to new: Size) -> Rect {
    let (x, width) = stretch(frame.minX, frame.width, from: old.width, to: new.width, flags: rawValue)
    let (y, height) = stretch(frame.minY, frame.height, from: old.height, to: new.height, flags: rawValue >> 3)
    return Rect(x: x, y: y, width: width, height: height)
  }

  /// The low three bits of `flags` say which of the near margin, the side and the far margin are flexible.
  private func stretch(_ start: Double, _ length: Double, from old: Double, to new: Double, flags: UInt8) -> (
    Double, Double
  ) {
    func flexible(_ near: Double, _ side: Double, _ far: Double) -> (near: Double, side: Double, total: Double) {
      let (near, side, far) = (flags & 1 == 0 ? 0 : abs(near), flags & 2 == 0 ? 0 : side, flags & 4 == 0 ? 0 : abs(far))
      return (near, side, near + side + far)
    }
    var weights = flexible(start, length, old - start - length)
    if weights.total == 0 { weights = flexible(1, 1, 1) }
    guard weights.total > 0 else { return (start, length) }
    return (
      start + (new - old) * (weights.near / weights.total),
      max(0, length + (new - old) * (weights.side / weights.total))
    )
  }
}
