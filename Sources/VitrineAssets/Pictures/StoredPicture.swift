import VitrineModel

/// A decoded picture as its file has it, which may be on its side or mirrored.
struct StoredPicture {
  let image: Image
  /// EXIF data, from its byte order mark on. Empty if the file has none.
  let exif: [UInt8]

  /// The picture as it is meant to be seen.
  func upright(allowance: PixelAllowance) throws(AssetError) -> Image {
    guard let orientation, (2...8).contains(orientation) else { return image }
    let mirrorsColumns = [2, 3, 7, 8].contains(orientation)
    let mirrorsRows = [3, 4, 6, 7].contains(orientation)
    let swapsAxes = orientation >= 5
    // These are indices into the stored pixels: of the upright picture's first, and the steps across and down from it.
    let first = (mirrorsColumns ? image.width - 1 : 0) + (mirrorsRows ? (image.height - 1) * image.width : 0)
    let columnStep = mirrorsColumns ? -1 : 1
    let rowStep = mirrorsRows ? -image.width : image.width
    let across = swapsAxes ? rowStep : columnStep
    let down = swapsAxes ? columnStep : rowStep
    let newWidth = swapsAxes ? image.height : image.width
    let newHeight = swapsAxes ? image.width : image.height
    try allowance.check(width: newWidth, height: newHeight)
    return Image(width: newWidth, height: newHeight) { pixels in
      image.withUnsafePixels { stored in
        for y in 0..<newHeight {
          for x in 0..<newWidth { pixels[y * newWidth + x] = stored[first + y * down + x * across] }
        }
      }
    }
  }

  /// The EXIF value: 1 is upright.
  private var orientation: Int? {
    let isBigEndian = exif.has("MM", at: 0)
    func integer(at offset: Int, size: Int) -> Int? { exif.integer(at: offset, size: size, isBigEndian: isBigEndian) }
    guard let directory = integer(at: 4, size: 4), let count = integer(at: directory, size: 2) else { return nil }
    let orientationTag = 0x112
    let longType = 4
    for entry in stride(from: directory + 2, to: min(directory + 2 + 12 * count, exif.count), by: 12)
    where integer(at: entry, size: 2) == orientationTag {
      return integer(at: entry + 8, size: integer(at: entry + 2, size: 2) == longType ? 4 : 2)
    }
    return nil
  }
}
