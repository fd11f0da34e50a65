/// A path reduced to straight segments, ready to be filled or measured.
package struct Polylines: Sendable {
  /// One run of connected points. It starts where the previous contour ends.
  package struct Contour: Sendable {
    /// The index after its last point.
    package var end: Int
    /// Whether a segment leads from the last point back to the first.
    package var isClosed: Bool
  }

  /// Always finite.
  package var points: [Point] = []
  package var contours: [Contour] = []

  package init() {}
}
