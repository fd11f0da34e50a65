// libjpeg's error handler must not return, so it leaves by `longjmp`, which must not cross a Swift frame that owns
// anything. So each step that can fail is a plain function at the end of this file, and runs under `vitrine_jpeg_try`.

import CJPEG
import VitrineModel

extension StoredPicture {
  /// This uses libjpeg's own interface, because TurboJPEG's cannot tell a harmless warning from lost pixels.
  static func decodeJPEG(_ bytes: [UInt8], allowance: PixelAllowance) throws(AssetError) -> StoredPicture {
    var jpeg = jpeg_decompress_struct()
    var errors = jpeg_error_mgr()
    var progress = jpeg_progress_mgr()
    // libjpeg keeps all four pointers, which are good for the length of this call.
    return try StoredPicture(bytes, at: bytes, jpeg: &jpeg, errors: &errors, progress: &progress, allowance: allowance)
  }

  private init(
    _ bytes: [UInt8], at start: UnsafePointer<UInt8>, jpeg: j_decompress_ptr,
    errors: UnsafeMutablePointer<jpeg_error_mgr>, progress: UnsafeMutablePointer<jpeg_progress_mgr>,
    allowance: PixelAllowance
  ) throws(AssetError) {
    let library: LibJPEG = try allowance.library(LibJPEG_names(), for: "A JPEG")
    jpeg.pointee.err = library.jpeg_std_error(errors)
    errors.pointee.error_exit = { vitrine_jpeg_fail($0) }
    errors.pointee.emit_message = { failIfPixelsAreLost($0, level: $1) }
    progress.pointee.progress_monitor = { failIfScansAreTooMany($0) }
    defer { library.jpeg_destroy_decompress(jpeg) }

    var job = Job(library: library, file: UnsafeBufferPointer(start: start, count: bytes.count))
    guard vitrine_jpeg_try(jpeg, &job, { readHeader($0, job: $1) }) else { throw allowance.error(failure(of: jpeg)) }
    let exif = findEXIF(in: bytes, headerSize: bytes.count - jpeg.pointee.src.pointee.bytes_in_buffer)
    let width = Int(jpeg.pointee.image_width)
    let height = Int(jpeg.pointee.image_height)
    try allowance.check(width: width, height: height)

    let isCMYK = jpeg.pointee.out_color_space == JCS_CMYK
    if !isCMYK { jpeg.pointee.out_color_space = JCS_EXT_BGRA }
    jpeg.pointee.progress = progress
    let image = try Image(width: width, height: height) { pixels throws(AssetError) in
      job.pixels = UnsafeMutableRawPointer(pixels.baseAddress)
      guard vitrine_jpeg_try(jpeg, &job, { readPixels($0, job: $1) }) else {
        throw allowance.error(failure(of: jpeg))
      }
      guard isCMYK else { return }
      // Inks are stored inverted, as Photoshop writes them, so each byte is the light that its ink lets through.
      for index in pixels.indices {
        // The word is 0xKKYYMMCC, and cyan, magenta and yellow hold back red, green and blue.
        let color = 0xFF00_0000 | (pixels[index].byteSwapped >> 8)
        pixels[index] = scalingColor(of: color, by: pixels[index] >> 24, over: 255)
      }
    }
    self.init(image: image, exif: exif)
  }
}

/// What the steps that can fail work on.
private struct Job {
  let library: LibJPEG
  let file: UnsafeBufferPointer<UInt8>
  var pixels: UnsafeMutableRawPointer!
}

/// Each scan of a progressive JPEG visits the whole picture, however few bytes it has. Encoders write about ten.
private var maximumScanCount: Int32 { 100 }

/// libjpeg could keep the segment for us, but takes quadratic time over a file that has many.
private func findEXIF(in bytes: [UInt8], headerSize: Int) -> [UInt8] {
  for start in 0..<headerSize where bytes.integer(at: start, size: 2) == 0xFFE1 && bytes.has("Exif\0", at: start + 4) {
    return Array(bytes.prefix(start + 2 + (bytes.integer(at: start + 2, size: 2) ?? 0)).dropFirst(start + 10))
  }
  return []
}

/// Why the last step did not reach its end.
private func failure(of jpeg: j_decompress_ptr) -> String {
  if jpeg.pointee.input_scan_number > maximumScanCount {
    return "The JPEG is over the limit of \(maximumScanCount) scans"
  }
  if jpeg.pointee.err.pointee.msg_code == JERR_OUT_OF_MEMORY.rawValue { return "Not enough memory to decode the JPEG" }
  var message = [UInt8](repeating: 0, count: Int(JMSG_LENGTH_MAX))
  jpeg.pointee.err.pointee.format_message(j_common_ptr(OpaquePointer(jpeg)), &message)
  return "Damaged or unsupported JPEG: " + String(decoding: message.prefix { $0 != 0 }, as: UTF8.self)
}

// An error jumps out of the next four functions, so they must own nothing.

private func readHeader(_ jpeg: j_decompress_ptr?, job: UnsafeMutableRawPointer!) {
  let job = job.load(as: Job.self)
  job.library.jpeg_CreateDecompress(jpeg, JPEG_LIB_VERSION, MemoryLayout<jpeg_decompress_struct>.size)
  job.library.jpeg_mem_src(jpeg, job.file.baseAddress, UInt(job.file.count))
  _ = job.library.jpeg_read_header(jpeg, 1)
}

private func readPixels(_ jpeg: j_decompress_ptr!, job: UnsafeMutableRawPointer!) {
  let job = job.load(as: Job.self)
  _ = job.library.jpeg_start_decompress(jpeg)
  while jpeg.pointee.output_scanline < jpeg.pointee.output_height {
    let offset = 4 * Int(jpeg.pointee.output_scanline) * Int(jpeg.pointee.output_width)
    var row: JSAMPROW? = (job.pixels + offset).assumingMemoryBound(to: JSAMPLE.self)
    _ = job.library.jpeg_read_scanlines(jpeg, &row, 1)
  }
}

/// libjpeg only warns of missing or corrupt data, and paints it grey. A negative `level` is a warning.
private func failIfPixelsAreLost(_ jpeg: j_common_ptr!, level: Int32) {
  switch J_MESSAGE_CODE(UInt32(jpeg.pointee.err.pointee.msg_code)) {
  // Cameras and phones write padding and odd header fields.
  case JWRN_EXTRANEOUS_DATA, JWRN_NOT_SEQUENTIAL, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM: break
  default: if level < 0 { vitrine_jpeg_fail(jpeg) }
  }
}

private func failIfScansAreTooMany(_ jpeg: j_common_ptr!) {
  if j_decompress_ptr(OpaquePointer(jpeg)).pointee.input_scan_number > maximumScanCount { vitrine_jpeg_fail(jpeg) }
}
