import VitrineModel

/// Takes a decoder's rows, and makes of them an upright picture of the size that is wanted.
final class PictureBuilder {
  /// The upright size before any reduction. It is known once the decoder has called `begin`.
  private(set) var fullSize = PixelSize(width: 0, height: 0)
  private(set) var reduction = Reduction()

  private let file: PictureFile
  /// This is nil if only the size is wanted.
  private let choose: ((PixelSize) -> Reduction)?
  private var orientation = Orientation(exif: [])
  private var shrinker: Shrinker?
  /// The whole picture, or one row of it on the way to the shrinker.
  private var rows: PixelBuffer!
  private var rowCount = 0

  init(file: PictureFile, choose: ((PixelSize) -> Reduction)?) {
    self.file = file
    self.choose = choose
  }

  /// Takes the size as the file stores it, and EXIF data from its byte order mark on. Returns whether rows are wanted.
  func begin(_ size: PixelSize, exif: [UInt8] = []) throws(AssetError) -> Bool {
    try file.checkLimits(of: size)
    orientation = Orientation(exif: exif)
    fullSize = orientation.turning(size)
    guard let choose else { return false }
    reduction = choose(fullSize)
    let newSize = orientation.turning(reduction.applied(to: fullSize))
    try file.checkRoom(for: newSize)
    shrinker = newSize == size ? nil : Shrinker(from: size, to: newSize)
    rows = PixelBuffer(newSize == size ? size : PixelSize(width: size.width, height: 1))
    return true
  }

  /// Has `fill` write the next row from the top, as premultiplied sRGB.
  func addRow(_ fill: (PixelRow) throws(AssetError) -> Void) throws(AssetError) {
    let start = rows.row(shrinker == nil ? rowCount : 0)
    try fill(PixelRow(start: start, count: rows.size.width))
    shrinker?.add(start)
    rowCount += 1
  }

  /// Adds every row of a picture that is already premultiplied sRGB.
  func addRows(of picture: PixelBuffer) throws(AssetError) {
    for y in 0..<picture.size.height {
      if let shrinker { shrinker.add(picture.row(y)) } else { try addRow { $0.copy(from: picture.row(y)) } }
    }
  }

  /// The picture, once every row has been added.
  func finish() throws(AssetError) -> PixelBuffer {
    let stored: PixelBuffer = shrinker?.result ?? rows
    guard !orientation.isUpright else { return stored }
    try file.checkRoom(for: stored.size)
    return orientation.turning(stored)
  }
}
