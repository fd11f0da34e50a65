// A screen of black and white shows a colour as a pattern of dots, which would dissolve anything fine. So each element
// has a manner, which follows from its figure alone, and fine ones are painted in whichever of black and white stands
// out from what lies behind them. `Inking.swift` has the rule for a pixel, and `MonochromeStoring.swift` the patterns.

import VitrineModel

/// How an element is painted. All but `smooth` have hard edges.
enum Manner: UInt8 {
  /// Its edges are anti-aliased. This is the one manner on a screen with colours.
  case smooth
  /// It keeps its colour, and so becomes a pattern.
  case area
  /// Something narrow, such as a lamp, an icon or a bar. A strong colour is solid, and a grey is a pattern.
  case mark
  /// It is solid, or if it is faint, dotted.
  case line
  /// It is solid.
  case text
  /// The box round text, which clears a pattern behind it.
  case plate

  /// Whether it is painted by `Inking`, which needs what lies behind even an opaque colour.
  var isInked: Bool { self != .smooth && self != .area }

  /// The manner of something that is this many pixels across where it is narrowest.
  init(breadth: Double) { self = breadth < 3.5 ? .line : breadth < 24.5 ? .mark : .area }
}

extension DrawingContext {
  /// The manner of a layer's box.
  func manner(of rect: Rect) -> Manner {
    guard isMonochrome else { return .smooth }
    let across = Point(x: transform.a, y: transform.b).length * rect.width
    let down = Point(x: transform.c, y: transform.d).length * rect.height
    return Manner(breadth: min(across, down))
  }

  func manner(filling path: Path) -> Manner { isMonochrome && !path.isEmpty ? manner(of: path.boundingBox) : .smooth }

  /// The manner of a stroke or a border.
  func manner(ofWidth width: Double) -> Manner { isMonochrome ? Manner(breadth: width * transform.meanScale) : .smooth }

  /// The figure of a stroke. With hard edges it is whole pixels wide, and at least one, so that it is even and unbroken.
  func figure(stroking path: Path, style: StrokeStyle) -> Figure {
    guard isMonochrome else { return projection.figure(stroking: path, style: style) }
    var style = style
    style.lineWidth = wholePixels(style.lineWidth)
    // A line that covers half of two rows has to choose one.
    var projection = projection
    projection.transform = transform.moved(x: 1.0 / 16, y: 1.0 / 16)
    return projection.figure(stroking: path, style: style)
  }

  /// The nearest length that is a whole number of pixels, but not none.
  func wholePixels(_ length: Double) -> Double {
    max((length * transform.meanScale).rounded(), 1) / transform.meanScale
  }

  /// The nearest rectangle of whole pixels that is not empty. One that `keepsSize` has the same sides wherever it lies.
  func onWholePixels(_ rect: Rect, keepsSize: Bool = false) -> Rect {
    guard transform.b == 0, transform.c == 0, rect.isFinite, !rect.isEmpty else { return rect }
    func snapped(_ start: Double, _ end: Double, scale: Double, offset: Double) -> (start: Double, end: Double) {
      // The bias settles a tie the same way for two neighbours.
      func nearest(_ pixels: Double) -> Double { (pixels + 0.5001).rounded(.down) }
      let low = min(start * scale, end * scale) + offset
      let high = max(start * scale, end * scale) + offset
      let length = max(keepsSize ? nearest(high - low) : nearest(high) - nearest(low), 1)
      let first = keepsSize || nearest(high) == nearest(low) ? nearest((low + high - length) / 2) : nearest(low)
      let ends = ((first - offset) / scale, (first + length - offset) / scale)
      return (min(ends.0, ends.1), max(ends.0, ends.1))
    }
    let across = snapped(rect.minX, rect.maxX, scale: transform.a, offset: transform.tx)
    let down = snapped(rect.minY, rect.maxY, scale: transform.d, offset: transform.ty)
    return Rect(minX: across.start, minY: down.start, maxX: across.end, maxY: down.end)
  }
}
