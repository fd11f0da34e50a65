import VitrineModel

/// How a file stores its picture, which may be on its side or mirrored.
struct Orientation {
  /// EXIF's number: 1 is upright.
  private var value = 1

  /// Reads EXIF data from its byte order mark on.
  init(exif: [UInt8]) {
    let isBigEndian = exif.has("MM", at: 0)
    func integer(at offset: Int, size: Int) -> Int? { exif.integer(at: offset, size: size, isBigEndian: isBigEndian) }
    guard let directory = integer(at: 4, size: 4), let count = integer(at: directory, size: 2) else { return }
    let orientationTag = 0x112
    let longType = 4
    let entries = stride(from: directory + 2, to: min(directory + 2 + 12 * count, exif.count), by: 12)
    guard let entry = entries.first(where: { integer(at: $0, size: 2) == orientationTag }),
      let stated = integer(at: entry + 8, size: integer(at: entry + 2, size: 2) == longType ? 4 : 2),
      (2...8).contains(stated)
    else { return }
    value = stated
  }

  var isUpright: Bool { value == 1 }
  private var swapsAxes: Bool { value >= 5 }

  /// The upright size for a stored one, or the other way round.
  func turning(_ size: PixelSize) -> PixelSize { swapsAxes ? PixelSize(width: size.height, height: size.width) : size }

  /// The picture as it is meant to be seen.
  func turning(_ stored: PixelBuffer) -> PixelBuffer {
    let mirrorsColumns = [2, 3, 7, 8].contains(value)
    let mirrorsRows = [3, 4, 6, 7].contains(value)
    let width = stored.size.width
    // These are indices into the stored pixels: of the upright picture's first, and the steps across and down from it.
    let first = (mirrorsColumns ? width - 1 : 0) + (mirrorsRows ? (stored.size.height - 1) * width : 0)
    let columnStep = mirrorsColumns ? -1 : 1
    let rowStep = mirrorsRows ? -width : width
    let across = swapsAxes ? rowStep : columnStep
    let down = swapsAxes ? columnStep : rowStep
    let upright = PixelBuffer(turning(stored.size))
    for y in 0..<upright.size.height {
      let row = upright.row(y)
      for x in 0..<upright.size.width { row[x] = stored.pixels[first + y * down + x * across] }
    }
    return upright
  }
}
