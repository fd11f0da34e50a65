/// Owns one value on the heap, at an address that never changes. Painting threads are given that address, and so read
/// the value without counting references.
@frozen public struct Allocation<Value: ~Copyable>: ~Copyable {
  /// This is valid for as long as the allocation is.
  public let pointer: UnsafeMutablePointer<Value>

  @inlinable public init(_ value: consuming Value) {
    pointer = .allocate(capacity: 1)
    pointer.initialize(to: value)
  }

  @inlinable deinit {
    pointer.deinitialize(count: 1)
    pointer.deallocate()
  }
}
