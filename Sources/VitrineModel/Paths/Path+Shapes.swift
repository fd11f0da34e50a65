// Paths of rectangles, ellipses and arcs. Each remembers its `primitive`, so that it can be drawn from its equation.

extension Path {
  /// A rectangle, clockwise from its top left corner.
  public init(rect: Rect) {
    verbs = [.move, .line, .line, .line, .close]
    points = [
      Point(x: rect.minX, y: rect.minY), Point(x: rect.maxX, y: rect.minY), Point(x: rect.maxX, y: rect.maxY),
      Point(x: rect.minX, y: rect.maxY),
    ]
    primitive = Primitive.roundedRect(rect.upright, radius: 0).ifValid
  }

  /// A rounded rectangle, clockwise from the left end of its top side. The radius is at most half the shorter side.
  public init(roundedRect rect: Rect, cornerRadius: Double, curve: CornerCurve = .circular) {
    let radius = min(cornerRadius.clamped(to: 0...Double.infinity), min(rect.width, rect.height) / 2)
    reserve(verbs: curve == .circular ? 10 : 18, points: curve == .circular ? 17 : 41)
    var along = Point(x: 1, y: 0)
    var side = rect.width
    var nextSide = rect.height
    let reach = curve == .circular ? 1 : CornerEase(side: side, radius: radius).reach
    move(to: Point(x: rect.minX + radius * reach, y: rect.minY))
    for index in 0..<4 {
      let corner = Point(x: index < 2 ? rect.maxX : rect.minX, y: index == 0 || index == 3 ? rect.minY : rect.maxY)
      let back = along * -radius
      let ahead = along.perpendicular * radius
      if curve == .circular {
        let handle = 1 - Path.quarterCircleHandle
        addLine(to: corner + back)
        addCurve(to: corner + ahead, control1: corner + back * handle, control2: corner + ahead * handle)
      } else {
        addContinuousCorner(
          at: corner, back: back, ahead: ahead, entry: CornerEase(side: side, radius: radius),
          exit: CornerEase(side: nextSide, radius: radius))
      }
      along = along.perpendicular
      swap(&side, &nextSide)
    }
    closeSubpath()
    if curve == .circular || radius == 0 { primitive = Primitive.roundedRect(rect.upright, radius: radius).ifValid }
  }

  /// The ellipse that fills `rect`, clockwise from three o'clock.
  public init(ovalIn rect: Rect) {
    let left = rect.minX
    let top = rect.minY
    let right = rect.maxX
    let bottom = rect.maxY
    let x = rect.midX
    let y = rect.midY
    let dx = rect.width / 2 * Path.quarterCircleHandle
    let dy = rect.height / 2 * Path.quarterCircleHandle
    verbs = [.move, .curve, .curve, .curve, .curve, .close]
    points = [
      Point(x: right, y: y),
      Point(x: right, y: y + dy), Point(x: x + dx, y: bottom), Point(x: x, y: bottom),
      Point(x: x - dx, y: bottom), Point(x: left, y: y + dy), Point(x: left, y: y),
      Point(x: left, y: y - dy), Point(x: x - dx, y: top), Point(x: x, y: top),
      Point(x: x + dx, y: top), Point(x: right, y: y - dy), Point(x: right, y: y),
    ]
    // A square's sides often differ by rounding after insets.
    guard abs(rect.width - rect.height) <= rect.width * 1e-12 else { return }
    primitive =
      Primitive.arc(center: rect.center, radius: rect.width / 2, startAngle: 0, sweep: 2 * .pi, isClosed: true).ifValid
  }

  /// Adds a rectangle as a new subpath.
  public mutating func addRect(_ rect: Rect) { append(Path(rect: rect)) }

  /// Adds a rounded rectangle as a new subpath.
  public mutating func addRoundedRect(in rect: Rect, cornerRadius: Double, curve: CornerCurve = .circular) {
    append(Path(roundedRect: rect, cornerRadius: cornerRadius, curve: curve))
  }

  /// Adds an ellipse as a new subpath.
  public mutating func addEllipse(in rect: Rect) { append(Path(ovalIn: rect)) }

