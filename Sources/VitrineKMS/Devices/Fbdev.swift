import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A framebuffer device that we draw on.
final class Fbdev {
  let path: String
  let output: MemoryOutput

  private let device: any FramebufferDevice
  private let layout: FbdevLayout
  private let memory: MappedMemory
  private let options: DisplayOptions
  private var isBlanked = false

  init(path: String, context: DeviceContext) throws(Refusal) {
    options = context.options
    let device = try Refusal.wrapping { () throws(Errno) in try context.kernel.openFramebuffer(path) }
    let layout = try FbdevLayout(of: device, override: options.format)
    if options.backend == nil, options.device == nil, layout.isEmulated {
      throw .unsuitable("it only imitates a framebuffer for a DRM device")
    }
    let memory = try Refusal.wrapping { () throws(Errno) in try device.map(size: layout.mappingSize) }
    let name = FilePath.name(of: path)
    let orientation = context.orientation(of: name, panelOrientation: nil)
    let panel = Panel(driver: layout.driver, chip: nil, options: options)
    let info = OutputInfo(
      name: name, device: path, driver: layout.driver, size: layout.size, format: panel.format(in: layout.format),
      rotation: orientation.rotation, isFlipped: orientation.isFlipped, refreshPeriod: nil, bufferCount: 1,
      frameInterval: panel.frameInterval)
    output = MemoryOutput(info: info, memory: memory, offset: layout.offset, pitch: layout.pitch)
    self.path = path
    self.device = device
    self.layout = layout
    self.memory = memory
  }

  deinit {
    if isBlanked { powerUp() }
    // A screen may hold the output a little longer, and the last unmapping can block.
    output.memory = nil
  }

  /// Whether the device is still there, in the same mode, and not blanked.
  var isCurrent: Bool {
    !isBlanked && !memory.isLost && (try? FbdevLayout(of: device, override: options.format)) == layout
  }

  /// Graphics mode does not undo a blank, whether that is the console's or the state that the driver starts in.
  func powerUp() { try? device.setBlanked(false) }

  /// Darkens the screen until this object goes.
  func blank() {
    isBlanked = true
    // Firmware framebuffers cannot power down.
    if (try? device.setBlanked(true)) == nil { output.clear() }
  }
}

/// Whether a device node is a framebuffer and not a DRM card.
func isFramebuffer(_ path: String) -> Bool { FilePath.name(of: path).hasPrefix("fb") }
