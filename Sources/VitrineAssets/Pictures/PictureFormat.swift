// This is the one table of picture formats. Sniffing, decoding, the choice of files in a folder of frames, and every
// message that names the formats all follow from it.

/// The kinds of picture file that can be read.
public enum PictureFormat: CaseIterable, Sendable {
  case png, jpeg, webP, gif, bmp

  /// All that the rest of the program knows about one format.
  struct Decoder {
    /// What messages call it.
    let name: String
    let signature: Signature
    /// In lower case, without the dot.
    let fileExtensions: [String]
    /// Decodes the picture, or the first of an animation.
    let decode: (PictureFile, PictureBuilder) throws(AssetError) -> Void
    /// Lists the frames. It returns nil for a still picture.
    var film: (PictureFile) throws(AssetError) -> Film? = { _ in nil }
  }

  var decoder: Decoder {
    switch self {
    case .png:
      Decoder(
        name: "PNG", signature: Signature("\u{89}PNG"), fileExtensions: ["png", "apng"], decode: decodePNG,
        film: Film.png)
    case .jpeg:
      Decoder(
        name: "JPEG", signature: Signature("\u{FF}\u{D8}\u{FF}"), fileExtensions: ["jpg", "jpeg"], decode: decodeJPEG)
    case .webP:
      Decoder(
        name: "WebP", signature: Signature("RIFF????WEBP"), fileExtensions: ["webp"], decode: decodeWebP,
        film: Film.webP)
    case .gif:
      Decoder(name: "GIF", signature: Signature("GIF8?a"), fileExtensions: ["gif"], decode: decodeGIF, film: Film.gif)
    case .bmp:
      // Text may start with "BM" too, so the high bytes of the info header's size are part of the signature.
      Decoder(name: "BMP", signature: Signature("BM?????????????\0\0\0"), fileExtensions: ["bmp"], decode: decodeBMP)
    }
  }

  /// The format that a file's first bytes announce, whatever the file is called.
  public init?(of bytes: [UInt8]) {
    guard let match = Self.allCases.first(where: { $0.decoder.signature.matches(bytes) }) else { return nil }
    self = match
  }

  /// How many bytes `init(of:)` needs.
  package static var signatureLength: Int { allCases.reduce(0) { max($0, $1.decoder.signature.length) } }

  /// The formats' names for a message, as in "PNG, JPEG or BMP".
  package static var namesInWords: String {
    let names = allCases.map { $0.decoder.name }
    return names.dropLast().joined(separator: ", ") + " or " + names[names.count - 1]
  }

  /// Whether a file's name ends as those of any format do.
  static func isPictureName(_ name: String) -> Bool {
    allCases.contains { $0.decoder.fileExtensions.contains(name.fileExtension) }
  }
}
