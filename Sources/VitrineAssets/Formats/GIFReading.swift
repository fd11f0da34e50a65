// giflib reads a file's records in turn. One pass lists the frames and skips their pixels, and a frame is later decoded
// by starting again at its own record.

import CGIF
import VitrineModel

func decodeGIF(_ file: PictureFile, into builder: PictureBuilder) throws(AssetError) {
  try FilmPlayer(Film.gif(file)).show(0, to: builder)
}

extension Film {
  static func gif(_ file: PictureFile) throws(AssetError) -> Film {
    let reader = try GIFReader(file)
    var patches: [Patch] = []
    // Browsers accept a file that lacks its trailer.
    while patches.count <= maximumFrameCount && reader.offset < file.bytes.count, let patch = try reader.nextFrame() {
      try reader.skipPixels()
      if !patch.rect.isEmpty { patches.append(patch) }
    }
    // They also let the first frame enlarge the screen.
    let first = patches.first?.rect ?? .empty
    let size = PixelSize(
      width: max(reader.screenSize.width, first.maxX), height: max(reader.screenSize.height, first.maxY))
    return try Film(file: file, size: size, patches: patches) { patch throws(AssetError) in
      let reader = try GIFReader(file)
      reader.offset = patch.data[0].lowerBound
      _ = try reader.nextFrame()
      return try reader.readPixels(size: patch.rect.size)
    }
  }
}

private final class GIFReader {
  /// Where giflib reads next.
  var offset = 0

  private let file: PictureFile
  private let library: LibGIF
  private var gif: UnsafeMutablePointer<GifFileType>!
  /// That of the last frame, or -1.
  private var transparentIndex = -1

  /// Reads the header and the global palette.
  init(_ file: PictureFile) throws(AssetError) {
    self.file = file
    library = try file.library(LibGIF_names(), for: "A GIF")
    var error: Int32 = 0
    gif = library.DGifOpen(
      Unmanaged.passUnretained(self).toOpaque(),
      { gif, destination, count in
        Unmanaged<GIFReader>.fromOpaque(gif!.pointee.UserData).takeUnretainedValue().supply(count, to: destination)
      }, &error)
    guard gif != nil else { throw file.endsTooSoon }
  }

  deinit { if let gif { _ = library.DGifCloseFile(gif, nil) } }

  var screenSize: PixelSize { PixelSize(width: Int(gif.pointee.SWidth), height: Int(gif.pointee.SHeight)) }

  /// Reads up to the pixels of the next frame. Returns nil at the trailer.
  func nextFrame() throws(AssetError) -> Film.Patch? {
    let start = offset
    var control = GraphicsControlBlock(DisposalMode: 0, UserInputFlag: false, DelayTime: 0, TransparentColor: -1)
    var record = UNDEFINED_RECORD_TYPE
    while record != IMAGE_DESC_RECORD_TYPE {
      try check(library.DGifGetRecordType(gif, &record))
      if record == TERMINATE_RECORD_TYPE { return nil }
      if record == EXTENSION_RECORD_TYPE { try readExtension(into: &control) }
    }
    try check(library.DGifGetImageHeader(gif))
    transparentIndex = Int(control.TransparentColor)
    let image = gif.pointee.Image
    // Old programs wrote 4 for the third kind of disposal.
    let disposals: [Int32: Film.Disposal] = [2: .clear, 3: .restore, 4: .restore]
    return Film.Patch(
      rect: PixelRect(x: Int(image.Left), y: Int(image.Top), width: Int(image.Width), height: Int(image.Height)),
      delay: Double(control.DelayTime) / 100, blends: transparentIndex >= 0,
      disposal: disposals[control.DisposalMode] ?? .keep, data: [start..<offset])
  }

  func skipPixels() throws(AssetError) {
    var block: UnsafeMutablePointer<GifByteType>?
    repeat { try check(library.DGifGetCodeNext(gif, &block)) } while block != nil
  }

  func readPixels(size: PixelSize) throws(AssetError) -> PixelBuffer {
    guard let map = (gif.pointee.Image.ColorMap ?? gif.pointee.SColorMap)?.pointee else {
      throw file.damage("a frame has no palette")
    }
    let palette = (0..<256).map { index -> UInt32 in
      guard index != transparentIndex, index < map.ColorCount else { return 0 }
      let color = map.Colors[index]
      return 0xFF00_0000 | UInt32(color.Red) << 16 | UInt32(color.Green) << 8 | UInt32(color.Blue)
    }
    try file.checkRoom(for: size)
    let pixels = PixelBuffer(size)
    var indices = [UInt8](repeating: 0, count: size.width)
    for (first, step) in gif.pointee.Image.Interlace ? [(0, 8), (4, 8), (2, 4), (1, 2)] : [(0, 1)] {
      for y in stride(from: first, to: size.height, by: step) {
        try check(library.DGifGetLine(gif, &indices, Int32(size.width)))
        let row = pixels.row(y)
        for x in indices.indices { row[x] = palette[Int(indices[x])] }
      }
    }
    return pixels
  }

  private func readExtension(into control: inout GraphicsControlBlock) throws(AssetError) {
    var code: Int32 = 0
    var block: UnsafeMutablePointer<GifByteType>?
    try check(library.DGifGetExtension(gif, &code, &block))
    // A block starts with its length.
    if code == GRAPHICS_EXT_FUNC_CODE, let block { _ = library.DGifExtensionToGCB(Int(block[0]), block + 1, &control) }
    while block != nil { try check(library.DGifGetExtensionNext(gif, &block)) }
  }

  private func supply(_ count: Int32, to destination: UnsafeMutablePointer<GifByteType>?) -> Int32 {
    let bytes = file.bytes[offset...].prefix(Int(count))
    UnsafeMutableRawBufferPointer(start: destination, count: bytes.count).copyBytes(from: bytes)
    offset += bytes.count
    return Int32(bytes.count)
  }

  private func check(_ status: Int32) throws(AssetError) {
    guard status != GIF_OK else { return }
    guard gif.pointee.Error != D_GIF_ERR_READ_FAILED || offset < file.bytes.count else { throw file.endsTooSoon }
    throw file.damage(library.GifErrorString(gif.pointee.Error).map { String(cString: $0) } ?? "unknown error")
  }
}
