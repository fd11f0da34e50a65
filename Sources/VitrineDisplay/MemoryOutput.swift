import VitrineModel
import VitrineSystem

/// An output whose one buffer is always in view: a framebuffer device, or plain memory.
final class MemoryOutput: Output {
  let info: OutputInfo
  var canPresent: Bool { true }
  var isSettled: Bool { true }
  var lastFlip: Flip? { nil }
  var onPresent: (([PixelRect]) -> Void)?

  private let memory: MappedMemory?
  private let offset: Int
  private let pitch: Int

  /// `offset` is the first pixel's, in bytes. With no `memory`, nothing is painted.
  init(info: OutputInfo, memory: MappedMemory?, offset: Int, pitch: Int) {
    (self.info, self.memory, self.offset, self.pitch) = (info, memory, offset, pitch)
  }

  func takeLossOfContents() -> Bool { false }

  func present(damage: [PixelRect], paint: (Canvas) -> Void) {
    if let memory { paint(Canvas(pixels: memory.start + offset, pitch: pitch, index: 0)) }
    onPresent?(damage)
  }

  func clear() {
    for row in 0..<info.size.height {
      memory?.start.advanced(by: offset + row * pitch)
        .initializeMemory(as: UInt8.self, repeating: 0, count: info.size.width * info.format.bytesPerPixel)
    }
  }
}
