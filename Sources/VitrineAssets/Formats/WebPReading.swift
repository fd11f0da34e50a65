// A WebP file is a RIFF container. libwebp decodes one picture from it, or from the chunks of one frame. The chunks for
// colour profiles, EXIF and animation (RFC 9649) are read here.

import CWebP
import VitrineModel
import VitrineSystem

func decodeWebP(_ file: PictureFile, into builder: PictureBuilder) throws(AssetError) {
  if let film = try Film.webP(file) { return try FilmPlayer(film).show(0, to: builder) }
  let chunks = try WebPChunks(file)
  try decodeBitstream(file.bytes[...], of: file, chunks: chunks, exif: chunks.exif, into: builder)
}

extension Film {
  static func webP(_ file: PictureFile) throws(AssetError) -> Film? {
    let chunks = try WebPChunks(file)
    guard let size = chunks.canvasSize, !chunks.frames.isEmpty else { return nil }
    let patches = try chunks.frames.map { frame throws(AssetError) in
      guard frame.count > 16 else { throw file.damage("a frame has no picture") }
      func field(_ index: Int) -> Int {
        file.bytes.integer(at: frame.lowerBound + 3 * index, size: 3, isBigEndian: false) ?? 0
      }
      let flags = file.bytes[frame.lowerBound + 15]
      return Patch(
        rect: PixelRect(x: 2 * field(0), y: 2 * field(1), width: field(2) + 1, height: field(3) + 1),
        delay: Double(field(4)) / 1000, blends: flags & 2 == 0, disposal: flags & 1 == 0 ? .keep : .clear,
        data: [frame.dropFirst(16)])
    }
    return try Film(file: file, size: size, patches: patches, exif: chunks.exif) { patch throws(AssetError) in
      let builder = PictureBuilder(file: file) { _ in Reduction() }
      try decodeBitstream(
        file.bytes[patch.data[0]], of: file, chunks: chunks, expecting: patch.rect.size, into: builder)
      return try builder.finish()
    }
  }
}

private struct WebPChunks {
  private(set) var canvasSize: PixelSize?
  private(set) var space: ColorSpace?
  private(set) var exif: [UInt8] = []
  /// The data of each ANMF chunk.
  private(set) var frames: [Range<Int>] = []

  init(_ file: PictureFile) throws(AssetError) {
    let bytes = file.bytes
    func field(_ offset: Int, _ size: Int) -> Int { bytes.integer(at: offset, size: size, isBigEndian: false) ?? 0 }
    guard field(4, 4) <= bytes.count - 8 else { throw file.endsTooSoon }
    let end = 8 + field(4, 4)
    var start = 12
    while start + 8 <= end && frames.count <= Film.maximumFrameCount {
      guard field(start + 4, 4) <= end - start - 8 else { throw file.damage("a chunk runs past the end") }
      let data = bytes[start + 8..<start + 8 + field(start + 4, 4)]
      if bytes.has("VP8X", at: start) {
        canvasSize = PixelSize(width: field(start + 12, 3) + 1, height: field(start + 15, 3) + 1)
      }
      if bytes.has("ICCP", at: start) { space = ColorSpace(profile: Array(data)) }
      // Some programs keep the prefix that JPEG has.
      if bytes.has("EXIF", at: start) { exif = Array(data.after("Exif\0\0") ?? data) }
      if bytes.has("ANMF", at: start) { frames.append(data.indices) }
      start = data.endIndex + data.count % 2
    }
  }
}

private func decodeBitstream(
  _ data: ArraySlice<UInt8>, of file: PictureFile, chunks: WebPChunks, exif: [UInt8] = [],
  expecting expected: PixelSize? = nil,
  into builder: PictureBuilder
) throws(AssetError) {
  let webP: LibWebP = try file.library(LibWebP_names(), for: "A WebP picture")
  var features = WebPBitstreamFeatures()
  var status = data.withUnsafeBufferPointer {
    webP.WebPGetFeaturesInternal($0.baseAddress, $0.count, &features, WEBP_DECODER_ABI_VERSION)
  }
  guard status == VP8_STATUS_OK else { throw failure(status, in: file) }
  let size = PixelSize(width: Int(features.width), height: Int(features.height))
  guard size == expected ?? size else { throw file.damage("a frame has another size than it states") }
  let converter = try ColorConverter(from: chunks.space, samples: .rgb, in: file)
  guard try builder.begin(size, exif: exif) else { return }

  // libwebp writes only to a whole picture. So it is fed a little at a time, and each row's memory is given back.
  let pixels = try file.scratch(for: size)
  let pitch = 4 * size.width
  let output = pixels.start.assumingMemoryBound(to: UInt8.self)
  guard let decoder = webP.WebPINewRGB(MODE_BGRA, output, pixels.size, Int32(pitch)) else {
    throw failure(VP8_STATUS_OUT_OF_MEMORY, in: file)
  }
  defer { withExtendedLifetime(pixels) { webP.WebPIDelete(decoder) } }
  let step = data.count / (1 + size.pixelCount >> 17) + 1
  var fedCount = 0
  var rowsTaken = 0
  while rowsTaken < size.height {
    guard fedCount < data.count else { throw file.endsTooSoon }
    fedCount = min(fedCount + step, data.count)
    status = data.withUnsafeBufferPointer { webP.WebPIUpdate(decoder, $0.baseAddress, fedCount) }
    guard status == VP8_STATUS_OK || status == VP8_STATUS_SUSPENDED else { throw failure(status, in: file) }
    var rowsDone: Int32 = 0
    _ = webP.WebPIDecGetRGB(decoder, &rowsDone, nil, nil, nil)
    while rowsTaken < min(Int(rowsDone), size.height) {
      try builder.addRow { row in
        row.copy(from: output + rowsTaken * pitch)
        converter?.convert(row)
        row.premultiply()
      }
      rowsTaken += 1
    }
    pixels.discard(upTo: rowsTaken * pitch)
  }
}

private func failure(_ status: VP8StatusCode, in file: PictureFile) -> AssetError {
  switch status {
  case VP8_STATUS_OUT_OF_MEMORY: file.error("Not enough memory to decode the WebP")
  case VP8_STATUS_NOT_ENOUGH_DATA: file.endsTooSoon
  default: file.damage("its pixels cannot be decoded")
  }
}
