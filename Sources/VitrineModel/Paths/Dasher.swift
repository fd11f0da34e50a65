/// Cuts a centre line into dashes. Stretches that are out of sight only move the pattern on.
struct Dasher {
  /// A stroke has about this many dashes at most.
  private static var dashLimit: Double { 50_000 }

  /// Where each drawn or skipped length ends within the period. Even entries are drawn.
  private var ends: [Double] = []
  private var phase: Double
  private let precision: Precision
  /// The caps of two dashes close a gap up to this long, within the tolerance.
  private let widestHiddenGap: Double
  /// Half the line's width if its caps are square, and otherwise 0.
  private let squareCapReach: Double
  /// Whether caps close every gap of the pattern, so that the line looks solid between its corners and ends.
  private var looksSolid = false

  private var entry = 0
  /// What is left of the current entry.
  private var remaining = 0.0
  private var dashes = CenterLine()

  /// Returns nil for a solid line. A pattern with a negative or non-finite length, or no length, gives one too.
  init?(_ style: StrokeStyle, precision: Precision) {
    var period = 0.0
    // A pattern with an odd number of lengths takes two rounds to repeat.
    for _ in 0...(style.dashPattern.count % 2) {
      for length in style.dashPattern {
        guard length >= 0 else { return nil }
        period += length
        ends.append(period)
      }
    }
    guard period > 0, period.isFinite else { return nil }
    let phase = style.dashPhase.isFinite ? style.dashPhase.truncatingRemainder(dividingBy: period) : 0
    self.phase = phase < 0 ? phase + period : phase
    self.precision = precision
    // Between two round caps of radius r, a gap g leaves a notch that is g² / 8r deep.
    let radius = style.lineWidth / 2
    squareCapReach = style.lineCap == .square ? radius : 0
    widestHiddenGap =
      switch style.lineCap {
      case .butt: 0
      case .round: min(radius, (4 * radius * precision.tolerance).squareRoot())
      case .square: radius
      }
  }

  consuming func dashes(of line: CenterLine) -> CenterLine {
    coarsenPattern(for: line)
    looksSolid = stride(from: 1, to: ends.count, by: 2).allSatisfy { ends[$0] - ends[$0 - 1] < widestHiddenGap }
    for contour in line.contours {
      seek(to: phase)
      let firstDash = dashes.contours.count
      let firstPiece = dashes.pieces.count
      for index in contour.pieces {
        // Rounding must not start one more dash on top of the first.
        let slack = contour.isClosed && index == contour.pieces.upperBound - 1 ? precision.tolerance : 0
        followVisiblePart(of: line.pieces[index], slack: slack)
      }
      let origin = line.pieces[contour.pieces.lowerBound].start
      let wrapsAround =
        contour.isClosed && dashes.pieces.count > dashes.openStart && dashes.pieces[firstPiece].start == origin
      let isUnbroken = dashes.contours.count == firstDash
      if wrapsAround && !isUnbroken { continueIntoDash(firstDash) }
      dashes.endContour(isClosed: wrapsAround && isUnbroken)
    }
    return dashes
  }

  private var period: Double { ends[ends.count - 1] }

  /// Enlarges a pattern that is too fine to see or would give too many dashes. The share that is drawn stays the same.
  private mutating func coarsenPattern(for line: CenterLine) {
    var visibleLength = 0.0
    for piece in line.pieces {
      if let (start, end) = precision.visible.clip(from: piece.start, to: piece.end) {
        visibleLength += (end - start).norm
      }
    }
    let spacing = max(precision.tolerance, visibleLength / Dasher.dashLimit)
    let period = period
    let shortestPeriod = min(spacing * Double(ends.count / 2), 1e305)
    guard period < shortestPeriod else { return }
    ends = ends.map { $0 / period * shortestPeriod }
    phase = phase / period * shortestPeriod
  }

  private mutating func seek(to distance: Double) {
    let position = distance.truncatingRemainder(dividingBy: period)
    entry = position > 0 ? ends.partitionPoint { $0 > position } : 0
    remaining = ends[entry] - position
  }

  private mutating func skip(_ distance: Double) {
    dashes.endContour(isClosed: false)
    seek(to: ends[entry] - remaining + distance)
  }

  private mutating func followVisiblePart(of piece: CenterLine.Piece, slack: Double) {
    guard let (start, end) = precision.visible.clip(from: piece.start, to: piece.end) else { return skip(piece.length) }
    if start == piece.start && end == piece.end { return follow(piece, slack: slack) }
    let stretch = piece.length / (piece.end - piece.start).norm
    let before = (start - piece.start).norm * stretch
    let after = (piece.end - end).norm * stretch
    var part = piece.part(from: before, to: piece.length - after)
    part.start = start
    part.end = end
    part.length = (end - start).norm * stretch
    if before > 0 { skip(before) }
    follow(part, slack: after > 0 ? 0 : slack)
    if after > 0 { skip(after) }
  }

  private mutating func follow(_ piece: CenterLine.Piece, slack: Double) {
    var position = 0.0
    while position + remaining <= piece.length - slack {
      guard Double(dashes.contours.count) < 4 * Dasher.dashLimit else { return skip(0) }
      if entry.isMultiple(of: 2) {
        if looksSolid { remaining += periodsToMerge(in: piece, room: piece.length - slack - position - remaining) }
        dashes.pieces.append(piece.part(from: position, to: position + remaining))
        dashes.endContour(isClosed: false)
      }
      position += remaining
      entry = (entry + 1) % ends.count
      remaining = entry == 0 ? ends[0] : ends[entry] - ends[entry - 1]
    }
    if entry.isMultiple(of: 2) && (position < piece.length || piece.length == 0) {
      dashes.pieces.append(piece.part(from: position, to: piece.length))
    }
    remaining = max(remaining - (piece.length - position), 0)
  }

  /// How much longer a dash of a line that looks solid can be, to stand for those that follow it within `room`.
  private func periodsToMerge(in piece: CenterLine.Piece, room: Double) -> Double {
    // On a curve, the corners of square caps make the outer edge, so it needs one for each slight turn.
    let swing = squareCapReach * abs(piece.startTangent.cross(piece.endTangent))
    let length = swing > 0 ? min(room, 2 * precision.tolerance * piece.length / swing) : room
    return max(0, (length / period).rounded(.down)) * period
  }

  /// Moves a finished dash to the end of the one being built, so that they meet in a join instead of two caps.
  private mutating func continueIntoDash(_ dash: Int) {
    let moved = dashes.contours.remove(at: dash).pieces
    dashes.pieces += Array(dashes.pieces[moved])
    dashes.pieces.removeSubrange(moved)
    for index in dash..<dashes.contours.count {
      let pieces = dashes.contours[index].pieces
      dashes.contours[index].pieces = pieces.lowerBound - moved.count..<pieces.upperBound - moved.count
    }
  }
}
