/// Turns reports that jump, fall and stall into a bar that only ever moves forward, and smoothly.
package struct ProgressEstimate {
  /// The bar runs from 0 to just short of 1.
  package private(set) var shown = 0.0
  /// Seconds since a report last beat all before it.
  package private(set) var stalledFor = 0.0

  private var best = 0.0
  /// Where the bar was heading when the stall began.
  private var anchor = 0.0

  /// The rest of the bar is kept for the end of the boot.
  private static var ceiling: Double { 0.98 }

  package init() {}

  package mutating func report(_ fraction: Double) {
    guard fraction > best else { return }
    best = fraction
    anchor = max(goal, min(fraction, 1) * Self.ceiling)
    stalledFor = 0
  }

  package mutating func advance(seconds: Double) {
    stalledFor += seconds
    shown += (goal - shown) * seconds / (seconds + 0.3)
  }

  /// In a stall the bar creeps over 60% of what is left, and gets half way there in 40 seconds.
  private var goal: Double { anchor + (Self.ceiling - anchor) * 0.6 * stalledFor / (stalledFor + 40) }
}
