extension Array {
  /// Does what `removeAll(keepingCapacity: true)` does. That takes some 400 instructions even for one element.
  @inlinable @inline(__always) package mutating func empty() { while popLast() != nil {} }
}
