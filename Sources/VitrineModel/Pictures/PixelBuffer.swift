/// The memory of a picture that is still being made. It starts uninitialised.
package final class PixelBuffer {
  package let size: PixelSize
  /// Rows from the top with no padding, aligned to a cache line.
  package let pixels: UnsafeMutableBufferPointer<UInt32>

  /// - Precondition: `size.isAllowed`.
  package init(_ size: PixelSize) {
    precondition(size.isAllowed, "the picture's size is outside the limits")
    let count = size.width * size.height
    let memory = UnsafeMutableRawPointer.allocate(byteCount: 4 * count, alignment: 64)
    self.size = size
    pixels = UnsafeMutableBufferPointer(start: memory.bindMemory(to: UInt32.self, capacity: count), count: count)
  }

  deinit { pixels.deallocate() }

  package func row(_ y: Int) -> UnsafeMutablePointer<UInt32> { pixels.baseAddress.unsafelyUnwrapped + y * size.width }
}