  /// Adds part of a circle, with a line to its start from the end of any open subpath.
  ///
  /// Angles are in radians from three o'clock, and `clockwise` is as seen on screen. An arc may go round several
  /// times; whole turns beyond the 64th are left out. Nothing is added if an angle is not finite.
  public mutating func addArc(center: Point, radius: Double, startAngle: Double, endAngle: Double, clockwise: Bool) {
    let distance = clockwise ? endAngle - startAngle : startAngle - endAngle
    guard distance.isFinite else { return }
    let sweep = Path.forwardSweep(distance) * (clockwise ? 1 : -1)
    let radius = max(radius, 0)
    let start = center + Point(angle: startAngle) * radius
    let curveCount = Path.curveCount(forSweep: sweep)
    reserve(verbs: curveCount + 3, points: 3 * curveCount + 2)

    if isEmpty || verbs.last == .close {
      move(to: start)
    } else if (points[points.count - 1] - start).magnitude > (radius + center.magnitude) * 1e-12 {
      addLine(to: start)
    }
    let isAlone = verbs.count == 1
    addArcCurves(
      from: startAngle, sweep: sweep,
      placement: AffineTransform(a: radius, b: 0, c: 0, d: radius, tx: center.x, ty: center.y))
    guard isAlone else { return }
    primitive =
      Primitive.arc(center: center, radius: radius, startAngle: startAngle, sweep: sweep, isClosed: false).ifValid
  }

  /// Continues the subpath along an arc of the unit circle, as `placement` maps it.
  mutating func addArcCurves(from startAngle: Double, sweep: Double, placement: AffineTransform) {
    let count = Path.curveCount(forSweep: sweep)
    let quarterStep = Point(angle: sweep / Double(4 * count))
    let handle = 4 / 3 * quarterStep.y / quarterStep.x
    var from = Point(angle: startAngle)
    for index in 1...count {
      let to = Point(angle: startAngle + sweep * (Double(index) / Double(count)))
      addCurve(
        to: to.applying(placement), control1: (from + from.perpendicular * handle).applying(placement),
        control2: (to - to.perpendicular * handle).applying(placement))
      from = to
    }
  }

  /// The length of the handles of a cubic quarter circle of radius 1.
  static var quarterCircleHandle: Double { 0.5522847498307936 }

  private static func curveCount(forSweep sweep: Double) -> Int {
    Int((abs(sweep) / (.pi / 2) + (1 - 1e-9)).clamped(to: 1...300))
  }

  /// How far an arc turns when its end angle is `distance` ahead of its start.
  private static func forwardSweep(_ distance: Double) -> Double {
    let turn = 2 * Double.pi
    if abs(abs(distance) - turn) < 1e-12 { return turn }
    if abs(distance) < 1e-12 { return 0 }
    if distance < 0 { return turn + distance.truncatingRemainder(dividingBy: turn) }
    return distance < 65 * turn ? distance : 64 * turn + distance.truncatingRemainder(dividingBy: turn)
  }

  /// `back` and `ahead` lead from the corner along its two sides, and are one radius long.
  private mutating func addContinuousCorner(
    at corner: Point, back: Point, ahead: Point, entry: CornerEase, exit: CornerEase
  ) {
    func entering(_ point: Point) -> Point { corner + back * point.x + ahead * point.y }
    func leaving(_ point: Point) -> Point { corner + ahead * point.x + back * point.y }
    let arcEnd = Point(x: 0.631494, y: 0.074911)
    let arcHandle = Point(x: 0.372824, y: 0.169060)
    addLine(to: corner + back * entry.reach)
    addCurve(to: entering(arcEnd), control1: entering(entry.outerHandle), control2: entering(entry.innerHandle))
    addCurve(to: leaving(arcEnd), control1: entering(arcHandle), control2: leaving(arcHandle))
    addCurve(to: corner + ahead * exit.reach, control1: leaving(exit.innerHandle), control2: leaving(exit.outerHandle))
  }
}

/// The curve between a straight side and the round middle of a continuous corner, in radii from the corner: x along
/// the side and y inwards. It has iOS's proportions, and tightens to a circle where the side is too short for them.
private struct CornerEase {
  let reach: Double
  let outerHandle: Point
  let innerHandle: Point

  init(side: Double, radius: Double) {
    let fullReach = 1.528665
    reach = (side / 2 / radius).clamped(to: 1...fullReach)
    let room = (reach - 1) / (fullReach - 1)
    outerHandle = Point(x: 0.8733, y: 0).mixed(with: Point(x: 1.088493, y: 0), room)
    innerHandle = Point(x: 0.7505, y: 0.0316).mixed(with: Point(x: 0.868407, y: 0), room)
  }
}

extension Rect {
  /// The same rectangle with no negative side.
  fileprivate var upright: Rect { Rect(x: minX, y: minY, width: width, height: height) }
}
