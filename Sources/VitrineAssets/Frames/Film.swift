import VitrineModel

/// An animation within one file. GIF, APNG and WebP all store each frame as a patch to a canvas that starts clear.
struct Film {
  /// What becomes of a patch's rectangle before the next is drawn.
  enum Disposal {
    case keep, clear
    /// It goes back to what it was before the patch.
    case restore
  }

  struct Patch {
    var rect: PixelRect
    /// In seconds, as the file states it.
    var delay: Double
    /// Whether it is drawn over the canvas, and not in place of it.
    var blends: Bool
    var disposal: Disposal
    /// Where its pixels are in the file.
    var data: [Range<Int>]

    /// Browsers show a delay of 10 ms or less as 100 ms, and files count on that.
    var duration: Double { delay <= 0.010 ? 0.1 : delay }
  }

  let file: PictureFile
  let size: PixelSize
  /// There is at least one.
  let patches: [Patch]
  let exif: [UInt8]
  /// Gives premultiplied sRGB pixels.
  let decode: (Patch) throws(AssetError) -> PixelBuffer

  /// The most frames in an animation.
  static var maximumFrameCount: Int { 10_000 }
  /// A patch of any size may take only a few bytes, and showing the last frame can take decoding them all.
  private static var maximumPixelCount: Int64 { 4 << 30 }

  init(
    file: PictureFile, size: PixelSize, patches: [Patch], exif: [UInt8] = [],
    decode: @escaping (Patch) throws(AssetError) -> PixelBuffer
  ) throws(AssetError) {
    try file.checkLimits(of: size)
    guard !patches.isEmpty else { throw file.damage("it has no frames") }
    guard patches.count <= Self.maximumFrameCount else {
      throw file.error("The animation is over the limit of \(Self.maximumFrameCount) frames")
    }
    for patch in patches { try file.checkLimits(of: patch.rect.size) }
    guard patches.reduce(Int64(0), { $0 + Int64($1.rect.size.pixelCount) }) <= Self.maximumPixelCount else {
      throw file.error("The frames are over the limit of \(Self.maximumPixelCount >> 30) gigapixels in all")
    }
    self.file = file
    self.size = size
    self.patches = patches
    self.exif = exif
    self.decode = decode
  }
}

/// Draws a film's patches in turn, and remembers how far it has come.
final class FilmPlayer {
  private let film: Film
  private var canvas: PixelBuffer?
  /// The frame that the canvas shows.
  private var shown: Int?
  /// What lay under that frame's patch, if it is to be restored.
  private var covered: PixelBuffer?

  init(_ film: Film) { self.film = film }

  private var bounds: PixelRect { PixelRect(width: film.size.width, height: film.size.height) }

  func show(_ frame: Int, to builder: PictureBuilder) throws(AssetError) {
    guard try builder.begin(film.size, exif: film.exif) else { return }
    if canvas == nil { try film.file.checkRoom(for: film.size) }
    let canvas = canvas ?? PixelBuffer(film.size)
    self.canvas = canvas
    var next = frame
    while next - 1 != shown && !startsAfresh(next) { next -= 1 }
    if next - 1 != shown {
      canvas.pixels.initialize(repeating: 0)
      shown = nil
    }
    for index in next...frame {
      // The patch is decoded first, so that a failure leaves the canvas as `shown` says.
      let pixels = try film.decode(film.patches[index])
      if let shown { dispose(of: film.patches[shown], on: canvas) }
      draw(pixels, as: film.patches[index], on: canvas)
      shown = index
    }
    try builder.addRows(of: canvas)
  }

  /// Whether nothing of the earlier frames shows in this one, or after it.
  private func startsAfresh(_ frame: Int) -> Bool {
    guard frame > 0 else { return true }
    let patch = film.patches[frame]
    let previous = film.patches[frame - 1]
    return (patch.rect == bounds && !patch.blends && patch.disposal != .restore)
      || (previous.rect == bounds && previous.disposal == .clear)
  }

  private func dispose(of patch: Film.Patch, on canvas: PixelBuffer) {
    guard patch.disposal != .keep else { return }
    forEachRow(of: patch, on: canvas) { y, row in
      if let covered { row.copy(from: covered.row(y)) } else { row.update(repeating: 0) }
    }
  }

  private func draw(_ pixels: PixelBuffer, as patch: Film.Patch, on canvas: PixelBuffer) {
    covered = patch.disposal == .restore ? PixelBuffer(patch.rect.size) : nil
    forEachRow(of: patch, on: canvas) { y, row in
      if let covered { PixelRow(start: covered.row(y), count: row.count).copy(from: row.baseAddress!) }
      let source = pixels.row(y)
      guard patch.blends else { return row.copy(from: source) }
      for x in 0..<row.count { row[x] = source[x] &+ scalingChannels(of: row[x], by: ~source[x] >> 24) }
    }
  }

  /// Visits the canvas under a patch, which may reach past its right and bottom edges. Rows count from the patch's top.
  private func forEachRow(of patch: Film.Patch, on canvas: PixelBuffer, _ body: (Int, PixelRow) -> Void) {
    let visible = patch.rect.intersection(bounds)
    for y in 0..<visible.height {
      body(y, PixelRow(start: canvas.row(visible.minY + y) + visible.minX, count: visible.width))
    }
  }
}
