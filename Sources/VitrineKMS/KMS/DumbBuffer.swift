import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A mapped buffer that a plane can show. Everything is freed when the last reference goes.
final class DumbBuffer {
  let framebuffer: ObjectID
  let memory: MappedMemory
  let size: PixelSize
  let format: NamedFormat
  var pitch: Int { allocation.pitch }
  /// Whether the picture should outlast this object, where the kernel allows it.
  var staysOnScreen = false

  private let card: any Card
  private let allocation: DumbAllocation

  init(card: any Card, size: PixelSize, format: NamedFormat) throws(Errno) {
    let allocation = try card.createDumb(size: size, bitsPerPixel: 8 * format.layout.bytesPerPixel)
    do throws(Errno) {
      guard allocation.pitch >= size.width * format.layout.bytesPerPixel,
        allocation.size >= allocation.pitch * size.height
      else { throw Errno(EINVAL) }
      memory = try card.map(allocation)
      framebuffer = try card.addFramebuffer(allocation, size: size, fourCC: format.fourCC)
    } catch {
      card.destroyDumb(allocation)
      throw error
    }
    self.card = card
    self.allocation = allocation
    self.size = size
    self.format = format
  }

  deinit {
    if !staysOnScreen || (try? card.closeFramebuffer(framebuffer)) == nil { card.removeFramebuffer(framebuffer) }
    card.destroyDumb(allocation)
  }
}
