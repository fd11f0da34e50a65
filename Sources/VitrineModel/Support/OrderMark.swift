/// A place in a list whose members carry rising numbers, so that comparing two numbers tells which comes first.
///
/// Numbering the members 0, 1, 2 would make an insertion renumber all that follow. Labels are spread over a wide range
/// instead, and a new member takes one from the gap between its neighbours. Where a gap has run out, the nearest
/// members are spread out again. This is Dietz and Sleator's order maintenance, and an insertion changes O(log n)
/// labels on average. Labelling never changes the order of the members that already have labels.
@usableFromInline package protocol OrderMark {
  var label: Int64 { get nonmutating set }
  var previous: Self? { get }
  var next: Self? { get }
}

extension OrderMark {
  /// Labels lie below this, which leaves their users four spare bits.
  @inlinable package static var labelLimit: Int64 { 1 << 58 }

  /// Labels `count` new neighbours, of which this is the first. Returns how many labels were written.
  @discardableResult @inlinable package func labelRun(count: Int) -> Int {
    var first = self
    var last = self
    for _ in 1..<count { last = last.next ?? last }

    var count = Int64(count)
    while true {
      let before = first.previous
      let after = last.next
      let low = before?.label ?? 0
      let step = ((after?.label ?? Self.labelLimit) - low) / (count + 1)
      // A wider stretch must end up with wider gaps. That is what makes relabelling it rare.
      if step >= count || (before == nil && after == nil) {
        var mark = first
        for index in 1...count {
          mark.label = low + index * step
          mark = mark.next ?? mark
        }
        return Int(count)
      }
      for _ in 0..<count {
        if let earlier = first.previous {
          first = earlier
          count += 1
        }
        if let later = last.next {
          last = later
          count += 1
        }
      }
    }
  }
}
