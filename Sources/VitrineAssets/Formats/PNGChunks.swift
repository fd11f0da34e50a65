import CZlib

/// The chunks of a PNG, as far as they are whole. libpng reads the pixels; this finds colour spaces and animations.
package struct PNGChunks {
  package struct Chunk {
    package let type: String
    package let data: ArraySlice<UInt8>

    /// With its length, type and checksum.
    var extent: Range<Int> { data.startIndex - 8..<data.endIndex + 4 }

    func isIntact(in png: [UInt8]) -> Bool {
      let checksum = png[data.startIndex - 4..<data.endIndex].withUnsafeBufferPointer {
        crc32_z(0, $0.baseAddress, $0.count)
      }
      return png.word(at: data.endIndex) == UInt32(truncatingIfNeeded: checksum)
    }
  }

  package private(set) var all: [Chunk] = []

  /// A file may have millions, so only those whose type is among `types` are listed.
  package init(of png: [UInt8], types: [String], stopsAtPixels: Bool = false) {
    var start = 8
    while let length = png.integer(at: start, size: 4), length <= png.count - start - 12 {
      if stopsAtPixels && png.has("IDAT", at: start + 4) { break }
      if let type = types.first(where: { png.has($0, at: start + 4) }) {
        all.append(Chunk(type: type, data: png[start + 8..<start + 8 + length]))
      }
      if png.has("IEND", at: start + 4) { break }
      start += length + 12
    }
  }

  /// The data of the first chunk of a type.
  subscript(type: String) -> [UInt8]? { all.first { $0.type == type }.map { Array($0.data) } }

  /// A chunk as a file holds it.
  package static func chunk(_ type: String, _ data: [UInt8]) -> [UInt8] {
    let body = Array(type.utf8) + data
    return words([data.count]) + body + words([Int(truncatingIfNeeded: crc32_z(0, body, body.count))])
  }

  /// Each number as four bytes, the highest first.
  package static func words(_ numbers: [Int]) -> [UInt8] {
    numbers.flatMap { number in [24, 16, 8, 0].map { UInt8(truncatingIfNeeded: number >> $0) } }
  }
}

/// What a PNG says of its colours. As in browsers, the first of cICP, iCCP, sRGB, and cHRM with gAMA decides.
struct PNGColors {
  private(set) var space: ColorSpace?
  /// Whether it says no more than a gamma, which libpng can apply.
  private(set) var isGammaAlone = false

  static var chunkTypes: [String] { ["cICP", "iCCP", "sRGB", "cHRM", "gAMA"] }

  init(_ chunks: PNGChunks, in file: PictureFile) throws(AssetError) {
    let codes = chunks["cICP"].flatMap { $0.count == 4 ? $0 : nil }
    if let codes, let primaries = Chromaticities.numbered(codes[0]), codes[3] == 1 {
      // Transfer functions by their numbers in ITU-T H.273. Those of television are shown as its monitors do.
      let powers: [UInt8: Double] = [1: 2.4, 4: 2.2, 5: 2.8, 6: 2.4, 8: 1, 14: 2.4, 15: 2.4]
      let sRGBCurve: UInt8 = 13
      if codes[1] == sRGBCurve && primaries.areSRGB { return }
      if codes[1] == sRGBCurve || powers[codes[1]] != nil {
        space = .rgb(primaries, power: powers[codes[1]])
        return
      }
    }
    if let profile = chunks["iCCP"].flatMap(Self.unpack), ColorProfile(profile) != nil {
      space = ColorSpace(profile: profile)
      return
    }
    if let codes, codes[1] == 16 || codes[1] == 18 {
      throw file.error("An HDR picture cannot be read; export it in sRGB")
    }
    guard chunks["sRGB"] == nil else { return }
    if let points = chunks["cHRM"], points.count == 32, let gamma = chunks["gAMA"]?.integer(at: 0, size: 4), gamma > 0 {
      let primaries = Chromaticities(
        coordinates: (0..<8).map { Double(points.integer(at: 4 * $0, size: 4) ?? 0) / 1e5 })
      if primaries.arePossible && !primaries.areSRGB { space = .rgb(primaries, power: 1e5 / Double(gamma)) }
    }
    isGammaAlone = space == nil
  }

  /// An iCCP chunk is a name, a zero, the method of compression, and the packed profile.
  private static func unpack(_ chunk: [UInt8]) -> [UInt8]? {
    let packed = Array(chunk.drop { $0 != 0 }.dropFirst(2))
    func start(upTo limit: Int) -> (bytes: [UInt8], isAll: Bool) {
      var bytes = [UInt8](repeating: 0, count: limit)
      var count = UInt(limit)
      let status = uncompress(&bytes, &count, packed, UInt(packed.count))
      return (Array(bytes.prefix(Int(count))), status == Z_OK)
    }
    guard let size = start(upTo: 4).bytes.integer(at: 0, size: 4), size <= ColorProfile.maximumSize else { return nil }
    // Some programs pad the profile.
    let profile = start(upTo: size + 1024)
    return profile.isAll ? profile.bytes : nil
  }
}
