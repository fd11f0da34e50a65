// libpng reports errors with `longjmp`, which must not cross a Swift frame that owns anything. So each step that can
// fail is a plain function at the end of this file, and runs under `vitrine_png_try`.

import CPNG
import VitrineModel
import VitrineSystem

/// This uses libpng's full interface, because the simplified one garbles interlaced 16-bit pictures in 1.6.39.
func decodePNG(_ file: PictureFile, into builder: PictureBuilder) throws(AssetError) {
  var source = PNGSource(bytes: file.bytes)
  try decode(file, source: &source, into: builder)
}

private func decode(_ file: PictureFile, source: UnsafeMutablePointer<PNGSource>, into builder: PictureBuilder)
  throws(AssetError)
{
  var png = png_create_read_struct(PNG_LIBPNG_VER_STRING, source, { fail($0, $1) }, { heedWarning($0, $1) })
  var info = png_create_info_struct(png)
  defer { png_destroy_read_struct(&png, &info, nil) }
  guard info != nil else { throw file.error("Not enough memory to decode the PNG") }
  func run(on data: UnsafeMutableRawPointer?, _ step: @convention(c) (png_structp?, UnsafeMutableRawPointer?) -> Void)
    throws(AssetError)
  {
    guard vitrine_png_try(png, data, step) else { throw file.damage(source.pointee.error) }
  }

  png_set_read_fn(png, source) { supplyBytes($0, $1, $2) }
  try run(on: UnsafeMutableRawPointer(info)) { readHeader($0, OpaquePointer($1)) }
  let size = PixelSize(width: Int(png_get_image_width(png, info)), height: Int(png_get_image_height(png, info)))
  let chunks = PNGChunks(of: file.bytes, types: PNGColors.chunkTypes + ["eXIf"], stopsAtPixels: true)
  let colors = try PNGColors(chunks, in: file)
  let isGrey = Int32(png_get_color_type(png, info)) & PNG_COLOR_MASK_COLOR == 0
  let isDeep = png_get_bit_depth(png, info) == 16
  let converter = try ColorConverter(
    from: colors.space, samples: isDeep ? (isGrey ? .deepGrey : .deepRGB) : (isGrey ? .grey : .rgb), in: file)
  guard try builder.begin(size, exif: chunks["eXIf"] ?? []) else { return }

  source.pointee.height = size.height
  var request = Request(info: info, keepsDepth: isDeep && converter != nil, appliesGamma: colors.isGammaAlone)
  try run(on: &request) { chooseConversions($0, $1!.load(as: Request.self)) }
  let pitch = png_get_rowbytes(png, info)
  let bytesPerPixel = pitch / size.width
  // No row of an interlaced picture is complete before the last passes, so all of them must be kept.
  let isInterlaced = png_get_interlace_type(png, info) != PNG_INTERLACE_NONE
  let scratch = try file.scratch(
    for: PixelSize(width: size.width, height: isInterlaced ? size.height : 1), bytesPerPixel: max(bytesPerPixel, 4))
  defer { withExtendedLifetime(scratch) {} }
  let passCount = isInterlaced ? Int(PNG_INTERLACE_ADAM7_PASSES) : 1
  for pass in 1...passCount {
    for y in 0..<size.height {
      let samples = scratch.start + (isInterlaced ? y * pitch : 0)
      try run(on: samples) { png_read_row($0, $1?.assumingMemoryBound(to: png_byte.self), nil) }
      guard pass == passCount else { continue }
      try builder.addRow { row in
        if request.keepsDepth {
          converter?.convert(samples, into: row)
        } else {
          if bytesPerPixel == 3 { unpack(rgb: samples, into: row) } else { unpack(rgba: samples, into: row) }
          converter?.convert(row)
        }
        if bytesPerPixel != 3 { row.premultiply() }
      }
    }
  }
}

// libpng could do these two, but it takes several times as long.

/// This reads one byte past the samples.
private func unpack(rgb samples: UnsafeRawPointer, into row: PixelRow) {
  for x in 0..<row.count {
    row[x] = samples.loadUnaligned(fromByteOffset: 3 &* x, as: UInt32.self).byteSwapped >> 8 | 0xFF00_0000
  }
}

private func unpack(rgba samples: UnsafeRawPointer, into row: PixelRow) {
  for x in 0..<row.count {
    let word = samples.loadUnaligned(fromByteOffset: 4 &* x, as: UInt32.self).byteSwapped
    row[x] = word >> 8 | word << 24
  }
}

/// What libpng is to make of the samples.
private struct Request {
  let info: png_infop?
  /// Whether they stay at 16 bits.
  let keepsDepth: Bool
  let appliesGamma: Bool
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
  // Of the optional chunks only this and tRNS are left to libpng. Text could unpack to gigabytes, and faulty
  // chromaticities would cancel the gamma.
  let usedChunks: StaticString = "gAMA\0"
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nil, -1)
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, usedChunks.utf8Start, 1)
  // Each chunk has a checksum of its own. Checking the unpacked bytes again would take a fifth of the time.
  png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON)
  png_read_info(png, info)
}

/// Asks for red, green and blue, with straight alpha if the picture has any or keeps its depth.
private func chooseConversions(_ png: png_structp?, _ request: Request) {
  png_set_expand(png)
  png_set_gray_to_rgb(png)
  if request.keepsDepth { png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER) } else { png_set_scale_16(png) }
  if request.appliesGamma { png_set_alpha_mode_fixed(png, PNG_ALPHA_PNG, PNG_DEFAULT_sRGB) }
  png_set_interlace_handling(png)
  png_read_update_info(png, request.info)
}
