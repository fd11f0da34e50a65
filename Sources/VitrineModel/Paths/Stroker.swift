/// Traces the outline of a stroke: along the left of the centre line, round the cap, and back along the other side.
///
/// The outline is the sum of one clockwise piece for each piece, join and cap, so its winding number is never negative
/// and nothing cancels. Inner joins are cut short where they can be, which keeps it at one along the edges.
struct Stroker {
  private let halfWidth: Double
  private let cap: LineCap
  private let join: LineJoin
  private let miterLimit: Double
  private let visible: BoundingBox
  private let tolerance: Double
  private var outline = Polylines()

  init(_ style: StrokeStyle, halfWidth: Double, precision: Precision) {
    self.halfWidth = halfWidth
    cap = style.lineCap
    join = style.lineJoin
    miterLimit = style.usableMiterLimit
    visible = precision.visible
    // Small dots keep their roundness and area.
    tolerance = min(precision.tolerance(forSize: halfWidth), halfWidth / 32)
  }

  consuming func outline(of line: CenterLine) -> Polylines {
    outline.points.reserveCapacity(4 * line.pieces.count + 32)
    line.pieces.withUnsafeBufferPointer { pieces in
      for contour in line.contours {
        let own = UnsafeBufferPointer(rebasing: pieces[contour.pieces])
        if cap == .butt && own.count == 1 && own[0].length == 0 { continue }
        trace(Side(pieces: own, isClosed: contour.isClosed, isReversed: false))
        if contour.isClosed { outline.endContour(isClosed: true) }
        trace(Side(pieces: own, isClosed: contour.isClosed, isReversed: true))
        outline.endContour(isClosed: true)
      }
    }
    return outline
  }

  /// A contour's pieces in the order and direction of travel.
  private struct Side {
    let pieces: UnsafeBufferPointer<CenterLine.Piece>
    let isClosed: Bool
    let isReversed: Bool

    @inline(__always)
    subscript(index: Int) -> CenterLine.Piece {
      guard isReversed else { return pieces[index] }
      let piece = pieces[pieces.count - 1 - index]
      return CenterLine.Piece(
        start: piece.end, end: piece.start, startTangent: piece.endTangent * -1, endTangent: piece.startTangent * -1,
        length: piece.length, startsAtCorner: pieces[index == 0 ? 0 : pieces.count - index].startsAtCorner)
    }
  }

  private mutating func add(_ point: Point) { outline.points.append(point) }

  /// The point of the left edge beside `point`.
  private func edge(_ point: Point, _ tangent: Point) -> Point { point - tangent.perpendicular * halfWidth }

  /// How far the left edge advances along a piece. Negative where the piece curves too tightly and the edge folds back.
  private func advance(along piece: CenterLine.Piece) -> Double {
    piece.isCurved ? piece.length + halfWidth * piece.startTangent.cross(piece.endTangent) : piece.length
  }

  private mutating func trace(_ side: Side) {
    let count = side.pieces.count
    var piece = side[0]
    if !side.isClosed { add(edge(piece.start, piece.startTangent)) }
    var foldStart = 0
    for index in 0..<count {
      let isLast = index == count - 1
      let next = side[isLast ? 0 : index + 1]
      if advance(along: piece) >= 0 {
        foldStart = index + 1
      } else if isLast || advance(along: next) >= 0 || !isSmooth(piece, next) {
        addFold(side, foldStart...index)
        foldStart = index + 1
      } else {
        piece = next
        continue
      }
      if isLast && !side.isClosed {
        addCap(at: piece.end, tangent: piece.endTangent)
      } else {
        addJoin(piece, next, on: side)
      }
      piece = next
    }
  }

  private func isSmooth(_ piece: CenterLine.Piece, _ next: CenterLine.Piece) -> Bool {
    (piece.endTangent - next.startTangent).magnitude < 1e-7
  }

