import VitrineModel
import VitrineSystem

/// An output whose one buffer is always in view: a framebuffer device, or plain memory.
package final class MemoryOutput: Output {
  package let info: OutputInfo
  /// The owner clears this while another thread is at work on the device.
  package var canPresent = true
  package var isSettled: Bool { true }
  package private(set) var isLit = false
  package var lastFlip: Flip? { nil }
  /// With none, nothing is painted.
  package var memory: MappedMemory?
  var onPresent: (([PixelRect]) -> Void)?

  private let offset: Int
  private let pitch: Int

  /// `offset` is the first pixel's, in bytes.
  package init(info: OutputInfo, memory: MappedMemory?, offset: Int, pitch: Int) {
    self.info = info
    self.memory = memory
    self.offset = offset
    self.pitch = pitch
  }

  package func takeLossOfContents() -> Bool { false }

  package func present(damage: [PixelRect], paint: (ScanoutBuffer) -> Void) {
    if let memory { paint(ScanoutBuffer(pixels: memory.start + offset, pitch: pitch, index: 0)) }
    isLit = true
    onPresent?(damage)
  }

  /// Makes every visible pixel black.
  package func clear() {
    let black: UInt8 = info.format.bitLayout?.setsBlack == true ? 255 : 0
    for row in 0..<info.size.height {
      memory?.start.advanced(by: offset + row * pitch)
        .initializeMemory(as: UInt8.self, repeating: black, count: info.format.byteCount(ofPixels: info.size.width))
    }
  }
}
