import Foundation
import Testing
import VitrineAssets
import VitrineModel

/// A PNG written from the specification, with no libpng and no compression.
struct PNGFile {
  var width = 11
  var height = 9
  var colorType = 0
  var depth = 8
  var isInterlaced = false
  var chunks: [(String, [UInt8])] = []
  /// Bytes of data after the last row.
  var surplus = 0

  func bytes(samples: (_ x: Int, _ y: Int) -> [Int]) -> [UInt8] {
    let adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2), (0, 1, 1, 2)]
    var rows: [UInt8] = []
    for (left, top, across, down) in isInterlaced ? adam7 : [(0, 0, 1, 1)] where left < width {
      for y in stride(from: top, to: min(height, 20), by: down) {
        rows += [0] + packed(stride(from: left, to: min(width, 20), by: across).flatMap { samples($0, y) })
      }
    }
    rows += Array(repeating: 0, count: surplus)
    var low = 1
    var high = 0
    for byte in rows {
      low = (low + Int(byte)) % 65521
      high = (high + low) % 65521
    }
    let length = Array(bigEndian(rows.count, size: 2).reversed())
    let zlib = [[0x78, 1, 1], length, length.map { ~$0 }, rows, bigEndian(high << 16 | low)].flatMap { $0 }
    let header = bigEndian(width) + bigEndian(height) + [UInt8(depth), UInt8(colorType), 0, 0, isInterlaced ? 1 : 0]
    let all = [("IHDR", header)] + chunks + [("IDAT", zlib), ("IEND", [])]
    return [0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10] + all.flatMap(chunk)
  }

  private func packed(_ samples: [Int]) -> [UInt8] {
    if depth >= 8 { return samples.flatMap { bigEndian($0, size: depth / 8) } }
    var bytes = [UInt8](repeating: 0, count: (samples.count * depth + 7) / 8)
    for (index, sample) in samples.enumerated() {
      let bit = index * depth
      bytes[bit / 8] |= UInt8(sample) << (8 - depth - bit % 8)
    }
    return bytes
  }

  private func chunk(_ type: String, _ data: [UInt8]) -> [UInt8] {
    var crc = UInt32.max
    for byte in type.utf8 + data {
      crc ^= UInt32(byte)
      for _ in 0..<8 { crc = crc & 1 == 1 ? crc >> 1 ^ 0xEDB8_8320 : crc >> 1 }
    }
    return bigEndian(data.count) + type.utf8 + data + bigEndian(Int(~crc))
  }
}

/// The premultiplied pixel for channels in 0...1.
private func pixel(rgb: [Double], alpha: Double) -> UInt32 {
  ([1] + rgb).reduce(0) { $0 << 8 | UInt32(($1 * alpha * 255).rounded()) }
}

@Suite struct PNGTests {
  @Test(arguments: [false, true], [false, true])
  func everyColorTypeAndDepth(isInterlaced: Bool, hasTransparencyChunk: Bool) throws {
    let kinds = [
      (0, 1, [1, 2, 4, 8, 16]), (2, 3, [8, 16]), (3, 1, [1, 2, 4, 8]), (4, 2, [8, 16]), (6, 4, [8, 16]),
    ]
    for (type, channels, depths) in kinds where type < 4 || !hasTransparencyChunk {
      for depth in depths {
        let levels = 1 << depth
        func samples(x: Int, y: Int) -> [Int] { (1...channels).map { (x * 7919 + y * 30011 + 5) * $0 % levels } }
        func palette(_ index: Int) -> [UInt8] { [37, 101, 201, 77].map { UInt8((index + 1) * $0 % 256) } }
        func expected(_ samples: [Int]) -> UInt32 {
          if type == 3 {
            let entry = palette(samples[0]).map { Double($0) / 255 }
            return pixel(rgb: Array(entry[..<3]), alpha: hasTransparencyChunk ? entry[3] : 1)
          }
          let values = samples.map { Double($0) / Double(levels - 1) }
          let alpha = type >= 4 ? values.last! : hasTransparencyChunk && samples == key ? 0 : 1
          return pixel(rgb: channels < 3 ? [values[0], values[0], values[0]] : Array(values[..<3]), alpha: alpha)
        }
        let key = (1...channels).map { 5 * $0 % levels }
        var file = PNGFile(colorType: type, depth: depth, isInterlaced: isInterlaced)
        if type == 3 { file.chunks.append(("PLTE", (0..<levels).flatMap { palette($0)[..<3] })) }
        if hasTransparencyChunk {
          file.chunks.append(
            ("tRNS", type == 3 ? (0..<levels).map { palette($0)[3] } : key.flatMap { bigEndian($0, size: 2) }))
        }
        let image = try Image.decode(file.bytes(samples: samples), name: "test")
        let wanted = (0..<99).map { expected(samples(x: $0 % 11, y: $0 / 11)) }
        let worst = difference(image.pixels, wanted)
        #expect(worst <= (depth == 16 ? 1 : 0), "colour type \(type), depth \(depth)")
      }
    }
  }

