/// The square root, too high by at most 1 and two parts in a million; 0 for negative values.
@inlinable @inline(__always) public func squareRoot(_ value: Int64) -> Int64 {
  guard value > 0 else { return 0 }
  // This is Newton's method, root = (root + value / root) / 2. It starts from the nearest power of two,
  // whose first step needs no division.
  let half = Int64(64 &- value.leadingZeroBitCount) &>> 1
  var root = ((1 &<< half) &+ (value &>> half)) &>> 1
  for _ in 0..<2 { root = (root &+ value / root) &>> 1 }
  return root
}
