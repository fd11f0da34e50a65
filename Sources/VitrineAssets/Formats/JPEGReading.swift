// libjpeg's error handler must not return, so it leaves by `longjmp`, which must not cross a Swift frame that owns
// anything. So each step that can fail is a plain function at the end of this file, and runs under `vitrine_jpeg_try`.

import CJPEG
import VitrineModel
import VitrineSystem

/// This uses libjpeg's own interface, because TurboJPEG's cannot tell a harmless warning from lost pixels.
func decodeJPEG(_ file: PictureFile, into builder: PictureBuilder) throws(AssetError) {
  var jpeg = jpeg_decompress_struct()
  var errors = jpeg_error_mgr()
  var progress = jpeg_progress_mgr()
  // libjpeg keeps all four pointers, which are good for the length of this call.
  try decode(file, at: file.bytes, jpeg: &jpeg, errors: &errors, progress: &progress, into: builder)
}

private func decode(
  _ file: PictureFile, at start: UnsafePointer<UInt8>, jpeg: j_decompress_ptr,
  errors: UnsafeMutablePointer<jpeg_error_mgr>, progress: UnsafeMutablePointer<jpeg_progress_mgr>,
  into builder: PictureBuilder
) throws(AssetError) {
  let library: LibJPEG = try file.library(LibJPEG_names(), for: "A JPEG")
  jpeg.pointee.err = library.jpeg_std_error(errors)
  errors.pointee.error_exit = { vitrine_jpeg_fail($0) }
  errors.pointee.emit_message = { failIfPixelsAreLost($0, level: $1) }
  progress.pointee.progress_monitor = { failIfScansAreTooMany($0) }
  defer { library.jpeg_destroy_decompress(jpeg) }
  var job = Job(library: library, file: UnsafeBufferPointer(start: start, count: file.bytes.count))
  func run(_ step: @convention(c) (j_decompress_ptr?, UnsafeMutableRawPointer?) -> Void) throws(AssetError) {
    guard vitrine_jpeg_try(jpeg, &job, step) else { throw file.error(failure(of: jpeg)) }
  }

  try run { readHeader($0, job: $1) }
  let metadata = Metadata(of: file.bytes, headerSize: file.bytes.count - jpeg.pointee.src.pointee.bytes_in_buffer)
  let isCMYK = jpeg.pointee.out_color_space == JCS_CMYK
  let converter = try ColorConverter(
    from: ColorSpace(profile: metadata.profile),
    samples: isCMYK ? .invertedCMYK : jpeg.pointee.out_color_space == JCS_GRAYSCALE ? .grey : .rgb, in: file)
  let size = PixelSize(width: Int(jpeg.pointee.image_width), height: Int(jpeg.pointee.image_height))
  guard try builder.begin(size, exif: metadata.exif) else { return }

  if !isCMYK { jpeg.pointee.out_color_space = JCS_EXT_BGRA }
  jpeg.pointee.progress = progress
  try run { _ = $1!.load(as: Job.self).library.jpeg_start_decompress($0) }
  for _ in 0..<size.height {
    try builder.addRow { row throws(AssetError) in
      job.row = UnsafeMutableRawPointer(row.baseAddress)
      try run { readRow($0, job: $1) }
      if let converter { converter.convert(row) } else if isCMYK { mixInks(row) }
    }
  }
}

/// Inks are stored inverted, as Photoshop writes them, so each byte is the light that its ink lets through.
private func mixInks(_ row: PixelRow) {
  // The word is 0xKKYYMMCC, and cyan, magenta and yellow hold back red, green and blue.
  for x in row.indices { row[x] = 0xFF00_0000 | scalingChannels(of: row[x].byteSwapped >> 8, by: row[x] >> 24) }
}

/// What the steps that can fail work on.
private struct Job {
  let library: LibJPEG
  let file: UnsafeBufferPointer<UInt8>
  var row: UnsafeMutableRawPointer?
}

/// Each scan of a progressive JPEG visits the whole picture, however few bytes it has. Encoders write about ten.
private var maximumScanCount: Int32 { 100 }

/// libjpeg could keep these segments for us, but takes quadratic time over a file that has many.
private struct Metadata {
  private(set) var exif: [UInt8] = []
  private(set) var profile: [UInt8] = []

  init(of bytes: [UInt8], headerSize: Int) {
    // A profile is cut into numbered parts, since a segment holds only 64 KiB.
    var parts = [ArraySlice<UInt8>](repeating: [], count: 256)
    var start = 2
    while start + 4 <= headerSize {
      // Padding may lie between segments, and the markers below 0xC0 and those for restarts have no length.
      let marker = bytes[start + 1]
      guard bytes[start] == 0xFF, (0xC0...0xFE).contains(marker), !(0xD0...0xD9).contains(marker) else {
        start += 1
        continue
      }
      let data = bytes[start + 2..<headerSize].prefix(bytes.integer(at: start + 2, size: 2) ?? 0).dropFirst(2)
      if marker == 0xE1, exif.isEmpty, let rest = data.after("Exif\0") { exif = Array(rest.dropFirst()) }
      if marker == 0xE2, let rest = data.after("ICC_PROFILE\0"), let number = rest.first {
        parts[Int(number)] = rest.dropFirst(2)
      }
      start += 4 + data.count
    }
    profile = parts.flatMap { $0 }
  }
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

private func readRow(_ jpeg: j_decompress_ptr?, job: UnsafeMutableRawPointer!) {
  let job = job.load(as: Job.self)
  var row = job.row?.assumingMemoryBound(to: JSAMPLE.self)
  _ = job.library.jpeg_read_scanlines(jpeg, &row, 1)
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