  /// Beyond the centres of curvature the edge runs backwards, and would subtract the area that it sweeps. Going
  /// along those centres, back along the edge, and along the centres again adds that area instead.
  private mutating func addFold(_ side: Side, _ indices: ClosedRange<Int>) {
    let firstCenter = outline.points.count
    for index in indices {
      let piece = side[index]
      let radius = (piece.end - piece.start).dot(piece.endTangent) / piece.endTangent.cross(piece.startTangent)
      add(piece.start - piece.startTangent.perpendicular * radius.clamped(to: 0...halfWidth))
    }
    let last = side[indices.upperBound]
    add(edge(last.end, last.endTangent))
    for index in indices.reversed() { add(edge(side[index].start, side[index].startTangent)) }
    for center in firstCenter..<firstCenter + indices.count { add(outline.points[center]) }
  }

  private mutating func addJoin(_ piece: CenterLine.Piece, _ next: CenterLine.Piece, on side: Side) {
    let corner = piece.end
    let before = piece.endTangent
    let after = next.startTangent
    let from = edge(corner, before)
    let to = edge(corner, after)
    if isSmooth(piece, next) { return add(from) }
    let sine = before.cross(after)
    let cosine = before.dot(after)
    // The tangent of half the turn, in the form that stays accurate. It is infinite for a reversal.
    let slope = cosine > 0 ? abs(sine) / (1 + cosine) : (1 - cosine) / abs(sine)
    let overhang = halfWidth * slope

    if sine > 0 || (sine == 0 && !side.isReversed) {
      let style = next.startsAtCorner ? join : .round
      let isSlight = overhang * slope <= tolerance
      if isSlight || (style == .miter && 1 + slope * slope <= miterLimit * miterLimit) {
        if piece.isCurved || piece.length < overhang { add(from) }
        add(from + before * overhang)
        if next.isCurved || next.length < overhang { add(to) }
      } else {
        add(from)
        if style == .round { addArc(around: corner, from: before, to: after) }
        add(to)
      }
      return
    }

    // The two edges may stop where they cross only if both pieces cover all that this leaves out. Half of a piece is
    // the limit where it curves away, and on a loop, whose cuts could otherwise meet and open a hole.
    func isLongEnough(_ piece: CenterLine.Piece) -> Bool {
      let room = min(advance(along: piece), piece.length)
      return overhang <= (side.isClosed || piece.isCurved ? room / 2 : room) && halfWidth * abs(sine) <= room
    }
    if isLongEnough(piece) && isLongEnough(next) { return add(from - before * overhang) }
    add(from)
    add(corner)
    add(to)
    guard !next.startsAtCorner else { return }
    // At a cusp the pen turns on the spot, and sweeps the inner side too.
    addArc(around: corner, from: after, to: before)
    add(from)
    add(corner)
    add(to)
  }

  /// Adds the end of the left edge and the cap, but not the start of the other edge.
  private mutating func addCap(at end: Point, tangent: Point) {
    add(edge(end, tangent))
    switch cap {
    case .butt:
      break
    case .round:
      addArc(around: end, from: tangent, to: tangent * -1)
    case .square:
      add(edge(end, tangent) + tangent * halfWidth)
      add(edge(end, tangent * -1) + tangent * halfWidth)
    }
  }

  /// Adds the points strictly between the ends of the arc that the edge draws as the tangent turns clockwise.
  private mutating func addArc(around center: Point, from: Point, to: Point) {
    let chord = from - to
    let middle = chord.perpendicular * (1 / chord.length)
    let sagitta = halfWidth * (1 - middle.dot(from))
    guard sagitta > tolerance, chord.magnitude > 1e-6, outline.points.count < 4 * Precision.partLimit,
      visible.overlaps(BoundingBox(edge(center, from), edge(center, to)).expanded(by: sagitta))
    else { return }
    // Each half has about a quarter of the sagitta, and at most 0.3 of it.
    let needsMore = sagitta * 0.3 > tolerance
    if needsMore { addArc(around: center, from: from, to: middle) }
    add(edge(center, middle))
    if needsMore { addArc(around: center, from: middle, to: to) }
  }
}
