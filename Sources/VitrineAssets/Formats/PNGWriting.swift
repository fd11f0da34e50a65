import CPNG
import VitrineModel

extension Image {
  /// The picture as the contents of a PNG file, compressed for speed. An opaque picture gets no alpha channel.
  public func pngData() -> [UInt8] { pngData(isCompact: false) }

  /// `isCompact` takes several times as long for a smaller file. With `hasAlpha`, an opaque picture has that channel too.
  package func pngData(isCompact: Bool = false, hasAlpha: Bool = false) -> [UInt8] {
    let channels = isOpaque && !hasAlpha ? 3 : 4
    let samples = [UInt8](unsafeUninitializedCapacity: width * height * channels) { samples, count in
      withUnsafePixels { pixels in
        for (index, pixel) in pixels.enumerated() {
          let straight = pixel >> 24 == 255 ? pixel : unpremultiplied(pixel)
          samples[index * channels] = UInt8(truncatingIfNeeded: straight >> 16)
          samples[index * channels + 1] = UInt8(truncatingIfNeeded: straight >> 8)
          samples[index * channels + 2] = UInt8(truncatingIfNeeded: straight)
          if channels == 4 { samples[index * channels + 3] = UInt8(straight >> 24) }
        }
      }
      count = width * height * channels
    }
    var png = png_image()
    png.version = UInt32(PNG_IMAGE_VERSION)
    png.width = UInt32(width)
    png.height = UInt32(height)
    png.format = PNG_FORMAT_FLAG_COLOR | (channels == 3 ? 0 : PNG_FORMAT_FLAG_ALPHA)
    png.flags = isCompact ? 0 : UInt32(PNG_IMAGE_FLAG_FAST)
    // Room for data that deflate makes an eighth larger, with each row's filter byte and the chunks' headers.
    var size = (samples.count + height) / 4 * 5 + 1024
    return [UInt8](unsafeUninitializedCapacity: size) { file, count in
      let isWritten = png_image_write_to_memory(&png, file.baseAddress, &size, 0, samples, 0, nil) != 0
      precondition(isWritten, "libpng ran out of memory")
      count = size
    }
  }
}

private func unpremultiplied(_ pixel: UInt32) -> UInt32 {
  let alpha = pixel >> 24
  func channel(_ shift: UInt32) -> UInt32 { min(((pixel >> shift & 255) * 255 + alpha / 2) / alpha, 255) << shift }
  return alpha == 0 ? 0 : alpha << 24 | channel(16) | channel(8) | channel(0)
}
