import VitrineModel
import VitrineSystem

/// The frames of a GIF, an APNG, an animated WebP or a folder of pictures.
///
/// The files stay in memory as they are, and each frame is decoded shortly before it shows, at the size at which it
/// does. Loading reads the headers and the first frame.
public struct FrameSequence {
  /// The pictures in order, of which there is at least one.
  public let frames: [Image]
  /// How long each is shown, in seconds.
  public let durations: [Double]

  /// The files of a folder's frames.
  public private(set) var paths: [String] = []
  /// The name of each subfolder, and the indices of its frames.
  public private(set) var parts: [(name: String, frames: Range<Int>)] = []
  /// Words for the user, where a folder's frames may not be those that were meant.
  public private(set) var remarks: [String] = []

  private let source: DeferredPictures

  /// The most frames in a sequence.
  public static var maximumFrameCount: Int { Film.maximumFrameCount }

  /// Reads the contents of a picture file, which errors call `name`. Nil if it has only one frame.
  public init?(decoding bytes: [UInt8], name: String) throws(AssetError) {
    let file = try PictureFile(bytes, name: name)
    guard let film = try file.format.decoder.film(file), film.patches.count > 1 else { return nil }
    source = try DeferredPictures(film: film)
    frames = source.frames
    durations = film.patches.map { $0.duration }
  }

  /// Reads one frame from each picture in a folder, for 30 frames a second. The files may have `memoryLimit` bytes
  /// together.
  ///
  /// They come in natural order, so that `frame2` precedes `frame10`. Hidden files are skipped, and so is a picture with
  /// no number among numbered ones. A folder that holds only subfolders of frames gives those as `parts`. In place of a
  /// folder, a pattern such as `theme/throbber-*.png` picks the files.
  public init(folder path: String, memoryLimit: Int = 256 << 20) throws(AssetError) {
    let folder = try FrameFolder(path)
    paths = folder.paths
    parts = folder.parts
    remarks = folder.remarks
    guard paths.count <= Self.maximumFrameCount else {
      let cause = "The animation is over the limit of \(Self.maximumFrameCount) frames"
      throw AssetError(path: path, cause: cause)
    }
    var files: [PictureFile] = []
    var sizes: [PixelSize] = []
    var byteCount = 0
    for path in paths {
      let file = try PictureFile(path: path)
      byteCount += file.bytes.count
      guard byteCount <= memoryLimit else {
        throw file.error("The frames up to this one need more than \(describeSize(memoryLimit)) of memory")
      }
      sizes.append(try file.measure())
      files.append(file)
    }
    let preview = Image(try files[0].decode(reducedBy: DeferredPictures.previewReduction).finish())
    source = DeferredPictures(files: files, sizes: sizes, preview: preview)
    frames = source.frames
    durations = paths.map { _ in 1.0 / 30 }
  }

  /// Decodes every frame, to find damage that would otherwise show only as it plays.
  public func verify() throws(AssetError) {
    let decode = source.makeDecoder()
    for frame in frames.indices { _ = try decode(frame, Reduction()) }
  }
}
