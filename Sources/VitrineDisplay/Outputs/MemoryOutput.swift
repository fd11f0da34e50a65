import VitrineModel
import VitrineSystem

/// An output whose one buffer is always in view: a framebuffer device, or plain memory.
package final class MemoryOutput: Output {
  package let info: OutputInfo
  package var canPresent: Bool { true }
  package var isSettled: Bool { true }
  package var lastFlip: Flip? { nil }
  var onPresent: (([PixelRect]) -> Void)?

  private let memory: MappedMemory?
  private let offset: Int
  private let pitch: Int

  /// `offset` is the first pixel's, in bytes. With no `memory`, nothing is painted.
  package init(info: OutputInfo, memory: MappedMemory?, offset: Int, pitch: Int) {
    (self.info, self.memory, self.offset, self.pitch) = (info, memory, offset, pitch)
  }

  package func takeLossOfContents() -> Bool { false }

  package func present(damage: [PixelRect], paint: (Canvas) -> Void) {
    if let memory { paint(Canvas(pixels: memory.start + offset, pitch: pitch, index: 0)) }
    onPresent?(damage)
  }

  package func clear() {
    for row in 0..<info.size.height {
      memory?.start.advanced(by: offset + row * pitch)
        .initializeMemory(as: UInt8.self, repeating: 0, count: info.size.width * info.format.bytesPerPixel)
    }
  }
}
