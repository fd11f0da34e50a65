/// Finds the true outline of a polygon that overlaps itself: the parts of its edges that have the inside on one side and
/// the outside on the other. That outline winds once round the inside, so summing its areas gives exact coverage.
///
/// A line sweeps from left to right and keeps the edges that it crosses in order from the top. It follows *chains* of
/// edges that run the same way, and stops only where one starts, ends or crosses its neighbour. The result is closed
/// whatever the order, so rounding can misplace a sliver but never leave a streak.
struct Untangler: ~Copyable {
  private struct Chain: BitwiseCopyable {
    /// The edge that the sweep has reached. It is moved on only when it is needed.
    var edge: Int
    /// This is both the step to the next edge on the right, and what the chain adds to the winding below it.
    let step: Int
    let startX, endX: Int
    /// The chain's first edge, which serves as its name.
    let name: Int
    /// The chain stays above the one of this name until `checkedUntil`.
    var checkedAgainst = -1
    var checkedUntil = 0
    /// This is 1 while the inside starts at the chain, −1 while it ends there, and 0 while the chain is no boundary.
    var role = 0
    /// Where it took that role, and the edge there.
    var roleX = 0
    var roleEdge = 0
  }

  /// A chain may sink this far below its neighbour before they count as crossed, which is more than rounding can do.
  private static var slack: Int { 3 }
  /// How many edges of two neighbours are compared at a time. Another chain may soon come between them.
  private static var lookahead: Int { 32 }

  /// The result of the last `untangle`.
  var outline = Buffer<PolygonEdge>()
  private var edges = UnsafeBufferPointer<PolygonEdge>(start: nil, count: 0)
  private var waiting = Buffer<Chain>()
  private var active = Buffer<Chain>()
  /// The steps that are left before giving up.
  private var budget = 0

  /// `edges` are in the order of their contours. Returns false if they cross so often that the time would grow faster
  /// than their number.
  mutating func untangle(_ edges: UnsafeBufferPointer<PolygonEdge>, isEvenOdd: Bool) -> Bool {
    self.edges = edges
    budget = (1 << 18) + 128 * min(edges.count, 1 << 23)
    outline.count = 0
    active.count = 0
    findChains()
    var started = 0
    var x = waiting.count > 0 ? waiting[0].startX : .max
    while x < .max {
      removeChains(endingAt: x)
      while started < waiting.count && waiting[started].startX == x && budget > 0 {
        insert(waiting[started], at: x)
        started += 1
      }
      restoreOrder(at: x)
      guard budget > 0 else { return false }
      x = min(assignRoles(at: x, isEvenOdd: isEvenOdd), started < waiting.count ? waiting[started].startX : .max)
    }
    return true
  }

  private mutating func findChains() {
    waiting.count = 0
    var first = 0
    while first < edges.count {
      let step = edges[first].winding
      var last = first
      while last + 1 < edges.count && edges[last + 1].winding == step {
        let (left, right) = step > 0 ? (edges[last], edges[last + 1]) : (edges[last + 1], edges[last])
        guard left.right == right.left else { break }
        last += 1
      }
      let (leftmost, rightmost) = step > 0 ? (first, last) : (last, first)
      waiting.append(
        Chain(edge: leftmost, step: step, startX: edges[leftmost].left.x, endX: edges[rightmost].right.x, name: first))
      first = last + 1
    }
    var chains = UnsafeMutableBufferPointer(start: waiting.start, count: waiting.count)
    chains.sort { $0.startX < $1.startX }
  }

  private mutating func removeChains(endingAt x: Int) {
    var kept = 0
    for index in 0..<active.count {
      if active[index].endX == x {
        addToOutline(active[index], upTo: x)
      } else {
        if kept != index { active[kept] = active[index] }
        kept &+= 1
      }
    }
    active.count = kept
  }

