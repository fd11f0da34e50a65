import Foundation
import Testing
import VitrineAssets
import VitrineModel

@Suite struct PictureFileTests {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  @Test func theContentsDecideTheFormat() throws {
    let photo = jpeg(Array(repeating: [1, 2, 3], count: 6))
    #expect(try Image.load(scratch.write("photo.png", photo)).width == 48)
    #expect(try Image.load(scratch.write("logo.jpg", PNGFile().bytes { _, _ in [0] })).width == 11)
  }

  @Test func theFirstFewBytesAreEnoughToTellEachFormat() throws {
    let webP = try WebPTools().encode(.pattern(width: 1, height: 1), [])
    let files = [
      PNGFile().bytes { _, _ in [0] }, jpeg(Array(repeating: [1, 2, 3], count: 6)), webP, Array("GIF87a".utf8),
      BMPFile().bytes,
    ]
    #expect(files.map { PictureFormat(of: Array($0.prefix(PictureFormat.signatureLength))) } == PictureFormat.allCases)
    #expect(files.allSatisfy { PictureFormat(of: Array($0.prefix(2))) == nil })
  }

  @Test func unreadableFilesAreNamed() throws {
    try scratch.write("empty", [])
    try scratch.write("text", Array("Hello".utf8))
    try #require(mkfifo(scratch.path + "/pipe", 0o600) == 0)
    try #require(try truncate(scratch.write("huge", []), 300 << 20) == 0)
    let causes = [
      "empty": "Empty file", "text": "Not a PNG, JPEG, WebP, GIF or BMP picture", "pipe": "Not a regular file",
      "missing": "No such file or directory", "huge": "Larger than the limit of 256 MiB", ".": "Is a directory",
    ]
    for (name, cause) in causes {
      #expect(message { try Image.load("\(scratch.path)/\(name)") } == "\(scratch.path)/\(name): \(cause)")
    }
  }

  @Test func framesComeInNaturalOrder() throws {
    let names = ["f1.png", "F2.PNG", "f03.png", "f10.png", "f10b.jpg", "f99999999999999999999999.png", "g0.jpeg"]
    for (index, name) in names.enumerated() { try scratch.write(name, PNGFile(width: index + 1).bytes { _, _ in [0] }) }
    for name in ["._f1.png", "Thumbs.db"] { try scratch.write(name, [1]) }
    #expect(try Image.loadFrames(inFolder: scratch.path).map(\.width) == Array(1...names.count))
  }

  @Test func framesShareAMemoryLimit() throws {
    #expect(
      message { try Image.loadFrames(inFolder: scratch.path) }.hasSuffix(
        "No PNG, JPEG, WebP, GIF or BMP files in the folder"))
    for name in ["1.png", "2.png"] { try scratch.write(name, PNGFile().bytes { _, _ in [0] }) }
    let size = 2 * PNGFile().bytes { _, _ in [0] }.count
    #expect(try Image.loadFrames(inFolder: scratch.path, memoryLimit: size).count == 2)
    #expect(
      message { try Image.loadFrames(inFolder: scratch.path, memoryLimit: size - 1) }
        == "\(scratch.path)/2.png: The frames up to this one need more than \(size - 1) bytes of memory")
  }
}
