import Testing
import VitrineAssets
import VitrineModel

/// A small BMP file. Tests/Program/commands/test_bmp.py compares every kind with Pillow's decoder.
struct BMPFile {
  var width = 2
  var height = 2
  var depth = 24
  var compression = 0
  /// The masks or the palette.
  var table: [Int] = []
  var pixels: [UInt8] = [1, 2, 3, 4, 5, 6, 0, 0, 7, 8, 9, 10, 11, 12]

  /// Blue and red, of which the runs leave the top right pixel out.
  static var runs: BMPFile {
    BMPFile(depth: 8, compression: 1, table: [0xFF, 0xFF_0000], pixels: [9, 1, 0, 0, 1, 0, 0, 1])
  }

  var bytes: [UInt8] {
    let words = [0, 0, 54 + 4 * table.count, 40, width, height, depth << 16 | 1, compression, 0, 0, 0, 0, 0] + table
    return Array("BM".utf8) + words.flatMap { bigEndian($0).reversed() } + pixels
  }

  func decode() throws -> [UInt32] { try Image.decode(bytes, name: "a").pixels }
}

@Suite struct BMPTests {
  @Test func theLastRowNeedsNoPadding() throws {
    #expect(try BMPFile().decode() == [0xFF09_0807, 0xFF0C_0B0A, 0xFF03_0201, 0xFF06_0504])
  }

  @Test func runsAreClippedAndSkippedPixelsAreTransparent() throws {
    #expect(try BMPFile.runs.decode() == [0xFF00_00FF, 0, 0xFFFF_0000, 0xFFFF_0000])
  }

  @Test func alphaIsPremultipliedUnlessItIsAllZero() throws {
    var file = BMPFile(height: 1, depth: 32, compression: 6, table: [0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000])
    file.pixels = [255, 0, 100, 0, 255, 0, 100, 0]
    #expect(try file.decode() == [0xFF64_00FF, 0xFF64_00FF])
    file.pixels[7] = 51
    #expect(try file.decode() == [0, 0x3314_0033])
  }

  @Test func whatCannotBeReadIsNamed() {
    #expect(message(BMPFile(compression: 5).decode) == "a: A BMP with compression 5 and 24 bits a pixel cannot be read")
    #expect(message(BMPFile(width: 20_000).decode).hasPrefix("a: The picture is 20000x2, and the limit is"))
    #expect(message(BMPFile(height: Int(Int32.min)).decode).hasPrefix("a: The picture is 2x2147483648"))
    #expect(message(BMPFile(width: 0).decode).hasPrefix("a: The picture is 0x2"))
  }

  @Test(arguments: [BMPFile(), .runs]) func everyTruncationIsAnError(file: BMPFile) {
    for count in PictureFormat.signatureLength..<file.bytes.count {
      let start = Array(file.bytes.prefix(count))
      #expect(message { try Image.decode(start, name: "a") } == "a: Damaged BMP: the file ends too soon", "\(count)")
    }
  }

  @Test(arguments: [BMPFile(), .runs, BMPFile(depth: 16, compression: 3, table: [0xF800, 0x7E0, 0x1F])])
  func anyChangedByteGivesAPictureOrAnError(file: BMPFile) {
    var pictureCount = 0
    for index in file.bytes.indices {
      for byte: UInt8 in [0, 1, 2, 3, 4, 8, 12, 32, 127, 128, 255] {
        var bytes = file.bytes
        bytes[index] = byte
        if (try? Image.decode(bytes, name: "a")) != nil { pictureCount += 1 }
      }
    }
    #expect(pictureCount > 100 && pictureCount < 11 * file.bytes.count)
  }
}
