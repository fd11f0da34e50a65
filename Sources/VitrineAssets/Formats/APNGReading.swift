// An APNG is a PNG with an acTL chunk. Each frame is an fcTL chunk and then its pixels: the IDAT chunks for a first frame
// that is also the still picture, and otherwise fdAT chunks. libpng knows none of this, so it is given each frame as a PNG.

import VitrineModel

extension Film {
  static func png(_ file: PictureFile) throws(AssetError) -> Film? {
    let bytes = file.bytes
    let sharedTypes = ["PLTE", "tRNS"] + PNGColors.chunkTypes
    let head = PNGChunks(of: bytes, types: ["IHDR", "acTL", "eXIf"] + sharedTypes, stopsAtPixels: true)
    guard let frameCount = head["acTL"]?.integer(at: 0, size: 4), let header = head["IHDR"], header.count == 13
    else { return nil }
    let size = PixelSize(width: header.integer(at: 0, size: 4) ?? 0, height: header.integer(at: 4, size: 4) ?? 0)

    var patches: [Patch] = []
    for chunk in PNGChunks(of: bytes, types: ["fcTL", "IDAT", "fdAT"]).all where patches.count <= maximumFrameCount {
      guard chunk.isIntact(in: bytes) else { throw file.damage("\(chunk.type): CRC error") }
      if chunk.type == "fcTL" {
        guard let patch = Patch(control: Array(chunk.data), within: size) else {
          throw file.damage("frame \(patches.count + 1) does not fit the picture")
        }
        patches.append(patch)
      } else if !patches.isEmpty {
        // An fdAT starts with its sequence number.
        patches[patches.count - 1].data.append(chunk.data.dropFirst(chunk.type == "fdAT" ? 4 : 0).indices)
      }
    }
    let isComplete = patches.count >= frameCount && patches.allSatisfy { !$0.data.isEmpty }
    guard isComplete || patches.count > maximumFrameCount else { throw file.endsTooSoon }

    let shared = head.all.filter { sharedTypes.contains($0.type) }.flatMap { bytes[$0.extent] }
    return try Film(file: file, size: size, patches: patches, exif: head["eXIf"] ?? []) { patch throws(AssetError) in
      var png = Array(bytes[..<8])
      png += PNGChunks.chunk("IHDR", PNGChunks.words([patch.rect.width, patch.rect.height]) + header[8...])
      png += shared
      for range in patch.data { png += PNGChunks.chunk("IDAT", Array(bytes[range])) }
      png += PNGChunks.chunk("IEND", [])
      return try PictureFile(png, name: file.name, format: .png).decode().finish()
    }
  }
}

extension Film.Patch {
  /// Reads an fcTL chunk.
  fileprivate init?(control: [UInt8], within size: PixelSize) {
    guard control.count == 26 else { return nil }
    func field(_ offset: Int, _ size: Int) -> Int { control.integer(at: offset, size: size) ?? 0 }
    let rect = PixelRect(x: field(12, 4), y: field(16, 4), width: field(4, 4), height: field(8, 4))
    guard !rect.isEmpty, rect.maxX <= size.width, rect.maxY <= size.height else { return nil }
    let denominator = field(22, 2) == 0 ? 100 : field(22, 2)
    self.init(
      rect: rect, delay: Double(field(20, 2)) / Double(denominator), blends: control[25] == 1,
      disposal: control[24] == 1 ? .clear : control[24] == 2 ? .restore : .keep, data: [])
  }
}
