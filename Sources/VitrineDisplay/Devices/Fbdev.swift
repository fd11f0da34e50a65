import CDRM
import CSystem
import VitrineModel
import VitrineSystem

/// Where a framebuffer device keeps its visible pixels. We take the mode as we find it.
struct FbdevLayout: Equatable {
  let driver: String
  let size: PixelSize
  let format: PixelFormat
  let pitch: Int
  /// Of the first visible pixel, in bytes from the start of the mapping.
  let offset: Int

  /// `override` is for drivers that misreport their channels or their depth. It holds if its rows fit.
  init(of device: any FramebufferDevice, override: PixelFormat?) throws(Refusal) {
    let (fixed, variable) = try Refusal.wrapping(device.screenInfo)
    let size = PixelSize(width: Int(variable.xres), height: Int(variable.yres))
    guard size.isAllowed else { throw .unsuitable("its size is \(size.description)") }
    let pitch =
      fixed.line_length > 0
      ? Int(fixed.line_length) : Int(variable.xres_virtual) * Int(variable.bits_per_pixel % 256) / 8
    guard
      let format = override.flatMap({ $0.bytesPerPixel * size.width <= pitch ? $0 : nil })
        ?? Self.format(fixed, variable)
    else { throw .unsuitable("it is not true colour of 16, 24 or 32 bits a pixel") }

    let rowEnd = (Int(variable.xoffset) + size.width) * format.bytesPerPixel
    let rowCount = Int(variable.yoffset) + size.height
    guard rowEnd <= pitch, rowCount - 1 <= (Int(fixed.smem_len) - rowEnd) / pitch else {
      throw .unsuitable("its picture does not fit in its memory")
    }
    // The mapping starts at a page boundary, and the memory need not.
    let start = Int(fixed.smem_start % UInt(getpagesize()))
    offset = start + Int(variable.yoffset) * pitch + Int(variable.xoffset) * format.bytesPerPixel
    (driver, self.size, self.format, self.pitch) = (text(in: fixed.id), size, format, pitch)
  }

  var mappingSize: Int { offset + (size.height - 1) * pitch + size.width * format.bytesPerPixel }

  private static func format(_ fixed: fb_fix_screeninfo, _ variable: fb_var_screeninfo) -> PixelFormat? {
    let depth = Int(variable.bits_per_pixel)
    let fields = [variable.red, variable.green, variable.blue]
    guard fixed.type == FB_TYPE_PACKED_PIXELS,
      fixed.visual == FB_VISUAL_TRUECOLOR || fixed.visual == FB_VISUAL_DIRECTCOLOR,
      [16, 24, 32].contains(depth), fields.allSatisfy({ $0.length > 0 && Int($0.offset) + Int($0.length) <= depth })
    else { return nil }
    // Of a channel with more than eight bits, we fill the highest.
    let channels = fields.map {
      PixelFormat.Channel(shift: Int($0.offset) + max(Int($0.length) - 8, 0), bits: min(Int($0.length), 8))
    }
    return PixelFormat(bytesPerPixel: depth / 8, red: channels[0], green: channels[1], blue: channels[2])
  }
}

/// A framebuffer device that we draw on.
final class Fbdev {
  let path: String
  let output: MemoryOutput

  private let device: any FramebufferDevice
  private let layout: FbdevLayout
  private let options: DisplayOptions
  private var isBlanked = false

  init(path: String, context: DeviceContext) throws(Refusal) {
    options = context.options
    let device = try Refusal.wrapping { () throws(Errno) in try context.kernel.openFramebuffer(path) }
    let layout = try FbdevLayout(of: device, override: options.format)
    if options.backend == nil, options.device == nil, device.isEmulated || layout.driver.hasSuffix("drmfb") {
      throw .unsuitable("it only imitates a framebuffer for a DRM device")
    }
    let memory = try Refusal.wrapping { () throws(Errno) in try device.map(size: layout.mappingSize) }
    let name = FilePath.name(of: path)
    let info = OutputInfo(
      name: name, device: path, driver: layout.driver, size: layout.size, format: layout.format,
      rotation: context.rotation(of: name, panelOrientation: nil), refreshPeriod: nil, bufferCount: 1)
    output = MemoryOutput(info: info, memory: memory, offset: layout.offset, pitch: layout.pitch)
    (self.path, self.device, self.layout) = (path, device, layout)
  }

  deinit {
    if isBlanked { try? device.setBlanked(false) }
  }

  /// Whether the device is still there, in the same mode, and not blanked.
  var isCurrent: Bool { !isBlanked && (try? FbdevLayout(of: device, override: options.format)) == layout }

  /// Lasts until this object goes.
  func blank() {
    isBlanked = true
    // Firmware framebuffers cannot power down.
    if (try? device.setBlanked(true)) == nil { output.clear() }
  }
}

/// Whether a device node is a framebuffer and not a DRM card.
func isFramebuffer(_ path: String) -> Bool { FilePath.name(of: path).hasPrefix("fb") }