  /// A half in linear light is 0.5 ^ (1 / 2.2) = 186 of 255 on screen.
  @Test func gammaIsAppliedOnlyWhenStated() throws {
    for (depth, gamma, grey) in [(16, nil, 128), (16, 100_000, 186), (8, 100_000, 186), (8, 45455, 128)] {
      let file = PNGFile(depth: depth, chunks: gamma.map { [("gAMA", bigEndian($0))] } ?? [])
      let image = try Image.decode(file.bytes { _, _ in [128 * (depth == 16 ? 257 : 1)] }, name: "test")
      #expect(Int(image[3, 3] & 255) == grey)
    }
  }

  @Test func otherColorChunksDoNotDisturbGamma() throws {
    let linear = ("gAMA", bigEndian(100_000))
    let cases: [([(String, [UInt8])], UInt32)] = [
      ([linear, ("sRGB", [0])], 128), ([("sRGB", [0]), linear], 128), ([("iCCP", Array("a\0\0junk".utf8))], 128),
      ([("cHRM", Array(repeating: 0, count: 32)), linear], 186),
    ]
    for (chunks, grey) in cases {
      #expect(try Image.decode(PNGFile(chunks: chunks).bytes { _, _ in [128] }, name: "test")[3, 3] & 255 == grey)
    }
  }

  /// Orientation 6 puts the first row on the right, and the first column on top.
  @Test func exifTurnsThePicture() throws {
    let file = PNGFile(chunks: [("eXIf", exif(orientation: 6))]).bytes { [10 * $0 + $1] }
    let image = try Image.decode(file, name: "test")
    #expect((image.width, image.height) == (9, 11) && image[8, 2] & 255 == 20 && image[0, 0] & 255 == 8)
  }

  @Test func aDamagedChunkMattersOnlyIfPixelsDependOnIt() {
    for (type, outcome) in [("tRNS", "a.png: Damaged PNG: tRNS: CRC error"), ("tEXt", "no error")] {
      var file = PNGFile(chunks: [(type, [0, 7])]).bytes { _, _ in [7] }
      file[42] ^= 1
      #expect(message { try Image.decode(file, name: "a.png") } == outcome)
    }
  }

  @Test func everyPremultipliedValueSurvivesWritingAndReading() throws {
    let pixels = (0..<UInt32(65536)).map { index -> UInt32 in
      let alpha = index >> 8
      let value = min(index & 255, index >> 8)
      return alpha << 24 | value << 16 | (alpha - value) << 8 | value / 2
    }
    let scratch = try Scratch()
    try Image(width: 256, height: 256, pixels: pixels).writePNG(to: scratch.path + "/a.png")
    #expect(try Image.load(scratch.path + "/a.png").pixels.elementsEqual(pixels))
  }

  @Test func opaqueNoiseIsWrittenWithoutAlpha() throws {
    for (width, height) in [(1, 1), (1, 3000), (200, 200)] {
      let noise = (1...UInt32(width * height)).map { ($0 &* $0 &* 2_654_435_761) >> 8 | 0xFF00_0000 }
      let bytes = Image(width: width, height: height, pixels: noise).pngData()
      #expect(bytes[25] == 2)
      #expect(try Image.decode(bytes, name: "test").pixels.elementsEqual(noise))
    }
  }

  @Test func damageIsReported() {
    let good = PNGFile().bytes { [$0 + $1] }
    // The last 12 bytes are the end marker, and hold no pixels.
    for length in 4..<good.count - 12 {
      #expect(message { try Image.decode(Array(good[..<length]), name: "a.png") }.hasPrefix("a.png: Damaged PNG: "))
    }
    var flipped = good
    flipped[60] ^= 1
    #expect(message { try Image.decode(flipped, name: "a.png") }.hasPrefix("a.png: Damaged PNG: IDAT"))
  }

  @Test(arguments: [false, true])
  func onlyALittleSurplusDataIsUnpacked(isInterlaced: Bool) {
    let refusal = "a.png: Damaged PNG: far more data than the picture's size needs"
    for (surplus, outcome) in [(20_000, "no error"), (60_000, refusal)] {
      let file = PNGFile(isInterlaced: isInterlaced, surplus: surplus).bytes { _, _ in [0] }
      #expect(message { try Image.decode(file, name: "a.png") } == outcome)
    }
  }

  @Test func oversizedPicturesAreRefusedFromTheHeader() {
    for (width, height) in [(16385, 1), (9000, 9000)] {
      #expect(
        message { try Image.decode(PNGFile(width: width, height: height).bytes { _, _ in [0] }, name: "a.png") }
          == "a.png: The picture is \(width)x\(height), and the limit is 16384 pixels a side and 64 megapixels")
    }
  }
}
