import CJPEG
import VitrineModel

extension Image {
  static func decodeJPEG(_ bytes: [UInt8], allowance: PixelAllowance) throws(AssetError) -> Image {
    guard let header = JPEGHeader(bytes) else {
      throw AssetError(path: allowance.path, cause: "Damaged JPEG: the header is cut short or states no size")
    }
    try allowance.check(width: header.width, height: header.height)
    guard let decoder = tjInitDecompress() else { throw AssetError(path: allowance.path, cause: "Out of memory") }
    defer { tjDestroy(decoder) }

    let stored = try Image(width: header.width, height: header.height) { pixels throws(AssetError) in
      // libjpeg only warns of missing or corrupt data, and paints it grey.
      let flags = TJFLAG_STOPONWARNING | TJFLAG_LIMITSCANS | TJFLAG_ACCURATEDCT
      let status = pixels.withMemoryRebound(to: UInt8.self) {
        tjDecompress2(
          decoder, bytes, UInt(bytes.count), $0.baseAddress, Int32(header.width), 0, Int32(header.height),
          (header.isCMYK ? TJPF_CMYK : TJPF_BGRA).rawValue, flags)
      }
      guard status == 0 else {
        let cause = String(cString: tjGetErrorStr2(decoder))
        throw AssetError(path: allowance.path, cause: "Damaged or unsupported JPEG: \(cause)")
      }
      guard header.isCMYK else { return }
      // Inks are stored inverted, as Photoshop writes them, so each byte is the light that its ink lets through.
      for index in pixels.indices {
        pixels[index] = scalingColor(
          of: pixels[index].byteSwapped >> 8 | 0xFF00_0000, by: pixels[index] >> 24, over: 255)
      }
    }
    return stored.upright(fromOrientation: header.orientation)
  }

  private func upright(fromOrientation orientation: Int) -> Image {
    guard (2...8).contains(orientation) else { return self }
    let (mirrorsColumns, mirrorsRows) = ([2, 3, 7, 8].contains(orientation), [3, 4, 6, 7].contains(orientation))
    let first = (mirrorsColumns ? width - 1 : 0) + (mirrorsRows ? (height - 1) * width : 0)
    let (columnStep, rowStep) = (mirrorsColumns ? -1 : 1, mirrorsRows ? -width : width)
    let (newWidth, newHeight, across, down) =
      orientation < 5 ? (width, height, columnStep, rowStep) : (height, width, rowStep, columnStep)
    return Image(width: newWidth, height: newHeight) { pixels in
      withUnsafePixels { stored in
        for y in 0..<newHeight {
          for x in 0..<newWidth { pixels[y * newWidth + x] = stored[first + y * down + x * across] }
        }
      }
    }
  }
}

/// What the segments before a JPEG's first scan say. TurboJPEG's own header call skips EXIF, and refuses unusual
/// subsampling that its decoder handles.
private struct JPEGHeader {
  var width = 0
  var height = 0
  var isCMYK = false
  /// The EXIF value: 1 is upright.
  var orientation = 1

  init?(_ bytes: [UInt8]) {
    var offset = 2
    while true {
      guard let marker = bytes.integer(at: offset, size: 2), let length = bytes.integer(at: offset + 2, size: 2),
        marker >= 0xFF00
      else { return nil }
      if marker == 0xFFFF {
        offset += 1  // Padding.
        continue
      }
      let (body, end) = (offset + 4, offset + 2 + length)
      guard length >= 2, end <= bytes.count else { return nil }
      switch marker {
      case 0xFFC0...0xFFC3, 0xFFC5...0xFFC7, 0xFFC9...0xFFCB, 0xFFCD...0xFFCF:  // Start of frame.
        height = bytes.integer(at: body + 1, size: 2) ?? 0
        width = bytes.integer(at: body + 3, size: 2) ?? 0
        isCMYK = bytes.integer(at: body + 5, size: 1) == 4
      case 0xFFE1 where length > 8 && bytes.has("Exif\0", at: body):
        orientation = JPEGHeader.orientation(inTIFF: Array(bytes[body + 6..<end])) ?? orientation
      case 0xFFDA:  // Start of scan.
        guard width > 0, height > 0 else { return nil }
        return
      default:
        break
      }
      offset = end
    }
  }

  private static func orientation(inTIFF tiff: [UInt8]) -> Int? {
    let isBigEndian = tiff.has("MM", at: 0)
    func integer(at offset: Int, size: Int) -> Int? { tiff.integer(at: offset, size: size, isBigEndian: isBigEndian) }
    guard let directory = integer(at: 4, size: 4), let count = integer(at: directory, size: 2) else { return nil }
    let (orientationTag, longType) = (0x112, 4)
    for entry in stride(from: directory + 2, to: min(directory + 2 + 12 * count, tiff.count), by: 12)
    where integer(at: entry, size: 2) == orientationTag {
      return integer(at: entry + 8, size: integer(at: entry + 2, size: 2) == longType ? 4 : 2)
    }
    return nil
  }
}
