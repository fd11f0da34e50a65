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
    (png.width, png.height) = (UInt32(width), UInt32(height))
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

  static func decodePNG(_ bytes: [UInt8], allowance: PixelAllowance) throws(AssetError) -> Image {
    var source = PNGSource(bytes: bytes)
    return try decodePNG(from: &source, allowance: allowance)
  }

  /// This uses libpng's full interface, because the simplified one garbles interlaced 16-bit pictures in 1.6.39.
  private static func decodePNG(
    from source: UnsafeMutablePointer<PNGSource>, allowance: PixelAllowance
  ) throws(AssetError) -> Image {
    var png = png_create_read_struct(PNG_LIBPNG_VER_STRING, source, { recordError($0, $1) }, { _, _ in })
    var info = png_create_info_struct(png)
    defer { png_destroy_read_struct(&png, &info, nil) }
    guard info != nil else { throw AssetError(path: allowance.path, cause: "Out of memory") }
    func failure() -> AssetError { AssetError(path: allowance.path, cause: "Damaged PNG: \(source.pointee.error)") }

    png_set_read_fn(png, source) { supplyBytes($0, $1, $2) }
    guard vitrine_png_try(png, UnsafeMutableRawPointer(info), { readHeader($0, OpaquePointer($1)) }) else {
      throw failure()
    }
    let (width, height) = (Int(png_get_image_width(png, info)), Int(png_get_image_height(png, info)))
    try allowance.check(width: width, height: height)
    guard vitrine_png_try(png, UnsafeMutableRawPointer(info), { chooseConversions($0, OpaquePointer($1)) }) else {
      throw failure()
    }
    return try Image(width: width, height: height) { pixels throws(AssetError) in
      var rows = (0..<height).map { UnsafeMutableRawPointer(pixels.baseAddress! + $0 * width) }
      guard vitrine_png_try(png, &rows, { png_read_image($0, $1?.assumingMemoryBound(to: png_bytep?.self)) }) else {
        throw failure()
      }
      for index in pixels.indices where pixels[index] >> 24 != 255 {
        pixels[index] = scalingColor(of: pixels[index], by: pixels[index] >> 24, over: 255)
      }
    }
  }
}

/// What libpng's callbacks work on.
private struct PNGSource {
  let bytes: [UInt8]
  var offset = 0
  var error = ""

  mutating func read(into destination: UnsafeMutableRawBufferPointer) -> Bool {
    guard destination.count <= bytes.count - offset else {
      error = "the file ends too soon"
      return false
    }
    destination.copyBytes(from: bytes[offset..<offset + destination.count])
    offset += destination.count
    return true
  }
}

// An error jumps out of the next four functions, so they must own nothing when they call libpng.

private func recordError(_ png: png_structp?, _ message: png_const_charp?) {
  if let message {
    png_get_error_ptr(png).assumingMemoryBound(to: PNGSource.self).pointee.error = String(cString: message)
  }
  png_longjmp(png, 1)
}

private func supplyBytes(_ png: png_structp?, _ destination: png_bytep?, _ count: Int) {
  let source = png_get_io_ptr(png).assumingMemoryBound(to: PNGSource.self)
  if !source.pointee.read(into: UnsafeMutableRawBufferPointer(start: destination, count: count)) { png_longjmp(png, 1) }
}

private func readHeader(_ png: png_structp?, _ info: png_infop?) {
  // Our own, lower limit gives the better message.
  png_set_user_limits(png, UInt32(Int32.max), UInt32(Int32.max))
  // Compressed text and colour profiles are not used, and could unpack to gigabytes.
  let unusedChunks: StaticString = "zTXt\0iTXt\0iCCP\0"
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, unusedChunks.utf8Start, 3)
  png_read_info(png, info)
}

/// Asks for sRGB with straight alpha, in the byte order of an `Image`'s pixels on a little-endian processor.
private func chooseConversions(_ png: png_structp?, _ info: png_infop?) {
  png_set_expand(png)
  png_set_scale_16(png)
  png_set_gray_to_rgb(png)
  png_set_bgr(png)
  png_set_add_alpha(png, 255, PNG_FILLER_AFTER)
  png_set_alpha_mode_fixed(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB)
  png_set_interlace_handling(png)
  png_read_update_info(png, info)
}

private func unpremultiplied(_ pixel: UInt32) -> UInt32 {
  pixel >> 24 == 0 ? 0 : scalingColor(of: pixel, by: 255, over: pixel >> 24)
}

/// Multiplies the three low bytes by a fraction, rounding to nearest, and keeps the high byte.
@inline(__always)
func scalingColor(of pixel: UInt32, by numerator: UInt32, over denominator: UInt32) -> UInt32 {
  func channel(_ shift: UInt32) -> UInt32 {
    min(((pixel >> shift & 255) &* numerator &+ denominator / 2) / denominator, 255) << shift
  }
  return pixel & 0xFF00_0000 | channel(16) | channel(8) | channel(0)
}