  private mutating func insert(_ chain: Chain, at x: Int) {
    let y = edges[chain.edge].y(atX: x + 1)
    var low = 0
    var high = active.count
    while low < high {
      let middle = (low + high) / 2
      if edge(ofChain: middle, after: x).y(atX: x + 1) <= y { low = middle + 1 } else { high = middle }
    }
    active.insert(chain, at: low)
    budget -= active.count - low
  }

  /// Sorts the chains by their heights just right of `x`, and finds how long each new pair of neighbours stays in order.
  private mutating func restoreOrder(at x: Int) {
    var index = 0
    while index &+ 1 < active.count && budget > 0 {
      budget &-= 1
      if active[index].checkedAgainst != active[index &+ 1].name || active[index].checkedUntil <= x {
        let upper = edge(ofChain: index, after: x)
        let lower = edge(ofChain: index + 1, after: x)
        guard upper.bottom.y <= lower.top.y || upper.y(atX: x + 1) <= lower.y(atX: x + 1) else {
          swap(&active.start[index], &active.start[index + 1])
          index = max(0, index - 1)
          continue
        }
        active[index].checkedAgainst = active[index + 1].name
        active[index].checkedUntil = nextCheck(of: active[index], above: active[index + 1], after: x)
      }
      index &+= 1
    }
  }

  /// Where two chains that are in order just right of `x` cross, or else have to be compared again.
  private func nextCheck(of upper: Chain, above lower: Chain, after x: Int) -> Int {
    let end = min(upper.endX, lower.endX)
    var upperIndex = upper.edge
    var lowerIndex = lower.edge
    var from = x + 1
    for _ in 0..<Self.lookahead {
      let above = edges[upperIndex]
      let below = edges[lowerIndex]
      let to = min(above.right.x, below.right.x)
      if above.bottom.y > below.top.y {
        let lastGap = below.y(atX: to) - above.y(atX: to) + Self.slack
        if lastGap < 0 {
          let firstGap = max(0, below.y(atX: from) - above.y(atX: from) + Self.slack)
          return from + (to - from).scaled(by: firstGap, over: firstGap - lastGap)
        }
      }
      guard to < end else { return end }
      if above.right.x == to { upperIndex &+= upper.step }
      if below.right.x == to { lowerIndex &+= lower.step }
      from = to
    }
    return from
  }

  /// Works out which chains are boundaries from `x` on. Returns the next place at which one needs attention.
  private mutating func assignRoles(at x: Int, isEvenOdd: Bool) -> Int {
    let windingBits = isEvenOdd ? 1 : -1
    var winding = 0
    var wasInside = 0
    var nextStop = Int.max
    for index in 0..<active.count {
      winding &+= active[index].step
      let isInside = winding & windingBits != 0 ? 1 : 0
      if active[index].role != isInside &- wasInside {
        addToOutline(active[index], upTo: x)
        _ = edge(ofChain: index, after: x)
        active[index].role = isInside &- wasInside
        active[index].roleX = x
        active[index].roleEdge = active[index].edge
      }
      wasInside = isInside
      nextStop = min(nextStop, active[index].endX, index &+ 1 < active.count ? active[index].checkedUntil : .max)
    }
    return nextStop
  }

  /// The edge of an active chain just right of `x`.
  @inline(__always) private func edge(ofChain index: Int, after x: Int) -> PolygonEdge {
    while edges[active[index].edge].right.x <= x { active[index].edge &+= active[index].step }
    return edges[active[index].edge]
  }

  /// Adds the part of a chain for which it has had its present role.
  private mutating func addToOutline(_ chain: Chain, upTo x: Int) {
    guard chain.role != 0 else { return }
    var index = chain.roleEdge
    var start = FixedPoint(x: chain.roleX, y: edges[index].y(atX: chain.roleX))
    while start.x < x {
      let edge = edges[index]
      let end = edge.right.x <= x ? edge.right : FixedPoint(x: x, y: edge.y(atX: x))
      outline.append(chain.role > 0 ? PolygonEdge(from: start, to: end) : PolygonEdge(from: end, to: start))
      start = end
      index &+= chain.step
    }
  }
}
