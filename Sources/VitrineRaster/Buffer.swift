/// A growable array with no reference count, for values that painting threads read. It cannot be copied, and frees its
/// memory when it goes.
@frozen public struct Buffer<Element: BitwiseCopyable>: ~Copyable {
  /// The first element, which is aligned to a cache line unless the buffer is small. It moves when the buffer grows.
  public var start: UnsafeMutablePointer<Element>
  /// The number of elements. Lowering it drops the last ones, and raising it needs `reserve` first.
  public var count = 0
  @usableFromInline var capacity = 0

  /// Makes an empty buffer, which allocates nothing. Its `start` is aligned, and points nowhere.
  @inlinable public init() { start = UnsafeMutablePointer(bitPattern: 64).unsafelyUnwrapped }

  @inlinable public init(repeating value: Element, count: Int) {
    self.init()
    reset(repeating: value, count: count)
  }

  @inlinable deinit {
    if capacity > 0 { start.deallocate() }
  }

  /// The elements, for as long as the buffer neither grows nor goes.
  @inlinable public var view: UnsafeBufferPointer<Element> { UnsafeBufferPointer(start: start, count: count) }

  @inlinable public var raw: UnsafeMutableRawPointer { UnsafeMutableRawPointer(start) }

  /// Comparing as unsigned numbers checks `index >= 0 && index < count` in one step.
  @inlinable public subscript(index: Int) -> Element {
    @inline(__always) unsafeAddress {
      precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
      return UnsafePointer(start + index)
    }
    @inline(__always) nonmutating unsafeMutableAddress {
      precondition(UInt(bitPattern: index) < UInt(bitPattern: count))
      return start + index
    }
  }

  /// Makes room for `total` elements, keeping the present ones.
  @inlinable @inline(__always) public mutating func reserve(_ total: Int) {
    if total > capacity { grow(to: max(total, capacity + capacity / 2)) }
  }

  @inlinable @inline(never) mutating func grow(to total: Int) {
    let bytes = total * MemoryLayout<Element>.stride
    let memory = UnsafeMutableRawPointer.allocate(byteCount: bytes, alignment: bytes < 256 ? 16 : 64)
    // Embedded Swift would copy typed elements one at a time, and raw memory a byte at a time.
    let used = count * MemoryLayout<Element>.stride
    let whole = used - used % 16
    for offset in stride(from: 0, to: whole, by: 16) {
      let block = raw.loadUnaligned(fromByteOffset: offset, as: SIMD2<UInt64>.self)
      memory.storeBytes(of: block, toByteOffset: offset, as: SIMD2<UInt64>.self)
    }
    (memory + whole).copyMemory(from: raw + whole, byteCount: used - whole)
    let moved = memory.bindMemory(to: Element.self, capacity: total)
    if capacity > 0 { start.deallocate() }
    start = moved
    capacity = total
  }

  /// Replaces the contents with `count` elements that the caller will write.
  @inlinable public mutating func reset(count: Int) {
    self.count = 0
    reserve(count)
    self.count = count
  }

  @inlinable public mutating func reset(repeating value: Element, count: Int) {
    reset(count: count)
    start.initialize(repeating: value, count: count)
  }

  /// Grows to at least `total` elements by appending `value`.
  @inlinable public mutating func extend(to total: Int, with value: Element) {
    guard total > count else { return }
    reserve(total)
    (start + count).initialize(repeating: value, count: total - count)
    count = total
  }

  @inlinable @inline(__always) public mutating func append(_ value: Element) {
    reserve(count &+ 1)
    start[count] = value
    count &+= 1
  }

  @inlinable public mutating func insert(_ value: Element, at index: Int) {
    append(value)
    (start + index + 1).update(from: start + index, count: count - 1 - index)
    self[index] = value
  }

  @inlinable public mutating func remove(at index: Int) {
    precondition(index >= 0 && index < count)
    count -= 1
    (start + index).update(from: start + index + 1, count: count - index)
  }
}
