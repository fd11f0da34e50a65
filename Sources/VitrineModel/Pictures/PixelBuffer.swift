/// The memory of a picture that is still being made. It starts uninitialised.
package final class PixelBuffer {
  package let size: PixelSize
  /// Rows from the top with no padding, aligned to a cache line.
  package let pixels: UnsafeMutableBufferPointer<UInt32>

  private let memory: UnsafeMutableRawPointer

  /// - Precondition: `size.isAllowed`.
  package init(_ size: PixelSize) {
    precondition(size.isAllowed, "the picture's size is outside the limits")
    let count = size.width * size.height
    // glibc looks for more than it is asked when it must align a block, so a freed frame would never hold the next.
    memory = .allocate(byteCount: 4 * count + 64, alignment: 1)
    let start = memory + (-Int(bitPattern: memory) & 63)
    self.size = size
    pixels = UnsafeMutableBufferPointer(start: start.bindMemory(to: UInt32.self, capacity: count), count: count)
  }

  deinit { memory.deallocate() }

  package func row(_ y: Int) -> UnsafeMutablePointer<UInt32> { pixels.baseAddress.unsafelyUnwrapped + y * size.width }
}
