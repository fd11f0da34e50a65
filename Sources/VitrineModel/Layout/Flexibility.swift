/// How a layer takes room in a row or a column, from the least yielding to the most.
package enum Flexibility: Comparable {
  case fixed
  /// Text that wraps or is truncated.
  case adaptable
  /// A picture, which shrinks to fit.
  case scalable
  /// It takes all that it is given.
  case unbounded
}
