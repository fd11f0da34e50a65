import Testing
import VitrineAssets
import VitrineModel

/// Runs libwebp's own tools, in a folder of their own.
struct WebPTools {
  let scratch: Scratch

  init() throws { scratch = try Scratch() }

  func encode(_ image: Image, _ options: [String]) throws -> [UInt8] {
    try image.writePNG(to: scratch.path + "/in.png")
    _ = try output(of: ["cwebp", "-quiet"] + options + [scratch.path + "/in.png", "-o", scratch.path + "/out.webp"])
    return try scratch.read("out.webp")
  }

  func decode(_ file: [UInt8]) throws -> Image {
    _ = try output(of: ["dwebp", "-quiet", scratch.write("in.webp", file), "-o", scratch.path + "/out.png"])
    return try Image.load(scratch.path + "/out.png")
  }

  /// `kind` is `icc` or `exif`.
  func adding(_ kind: String, _ data: [UInt8], to file: [UInt8]) throws -> [UInt8] {
    let files = try [scratch.write("data", data), scratch.write("in.webp", file), "-o", scratch.path + "/out.webp"]
    _ = try output(of: ["webpmux", "-set", kind] + files)
    return try scratch.read("out.webp")
  }
}

@Suite struct WebPTests {
  let tools: WebPTools

  init() throws { tools = try WebPTools() }

  /// The picture is large enough to be fed to the decoder in several parts.
  @Test(arguments: [["-lossless", "-z", "0"], ["-q", "60", "-m", "0"]], [false, true])
  func pixelsAreThoseOfTheReferenceDecoder(options: [String], hasAlpha: Bool) throws {
    let original = Image.pattern(width: 701, height: 603, hasAlpha: hasAlpha)
    let file = try tools.encode(original, options)
    let image = try Image.decode(file, name: "test")
    #expect(try image.pixels.elementsEqual(tools.decode(file).pixels) && image.isOpaque != hasAlpha)
    if options[0] == "-lossless" { #expect(image.pixels.elementsEqual(original.pixels)) }
  }

  @Test(arguments: ["", "Exif\0\0"])
  func exifTurnsThePicture(prefix: String) throws {
    let original = Image.pattern(width: 5, height: 3)
    let file = try tools.adding("exif", prefix.utf8 + exif(orientation: 6), to: tools.encode(original, ["-lossless"]))
    let image = try Image.decode(file, name: "test")
    #expect((image.width, image.height) == (3, 5) && image[2, 4] == original[4, 0] && image[0, 0] == original[0, 2])
  }

  @Test(arguments: ["-lossless", "-sharp_yuv"])
  func truncationIsReported(option: String) throws {
    let good = try tools.encode(.pattern(width: 40, height: 30, hasAlpha: true), [option])
    for length in 12..<good.count {
      #expect(
        message { try Image.decode(Array(good[..<length]), name: "a") } == "a: Damaged WebP: the file ends too soon")
    }
  }
}
