import CJPEG
import Testing
import VitrineAssets
import VitrineModel

/// A 48x32 JPEG of six flat blocks, three to a row.
func jpeg(_ blocks: [[UInt8]], format: TJPF = TJPF_RGB, subsampling: TJSAMP = TJSAMP_444, flags: Int32 = 0) -> [UInt8] {
  let samples = (0..<48 * 32).flatMap { (index: Int) in blocks[index / 768 * 3 + index % 48 / 16] }
  let encoder = tjInitCompress()
  var (file, size): (UnsafeMutablePointer<UInt8>?, UInt) = (nil, 0)
  defer {
    tjFree(file)
    tjDestroy(encoder)
  }
  tjCompress2(encoder, samples, 48, 0, 32, format.rawValue, &file, &size, Int32(subsampling.rawValue), 98, flags)
  return Array(UnsafeBufferPointer(start: file, count: Int(size)))
}

private let colors: [[UInt8]] = [
  [255, 0, 0], [0, 255, 0], [0, 0, 255], [200, 150, 0], [0, 90, 90], [128, 128, 128],
]
private let pixels = colors.map { $0.reduce(255) { $0 << 8 | UInt32($1) } }

private func blockCenters(_ bytes: [UInt8]) throws -> [UInt32] {
  let image = try Image.decode(bytes, name: "test")
  return stride(from: 8, to: image.height, by: 16).flatMap { y in
    stride(from: 8, to: image.width, by: 16).map { image[$0, y] }
  }
}

@Suite struct JPEGTests {
  @Test func baselineProgressiveAndSubsampled() throws {
    for subsampling in [TJSAMP_444, TJSAMP_422, TJSAMP_420, TJSAMP_440] {
      for flags in [0, TJFLAG_PROGRESSIVE] {
        #expect(try difference(blockCenters(jpeg(colors, subsampling: subsampling, flags: flags)), pixels) <= 3)
      }
    }
  }

  @Test func grey() throws {
    let levels: [UInt32] = [0, 50, 100, 150, 200, 255]
    let file = jpeg(levels.map { [UInt8($0)] }, format: TJPF_GRAY, subsampling: TJSAMP_GRAY)
    #expect(try difference(blockCenters(file), levels.map { 0xFF00_0000 | $0 * 0x010101 }) <= 1)
  }

  @Test func cmyk() throws {
    let inverted = colors[..<5].map { $0 + [255] } + [[255, 255, 255, 128]]
    #expect(try difference(blockCenters(jpeg(inverted, format: TJPF_CMYK)), pixels) <= 3)
  }

  /// EXIF names the sides that the stored first row and first column belong on: 6, for one, is right and top.
  @Test(arguments: [false, true])
  func orientations(isBigEndian: Bool) throws {
    let upright = [
      1: [0, 1, 2, 3, 4, 5], 2: [2, 1, 0, 5, 4, 3], 3: [5, 4, 3, 2, 1, 0], 4: [3, 4, 5, 0, 1, 2],
      5: [0, 3, 1, 4, 2, 5],
      6: [3, 0, 4, 1, 5, 2], 7: [5, 2, 4, 1, 3, 0], 8: [2, 5, 1, 4, 0, 3], 99: [0, 1, 2, 3, 4, 5],
    ]
    for (orientation, order) in upright {
      let fields = [(42, 2), (8, 4), (1, 2), (0x112, 2), (3, 2), (1, 4), (orientation, 2), (0, 2), (0, 4)]
      let tiff = fields.flatMap { isBigEndian ? bigEndian($0, size: $1) : bigEndian($0, size: $1).reversed() }
      let exif = Array("Exif\0\0\(isBigEndian ? "MM" : "II")".utf8) + tiff
      var file = jpeg(colors)
      file.insert(contentsOf: [0xFF, 0xE1] + bigEndian(exif.count + 2, size: 2) + exif, at: 2)
      #expect(try difference(blockCenters(file), order.map { pixels[$0] }) <= 3, "orientation \(orientation)")
      #expect(try Image.decode(file, name: "test").width == ((5...8).contains(orientation) ? 32 : 48))
    }
  }

  @Test(arguments: [0, TJFLAG_PROGRESSIVE])
  func truncationIsReported(flags: Int32) {
    let good = jpeg(colors, flags: flags)
    let unnoticed = (3..<good.count - 2).filter { length in
      !message { try Image.decode(Array(good[..<length]), name: "a.jpg") }.hasPrefix("a.jpg: Damaged")
    }
    #expect(unnoticed == [])
  }

  @Test func oversizedPicturesAreRefusedFromTheHeader() throws {
    var file = jpeg(colors)
    let frame = try #require(file.firstRange(of: [0xFF, 0xC0])).lowerBound
    file.replaceSubrange(frame + 5..<frame + 9, with: bigEndian(60000, size: 2) + bigEndian(50000, size: 2))
    #expect(message { try Image.decode(file, name: "a.jpg") }.hasPrefix("a.jpg: The picture is 50000x60000"))
  }
}
