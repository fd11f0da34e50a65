// libpng reports errors with `longjmp`, which must not cross a Swift frame that owns anything. So each step that can
// fail is a plain function at the end of this file, and runs under `vitrine_png_try`.

import CPNG
import VitrineModel

extension StoredPicture {
  /// This uses libpng's full interface, because the simplified one garbles interlaced 16-bit pictures in 1.6.39.
  static func decodePNG(_ bytes: [UInt8], allowance: PixelAllowance) throws(AssetError) -> StoredPicture {
    var source = PNGSource(bytes: bytes)
    return try StoredPicture(source: &source, allowance: allowance)
  }

  private init(source: UnsafeMutablePointer<PNGSource>, allowance: PixelAllowance) throws(AssetError) {
    var png = png_create_read_struct(PNG_LIBPNG_VER_STRING, source, { fail($0, $1) }, { heedWarning($0, $1) })
    var info = png_create_info_struct(png)
    defer { png_destroy_read_struct(&png, &info, nil) }
    guard info != nil else { throw allowance.error("Not enough memory to decode the PNG") }
    func failure() -> AssetError { allowance.error("Damaged PNG: " + source.pointee.error) }

    png_set_read_fn(png, source) { supplyBytes($0, $1, $2) }
    guard vitrine_png_try(png, UnsafeMutableRawPointer(info), { readHeader($0, OpaquePointer($1)) }) else {
      throw failure()
    }
    let width = Int(png_get_image_width(png, info))
    let height = Int(png_get_image_height(png, info))
    try allowance.check(width: width, height: height)
    source.pointee.height = height
    guard vitrine_png_try(png, UnsafeMutableRawPointer(info), { chooseConversions($0, OpaquePointer($1)) }) else {
      throw failure()
    }
    let image = try Image(width: width, height: height) { pixels throws(AssetError) in
      var rows = (0..<height).map { UnsafeMutableRawPointer(pixels.baseAddress! + $0 * width) }
      guard vitrine_png_try(png, &rows, { png_read_image($0, $1?.assumingMemoryBound(to: png_bytep?.self)) }) else {
        throw failure()
      }
      for index in pixels.indices where pixels[index] >> 24 != 255 {
        pixels[index] = scalingColor(of: pixels[index], by: pixels[index] >> 24, over: 255)
      }
    }
    var exif: png_bytep?
    var exifSize: UInt32 = 0
    png_get_eXIf_1(png, info, &exifSize, &exif)
    self.init(image: image, exif: Array(UnsafeBufferPointer(start: exif, count: Int(exifSize))))
  }
}

/// What libpng's callbacks work on.
private struct PNGSource {
  let bytes: [UInt8]
  var offset = 0
  var error = ""
  var height = Int.max
  /// Bytes read after the last pixel. libpng would unpack them all, to a thousand times their size.
  var surplus = 0

  mutating func read(into destination: UnsafeMutableRawBufferPointer, row: Int, pass: Int) -> Bool {
    if row >= height || pass >= PNG_INTERLACE_ADAM7_PASSES { surplus += destination.count }
    guard surplus <= 32 << 10 else {
      error = "far more data than the picture's size needs"
      return false
    }
    guard destination.count <= bytes.count - offset else {
      error = "the file ends too soon"
      return false
    }
    destination.copyBytes(from: bytes[offset..<offset + destination.count])
    offset += destination.count
    return true
  }
}

// An error jumps out of the remaining functions, so they must own nothing when they call libpng.

private func fail(_ png: png_structp?, _ message: png_const_charp!) {
  png_get_error_ptr(png).assumingMemoryBound(to: PNGSource.self).pointee.error = String(cString: message)
  png_longjmp(png, 1)
}

/// libpng only warns of a damaged transparency chunk, and makes the picture opaque.
private func heedWarning(_ png: png_structp?, _ warning: png_const_charp!) {
  let isSerious = String(cString: warning) == "tRNS: CRC error"
  if isSerious { fail(png, warning) }
}

private func supplyBytes(_ png: png_structp?, _ destination: png_bytep?, _ count: Int) {
  let source = png_get_io_ptr(png).assumingMemoryBound(to: PNGSource.self)
  let row = Int(png_get_current_row_number(png))
  let pass = Int(png_get_current_pass_number(png))
  let buffer = UnsafeMutableRawBufferPointer(start: destination, count: count)
  if !source.pointee.read(into: buffer, row: row, pass: pass) { png_longjmp(png, 1) }
}

private func readHeader(_ png: png_structp?, _ info: png_infop?) {
  // Our own, lower limit gives the better message.
  png_set_user_limits(png, UInt32(Int32.max), UInt32(Int32.max))
  // Of the optional chunks only these and tRNS are read. Text and colour profiles could unpack to gigabytes, and
  // faulty chromaticities would cancel the gamma.
  let usedChunks: StaticString = "gAMA\0sRGB\0eXIf\0"
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nil, -1)
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, usedChunks.utf8Start, 3)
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
