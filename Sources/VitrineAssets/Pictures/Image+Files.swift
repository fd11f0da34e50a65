import VitrineModel
import VitrineSystem

extension Image {
  /// The largest picture file, in bytes.
  public static var maximumFileSize: Int { 256 << 20 }

  /// A picture with more pixels than this, which is a little over 1920x1200, is decoded at the size at which it shows.
  private static var largestKeptWhole: Int { 2_400_000 }

  /// Reads a file in any `PictureFormat`, converts it to sRGB, and turns it upright by its EXIF orientation.
  ///
  /// Of an animation it gives one picture. `FrameSequence` gives them all.
  public static func load(_ path: String) throws(AssetError) -> Image { try decode(PictureFile(path: path)) }

  /// Decodes the contents of a picture file. Errors call it `name`.
  public static func decode(_ bytes: [UInt8], name: String) throws(AssetError) -> Image {
    try decode(PictureFile(bytes, name: name))
  }

  /// Does the same for a caller that is going to read every pixel, however large the picture is.
  package static func decodeWhole(_ bytes: [UInt8], name: String) throws(AssetError) -> Image {
    Image(try PictureFile(bytes, name: name).decode().finish())
  }

  package static func loadWhole(_ path: String) throws(AssetError) -> Image {
    Image(try PictureFile(path: path).decode().finish())
  }

  /// The upright size of the picture in a file, from its header alone.
  package static func measure(_ bytes: [UInt8], name: String) throws(AssetError) -> PixelSize {
    try PictureFile(bytes, name: name).measure()
  }

  /// Writes the picture as a PNG file, which replaces any old one all at once.
  public func writePNG(to path: String) throws(AssetError) {
    try AssetError.wrapping { () throws(FileError) in try Files.write(pngData(), to: path) }
  }

  static func decode(_ file: PictureFile) throws(AssetError) -> Image {
    let decoded = try file.decode { size in
      size.width * size.height <= largestKeptWhole ? Reduction() : DeferredPictures.previewReduction(of: size)
    }
    let picture = Image(try decoded.finish())
    guard decoded.reduction != Reduction() else { return picture }
    return DeferredPictures(files: [file], sizes: [decoded.fullSize], preview: picture).frames[0]
  }
}
