/// Cuts a spine into dashes. Stretches that are out of sight only move the pattern on.
struct Dasher {
  /// About the most dashes in one stroke.
  private static var dashLimit: Double { 50_000 }

  /// Where each drawn or skipped length ends within the period. Even entries are drawn.
  private var ends: [Double] = []
  private var phase: Double
  private let precision: Precision

  private var entry = 0
  /// What is left of the current entry.
  private var remaining = 0.0
  private var dashes = Spine()

  /// Nil for a solid line, which is also what a pattern with a negative or non-finite length, or no length, gives.
  init?(_ style: StrokeStyle, precision: Precision) {
    var period = 0.0
    for _ in 0...(style.dashPattern.count & 1) {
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
  }

  consuming func dashes(of spine: Spine) -> Spine {
    coarsenPattern(for: spine)
    for contour in spine.contours {
      seek(to: phase)
      let firstDash = dashes.contours.count
      let firstRib = dashes.ribs.count
      for index in contour.ribs {
        // Rounding must not start one more dash on top of the first.
        let slack = contour.isClosed && index == contour.ribs.upperBound - 1 ? precision.tolerance : 0
        followVisiblePart(of: spine.ribs[index], slack: slack)
      }
      let origin = spine.ribs[contour.ribs.lowerBound].start
      let wrapsAround =
        contour.isClosed && dashes.ribs.count > dashes.openStart && dashes.ribs[firstRib].start == origin
      let isUnbroken = dashes.contours.count == firstDash
      if wrapsAround && !isUnbroken { continueIntoDash(firstDash) }
      dashes.endContour(isClosed: wrapsAround && isUnbroken)
    }
    return dashes
  }

  private var period: Double { ends[ends.count - 1] }

  /// Enlarges a pattern that is too fine to see or would give too many dashes. The share that is drawn stays the same.
  private mutating func coarsenPattern(for spine: Spine) {
    var visibleLength = 0.0
    for rib in spine.ribs {
      if let (start, end) = precision.visible.clip(from: rib.start, to: rib.end) { visibleLength += (end - start).norm }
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

  private mutating func followVisiblePart(of rib: Rib, slack: Double) {
    guard let (start, end) = precision.visible.clip(from: rib.start, to: rib.end) else { return skip(rib.length) }
    if start == rib.start && end == rib.end { return follow(rib, slack: slack) }
    let stretch = rib.length / (rib.end - rib.start).norm
    let before = (start - rib.start).norm * stretch
    let after = (rib.end - end).norm * stretch
    var part = rib.part(from: before, to: rib.length - after)
    part.start = start
    part.end = end
    part.length = (end - start).norm * stretch
    if before > 0 { skip(before) }
    follow(part, slack: after > 0 ? 0 : slack)
    if after > 0 { skip(after) }
  }

  private mutating func follow(_ rib: Rib, slack: Double) {
    var position = 0.0
    while position + remaining <= rib.length - slack {
      guard Double(dashes.contours.count) < 4 * Dasher.dashLimit else { return skip(0) }
      if entry & 1 == 0 {
        dashes.ribs.append(rib.part(from: position, to: position + remaining))
        dashes.endContour(isClosed: false)
      }
      position += remaining
      entry = (entry + 1) % ends.count
      remaining = entry == 0 ? ends[0] : ends[entry] - ends[entry - 1]
    }
    if entry & 1 == 0 && (position < rib.length || rib.length == 0) {
      dashes.ribs.append(rib.part(from: position, to: rib.length))
    }
    remaining = max(remaining - (rib.length - position), 0)
  }

  /// Moves a finished dash to the end of the one being built, so that they meet in a join instead of two caps.
  private mutating func continueIntoDash(_ dash: Int) {
    let moved = dashes.contours.remove(at: dash).ribs
    dashes.ribs += Array(dashes.ribs[moved])
    dashes.ribs.removeSubrange(moved)
    for index in dash..<dashes.contours.count {
      let ribs = dashes.contours[index].ribs
      dashes.contours[index].ribs = ribs.lowerBound - moved.count..<ribs.upperBound - moved.count
    }
  }
}
