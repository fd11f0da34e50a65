import CJPEG
import Foundation
import Testing
import VitrineAssets
import VitrineModel

/// A 48x32 JPEG of six flat blocks, three to a row, in grey, RGB or CMYK.
func jpeg(_ blocks: [[UInt8]], configure: (j_compress_ptr) -> Void = { _ in }) -> [UInt8] {
  var encoder = jpeg_compress_struct()
  var errors = jpeg_error_mgr()
  var file: JSAMPROW?
  var size: UInt = 0
  defer { free(file) }
  encode(blocks, with: &encoder, errors: &errors, to: &file, size: &size, configure: configure)
  return Array(UnsafeBufferPointer(start: file, count: Int(size)))
}

private func encode(
  _ blocks: [[UInt8]], with encoder: j_compress_ptr, errors: UnsafeMutablePointer<jpeg_error_mgr>,
  to file: UnsafeMutablePointer<JSAMPROW?>, size: UnsafeMutablePointer<UInt>, configure: (j_compress_ptr) -> Void
) {
  encoder.pointee.err = jpeg_std_error(errors)
  jpeg_CreateCompress(encoder, JPEG_LIB_VERSION, MemoryLayout<jpeg_compress_struct>.size)
  jpeg_mem_dest(encoder, file, size)
  encoder.pointee.image_width = 48
  encoder.pointee.image_height = 32
  encoder.pointee.input_components = Int32(blocks[0].count)
  encoder.pointee.in_color_space = [1: JCS_GRAYSCALE, 3: JCS_RGB, 4: JCS_CMYK][blocks[0].count]!
  jpeg_set_defaults(encoder)
  jpeg_set_quality(encoder, 98, 1)
  configure(encoder)
  jpeg_start_compress(encoder, 1)
  for y in 0..<32 {
    var samples = (0..<48).flatMap { blocks[y / 16 * 3 + $0 / 16] }
    samples.withUnsafeMutableBufferPointer {
      var row = $0.baseAddress
      jpeg_write_scanlines(encoder, &row, 1)
    }
  }
  jpeg_finish_compress(encoder)
  jpeg_destroy_compress(encoder)
}

/// EXIF data that holds only an orientation.
func exif(orientation: Int, isBigEndian: Bool = true) -> [UInt8] {
  let fields = [(42, 2), (8, 4), (1, 2), (0x112, 2), (3, 2), (1, 4), (orientation, 2), (0, 2), (0, 4)]
  return Array((isBigEndian ? "MM" : "II").utf8)
    + fields.flatMap { isBigEndian ? bigEndian($0, size: $1) : bigEndian($0, size: $1).reversed() }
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
    for (across, down): (Int32, Int32) in [(1, 1), (2, 1), (2, 2), (1, 2)] {
      for isProgressive in [false, true] {
        let file = jpeg(colors) {
          $0.pointee.comp_info[0].h_samp_factor = across
          $0.pointee.comp_info[0].v_samp_factor = down
          if isProgressive { jpeg_simple_progression($0) }
        }
        #expect(try difference(blockCenters(file), pixels) <= 3, "\(across)x\(down)")
      }
    }
  }

  @Test func grey() throws {
    let levels: [UInt32] = [0, 50, 100, 150, 200, 255]
    let file = jpeg(levels.map { [UInt8($0)] })
    #expect(try difference(blockCenters(file), levels.map { 0xFF00_0000 | $0 * 0x010101 }) <= 1)
  }

  @Test func cmyk() throws {
    let inverted = colors[..<5].map { $0 + [255] } + [[255, 255, 255, 128]]
    for space in [JCS_CMYK, JCS_YCCK] {
      #expect(try difference(blockCenters(jpeg(inverted) { jpeg_set_colorspace($0, space) }), pixels) <= 3)
    }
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
      let exif = "Exif\0\0".utf8 + exif(orientation: orientation, isBigEndian: isBigEndian)
      var file = jpeg(colors)
      file.insert(contentsOf: [0xFF, 0xE1] + bigEndian(exif.count + 2, size: 2) + exif, at: 2)
      #expect(try difference(blockCenters(file), order.map { pixels[$0] }) <= 3, "orientation \(orientation)")
      #expect(try Image.decode(file, name: "test").width == ((5...8).contains(orientation) ? 32 : 48))
    }
  }

  @Test func flawsThatLoseNoPixelsAreAccepted() throws {
    let good = jpeg(colors)
    let tables = try #require(good.firstRange(of: [0xFF, 0xDB])).lowerBound
    let scan = try #require(good.firstRange(of: [0xFF, 0xDA])).lowerBound
    let edits: [(String, Range<Int>, [UInt8])] = [
      ("padding between segments", tables..<tables, [0, 0]), ("JFIF 2", 11..<12, [2]),
      ("a scan that states no coefficients", scan + 11..<scan + 14, [0, 0, 0]),
      ("padding before the end", good.count - 2..<good.count - 2, Array(repeating: 0, count: 20)),
      ("data after the end", good.count..<good.count, Array("a motion photo".utf8)),
    ]
    for (flaw, range, bytes) in edits {
      var file = good
      file.replaceSubrange(range, with: bytes)
      #expect(try blockCenters(file) == blockCenters(good), "\(flaw)")
    }
  }

  @Test func scansAreLimited() {
    // First the averages, and then one coefficient of one component at a time.
    let script =
      [jpeg_scan_info(comps_in_scan: 3, component_index: (0, 1, 2, 0), Ss: 0, Se: 0, Ah: 0, Al: 0)]
      + (Int32(3)..<103).map {
        jpeg_scan_info(comps_in_scan: 1, component_index: ($0 % 3, 0, 0, 0), Ss: $0 / 3, Se: $0 / 3, Ah: 0, Al: 0)
      }
    for (count, outcome) in [(100, "no error"), (101, "a.jpg: The JPEG is over the limit of 100 scans")] {
      let file = script.withUnsafeBufferPointer { script in
        jpeg(colors) {
          $0.pointee.scan_info = script.baseAddress
          $0.pointee.num_scans = Int32(count)
        }
      }
      #expect(message { try Image.decode(file, name: "a.jpg") } == outcome)
    }
  }

  @Test(arguments: [false, true])
  func truncationIsReported(isProgressive: Bool) {
    let good = jpeg(colors) { if isProgressive { jpeg_simple_progression($0) } }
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
