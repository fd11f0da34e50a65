import VitrineModel
import VitrineSystem

/// Pictures that are kept as their files have them. The files are in memory, so they may go from the disk.
final class DeferredPictures: PictureSource {
  /// It may remember its place in an animation, so each thread needs its own.
  typealias Decoder = (_ frame: Int, Reduction) throws(AssetError) -> PixelBuffer

  let preview: Image
  let sizes: [PixelSize]
  let makeDecoder: () -> Decoder
  /// Whether a frame can be decoded without those before it, and so beside them.
  let areIndependent: Bool

  private let monitor = Monitor()
  private var wholeFrames: [Int: Image] = [:]
  private var hasLoggedFailure = false

  /// A preview takes at most 4 MiB, and is enough for a small screen.
  static func previewReduction(of size: PixelSize) -> Reduction { Reduction(of: size, toFit: 1 << 20) }

  private init(sizes: [PixelSize], preview: Image, areIndependent: Bool, makeDecoder: @escaping () -> Decoder) {
    self.sizes = sizes
    self.preview = preview
    self.areIndependent = areIndependent
    self.makeDecoder = makeDecoder
  }

  /// Each file is one frame.
  convenience init(files: [PictureFile], sizes: [PixelSize], preview: Image) {
    self.init(sizes: sizes, preview: preview, areIndependent: true) {
      { frame, reduction throws(AssetError) in try files[frame].decode { _ in reduction }.finish() }
    }
  }

  convenience init(film: Film) throws(AssetError) {
    let first = PictureBuilder(file: film.file, choose: Self.previewReduction)
    try FilmPlayer(film).show(0, to: first)
    let sizes = film.patches.map { _ in first.fullSize }
    self.init(sizes: sizes, preview: Image(try first.finish()), areIndependent: false) {
      let player = FilmPlayer(film)
      return { frame, reduction throws(AssetError) in
        let builder = PictureBuilder(file: film.file) { _ in reduction }
        try player.show(frame, to: builder)
        return try builder.finish()
      }
    }
  }

  /// New images that stand for the frames.
  var frames: [Image] { sizes.indices.map { Image(size: sizes[$0], frame: $0, of: self) } }

  func whole(frame: Int) -> Image {
    if let image = monitor.withLock({ wholeFrames[frame] }) { return image }
    let decoded =
      decode(frame, reducedBy: Reduction(), with: makeDecoder()).map { Image($0) }
      ?? Image(width: sizes[frame].width, height: sizes[frame].height) { $0.initialize(repeating: 0) }
    return monitor.withLock {
      let kept = wholeFrames[frame] ?? decoded
      wholeFrames[frame] = kept
      return kept
    }
  }

  func makeFeed(reducedBy reduction: Reduction) -> any PictureFeed {
    let previewWillDo = sizes.count == 1 && reduction.includes(Self.previewReduction(of: sizes[0]))
    return FrameFeed(of: self, reducedBy: reduction, firstFrame: previewWillDo ? preview : nil)
  }

  /// It is too late to refuse a frame that is damaged, or for which memory is lacking. So the first such is logged.
  func decode(_ frame: Int, reducedBy reduction: Reduction, with decoder: Decoder) -> PixelBuffer? {
    do { return try decoder(frame, reduction) } catch {
      let isFirst = monitor.withLock {
        defer { hasLoggedFailure = true }
        return !hasLoggedFailure
      }
      if isFirst { Log.write(error.description) }
      return nil
    }
  }
}
