import CDRM
import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// Where a framebuffer device keeps its visible pixels. We take the mode as we find it.
struct FbdevLayout: Equatable {
  let driver: String
  /// Whether it is only a DRM driver's imitation of a framebuffer.
  let isEmulated: Bool
  let size: PixelSize
  let format: PixelFormat
  let pitch: Int
  /// Where the first visible pixel is, in bytes from the start of the mapping.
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
      let format = override.flatMap({ !$0.isMonochrome && $0.byteCount(ofPixels: size.width) <= pitch ? $0 : nil })
        ?? Self.format(fixed, variable)
    else { throw .unsuitable("it is neither true colour of 16, 24 or 32 bits a pixel, nor black and white of 1") }
    guard format.bitLayout == nil || variable.xoffset.isMultiple(of: 8) else {
      throw .unsuitable("its picture starts in the middle of a byte")
    }

    let rowEnd = format.byteCount(ofPixels: Int(variable.xoffset) + size.width)
    let rowCount = Int(variable.yoffset) + size.height
    guard rowEnd <= pitch, rowCount - 1 <= (Int(clamping: fixed.smem_len) - rowEnd) / pitch else {
      throw .unsuitable("its picture does not fit in its memory")
    }
    // The mapping starts at a page boundary, and the memory need not.
    let start = Int(fixed.smem_start % UInt(getpagesize()))
    offset = start + Int(variable.yoffset) * pitch + format.byteCount(ofPixels: Int(variable.xoffset))
    driver = text(in: fixed.id)
    self.size = size
    self.format = format
    self.pitch = pitch
    // The name may have been cut short, and /sys may not be mounted.
    isEmulated = device.belongsToDRM || driver.hasSuffix("drmfb")
  }

  var mappingSize: Int { offset + (size.height - 1) * pitch + format.byteCount(ofPixels: size.width) }

  private static func format(_ fixed: fb_fix_screeninfo, _ variable: fb_var_screeninfo) -> PixelFormat? {
    let depth = Int(variable.bits_per_pixel)
    let setsBlack = fixed.visual == FB_VISUAL_MONO01
    if depth == 1 && fixed.type == FB_TYPE_PACKED_PIXELS && (setsBlack || fixed.visual == FB_VISUAL_MONO10) {
      // On a little-endian machine the kernel counts pixels from the lowest bit, unless the driver says otherwise.
      let isReversed = variable.nonstd & UInt32(FB_NONSTD_REV_PIX_IN_B) != 0
      return PixelFormat(PixelFormat.BitLayout(startsAtHighBit: isReversed, setsBlack: setsBlack))
    }
    let fields = [variable.red, variable.green, variable.blue]
    // Direct colour is refused, since its channels go through tables that hold the console's sixteen colours.
    guard fixed.type == FB_TYPE_PACKED_PIXELS, fixed.visual == FB_VISUAL_TRUECOLOR,
      [16, 24, 32].contains(depth), fields.allSatisfy({ $0.length > 0 && Int($0.offset) + Int($0.length) <= depth })
    else { return nil }
    // Of a channel with more than eight bits, we fill the highest.
    let channels = fields.map {
      PixelFormat.Channel(shift: Int($0.offset) + max(Int($0.length) - 8, 0), bits: min(Int($0.length), 8))
    }
    return PixelFormat(bytesPerPixel: depth / 8, red: channels[0], green: channels[1], blue: channels[2])
  }
}
