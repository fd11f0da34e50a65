// This is the one table of picture formats. Sniffing, decoding, the choice of files in a folder of frames, and every
// message that names the formats all follow from it.

/// The kinds of picture file that can be read.
public enum PictureFormat: CaseIterable, Sendable {
  case png, jpeg, bmp

  /// All that the rest of the program knows about one format.
  struct Decoder {
    /// What messages call it.
    let name: String
    /// The bytes that its files start with. Nil stands for any byte.
    let signature: [UInt8?]
    /// In lower case, without the dot.
    let fileExtensions: [String]
    let decode: ([UInt8], PixelAllowance) throws(AssetError) -> StoredPicture
  }

  var decoder: Decoder {
    switch self {
    case .png:
      Decoder(
        name: "PNG", signature: [0x89, 0x50, 0x4E, 0x47], fileExtensions: ["png"], decode: StoredPicture.decodePNG)
    case .jpeg:
      Decoder(
        name: "JPEG", signature: [0xFF, 0xD8, 0xFF], fileExtensions: ["jpg", "jpeg"], decode: StoredPicture.decodeJPEG)
    case .bmp:
      // Text may start with "BM" too, so the high bytes of the info header's size are part of the signature.
      Decoder(
        name: "BMP", signature: [0x42, 0x4D] + Array(repeating: nil, count: 13) + [0, 0, 0], fileExtensions: ["bmp"],
        decode: StoredPicture.decodeBMP)
    }
  }

  /// The format that a file's first bytes announce, whatever the file is called.
  public init?(of bytes: [UInt8]) {
    let match = Self.allCases.first { format in
      let signature = format.decoder.signature
      return bytes.count >= signature.count && zip(signature, bytes).allSatisfy { $0 == nil || $0 == $1 }
    }
    guard let match else { return nil }
    self = match
  }

  /// How many bytes `init(of:)` needs.
  package static var signatureLength: Int { allCases.reduce(0) { max($0, $1.decoder.signature.count) } }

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
