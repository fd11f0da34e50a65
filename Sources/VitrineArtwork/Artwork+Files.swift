import CSystem
import VitrineAssets
import VitrineModel
import VitrineSystem

extension Artwork {
  /// Reads a picture file of any kind. Its contents decide its format, not its name. A folder of frames, or a
  /// pattern for them, is read as `FrameSequence(folder:memoryLimit:)` describes.
  ///
  /// - Parameters:
  ///   - path: A file, a folder or a pattern.
  ///   - fonts: Where the fonts of any text in it are looked for.
  public static func load(_ path: String, fonts: FontFinder = FontFinder()) throws(AssetError) -> Artwork {
    if FrameFolder.isNamed(by: path) { return Flipbook(try FrameSequence(folder: path)) }
    let bytes = try AssetError.wrapping { () throws(FileError) in try Files.read(path, limit: Image.maximumFileSize) }
    return try decode(bytes, source: ArtworkSource(name: path, folder: FilePath.folder(of: path), fonts: fonts))
  }

  /// Decodes the contents of a picture file, which then cannot refer to other pictures. Errors call it `name`.
  public static func decode(_ bytes: [UInt8], name: String, fonts: FontFinder = FontFinder()) throws(AssetError)
    -> Artwork
  {
    try decode(bytes, source: ArtworkSource(name: name, folder: nil, fonts: fonts))
  }

  /// Whether the file at `path` starts as artwork does, and so is no scene.
  package static func isArtwork(at path: String) -> Bool {
    if FrameFolder.isNamed(by: path) { return (try? Image.framePaths(inFolder: path)) != nil }
    guard Files.kind(at: path) == .regular, let file = try? FileDescriptor(path: path, flags: O_RDONLY | O_NONBLOCK),
      let start = try? file.read(upTo: ArtworkFormat.signatureLength)
    else { return false }
    return ArtworkFormat(of: start) != nil || PictureFormat(of: start) != nil
  }

  static func decode(_ bytes: [UInt8], source: ArtworkSource) throws(AssetError) -> Artwork {
    if let format = ArtworkFormat(of: bytes) { return try format.read(bytes, source) }
    if let sequence = try FrameSequence(decoding: bytes, name: source.name) { return Flipbook(sequence) }
    return Bitmap(try Image.decode(bytes, name: source.name))
  }
}

/// A kind of artwork that is more than one still bitmap.
struct ArtworkFormat {
  /// Whether a file that starts with these bytes is of this kind.
  let matches: ([UInt8]) -> Bool
  let read: ([UInt8], ArtworkSource) throws(AssetError) -> Artwork

  static var all: [ArtworkFormat] { [.gzip, SVGArtwork.format, Lottie.format, LottieArchive.format] }

  /// How many bytes `matches` is given at least, if the file has them.
  static var signatureLength: Int { 4096 }
}

extension ArtworkFormat {
  init?(of bytes: [UInt8]) {
    guard let match = Self.all.first(where: { $0.matches(bytes) }) else { return nil }
    self = match
  }
}
