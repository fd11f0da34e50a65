/// A mistake in SVG path data.
public struct SVGPathError: Error, Equatable, CustomStringConvertible {
  /// What is wrong.
  public enum Cause: Equatable, Sendable {
    /// The data starts with something other than `M` or `m`.
    case expectedMove
    case expectedCommand
    case expectedNumber
    /// An arc's large-arc or sweep flag is not `0` or `1`.
    case expectedFlag
    case numberOutOfRange
  }

  /// How many bytes of UTF-8 come before the mistake.
  public let offset: Int
  /// What is wrong with the text.
  public let cause: Cause

  public var description: String {
    let problem =
      switch cause {
      case .expectedMove: "expected M or m to start the path"
      case .expectedCommand: "expected a command, one of MLHVCSQTAZ in either case,"
      case .expectedNumber: "expected a number"
      case .expectedFlag: "expected an arc flag, 0 or 1,"
      case .numberOutOfRange: "the number is too large"
      }
    return "\(problem) at offset \(offset) of the path data"
  }
}

extension Path {
  /// Reads SVG path data: the `d` attribute of a `<path>`. Blank data gives an empty path.
  public init(svg: String) throws(SVGPathError) {
    let (path, mistake) = Path.readingSVG(Array(svg.utf8)[...])
    if let mistake { throw mistake }
    self = path
  }

  /// Reads SVG path data in UTF-8 as a browser does: the path is what comes before the first mistake.
  public static func readingSVG(_ data: ArraySlice<UInt8>) -> (path: Path, mistake: SVGPathError?) {
    var reader = SVGPathReader(bytes: Array(data))
    // Real data takes about ten bytes a point, and growing the arrays would cost as much as filling them.
    reader.path.reserve(verbs: data.count / 16, points: data.count / 7)
    do { try reader.readCommands() } catch { return (reader.path, error) }
    return (reader.path, nil)
  }

  /// Adds an SVG arc from `start`, the current point, by the SVG specification's conversion to a centre and angles.
  fileprivate mutating func addEllipticalArc(
    from start: Point, to end: Point, radii: Point, rotation: Double, isLarge: Bool, clockwise: Bool
  ) {
    guard start != end else { return }
    // The work is done in the space where the ellipse is the unit circle, and the origin is midway between the ends.
    let ellipse = AffineTransform(rotationAngle: rotation).scaledBy(x: abs(radii.x), y: abs(radii.y))
    guard let toCircle = ellipse.inverted() else { return addLine(to: end) }
    let half = ((end - start) * 0.5).applying(toCircle)
    guard let along = half.direction, half.length.isFinite else { return addLine(to: end) }
    // Radii too small to span the ends grow until they just do.
    let growth = max(half.length, 1)
    let sine = half.length / growth
    let cosine = ((1 - sine) * (1 + sine)).squareRoot()
    let center = along.perpendicular * (isLarge == clockwise ? -cosine : cosine)
    let sweep = 2 * Point(x: isLarge ? -cosine : cosine, y: sine).angle

    var placement = ellipse.scaledBy(x: growth, y: growth)
    let origin = start.mixed(with: end, 0.5) + center.applying(placement)
    placement.tx = origin.x
    placement.ty = origin.y
    addArcCurves(from: (along * -sine - center).angle, sweep: clockwise ? sweep : -sweep, placement: placement)
    points[points.count - 1] = end
  }
}

private struct SVGPathReader {
  let bytes: [UInt8]
  var path = Path()
  private var offset = 0
  private var pen = Point.zero
  private var subpathStart = Point.zero
  /// What the coordinates of the current command are measured from.
  private var origin = Point.zero
  /// The last control point of the previous command, if that was a curve of the kind named.
  private var cubicControl: Point?
  private var quadraticControl: Point?
  private var allowsComma = false

  init(bytes: [UInt8]) { self.bytes = bytes }

  private var next: Unicode.Scalar? { offset < bytes.count ? Unicode.Scalar(bytes[offset]) : nil }

  private var isAtArgument: Bool {
    guard let next else { return false }
    return next >= "0" && next <= "9" || next == "+" || next == "-" || next == "." || next == ","
  }

  mutating func readCommands() throws(SVGPathError) {
    skipSpace()
    while let letter = next {
      let isRelative = letter >= "a"
      var command = Unicode.Scalar(isRelative ? bytes[offset] - 32 : bytes[offset])
      guard command == "M" || !path.isEmpty else { throw error(.expectedMove) }
      switch command {
      case "M", "L", "H", "V", "C", "S", "Q", "T", "A", "Z": break
      default: throw error(.expectedCommand)
      }
      offset += 1
      allowsComma = false
      repeat {
        origin = isRelative ? pen : .zero
        try readArguments(of: command)
        if command == "M" { command = "L" }
        skipSpace()
      } while command != "Z" && isAtArgument
    }
  }

  private mutating func readArguments(of command: Unicode.Scalar) throws(SVGPathError) {
    let start = pen
    let mirroredCubic = pen * 2 - (cubicControl ?? pen)
    let mirroredQuadratic = pen * 2 - (quadraticControl ?? pen)
    cubicControl = nil
    quadraticControl = nil
    switch command {
    case "M":
      pen = try point()
      subpathStart = pen
      path.move(to: pen)
    case "L", "H", "V":
      if command != "V" { pen.x = try origin.x + number() }
      if command != "H" { pen.y = try origin.y + number() }
      path.addLine(to: pen)
    case "C", "S":
      let first = command == "C" ? try point() : mirroredCubic
      let second = try point()
      pen = try point()
      path.addCurve(to: pen, control1: first, control2: second)
      cubicControl = second
    case "Q", "T":
      let control = command == "Q" ? try point() : mirroredQuadratic
      pen = try point()
      path.addQuadCurve(to: pen, control: control)
      quadraticControl = control
    case "A":
      let radii = try Point(x: number(), y: number())
      let degrees = try number()
      let isLarge = try flag()
      let clockwise = try flag()
      pen = try point()
      if path.verbs.last == .close { path.move(to: start) }
      path.addEllipticalArc(
        from: start, to: pen, radii: radii, rotation: degrees / 180 * .pi, isLarge: isLarge, clockwise: clockwise)
    default:
      path.closeSubpath()
      pen = subpathStart
    }
  }

  private mutating func point() throws(SVGPathError) -> Point { try origin + Point(x: number(), y: number()) }

  private mutating func number() throws(SVGPathError) -> Double {
    skipSeparator()
    var end = offset
    guard let value = DecimalScanner.scan(bytes, at: &end) else { throw error(.expectedNumber) }
    guard value.isFinite else { throw error(.numberOutOfRange) }
    offset = end
    return value
  }

  private mutating func flag() throws(SVGPathError) -> Bool {
    skipSeparator()
    guard next == "0" || next == "1" else { throw error(.expectedFlag) }
    defer { offset += 1 }
    return next == "1"
  }

  /// Skips what may come before an argument: space, with one comma unless the argument is a command's first.
  private mutating func skipSeparator() {
    skipSpace()
    if allowsComma && next == "," {
      offset += 1
      skipSpace()
    }
    allowsComma = true
  }

  private mutating func skipSpace() {
    while next == " " || next == "\t" || next == "\n" || next == "\r" || next == "\u{C}" { offset += 1 }
  }

  private func error(_ cause: SVGPathError.Cause) -> SVGPathError { SVGPathError(offset: offset, cause: cause) }
}
