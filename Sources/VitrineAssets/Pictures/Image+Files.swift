import VitrineModel
import VitrineSystem

/// The kinds of picture file that can be read.
public enum PictureFormat: Sendable {
  case png, jpeg

  /// The format that a file's first bytes announce, whatever the file is called.
  public init?(of bytes: [UInt8]) {
    if bytes.starts(with: [0x89, 0x50, 0x4E, 0x47]) {
      self = .png
    } else if bytes.starts(with: [0xFF, 0xD8, 0xFF]) {
      self = .jpeg
    } else {
      return nil
    }
  }
}

extension Image {
  /// The largest picture file, in bytes.
  public static var maximumFileSize: Int { 256 << 20 }

  /// Reads a PNG or JPEG file, and turns it upright by its EXIF orientation.
  public static func load(_ path: String) throws(AssetError) -> Image {
    try load(path, allowance: PixelAllowance(path: path))
  }

  /// Decodes the contents of a PNG or JPEG file. Errors call it `name`.
  public static func decode(_ bytes: [UInt8], name: String) throws(AssetError) -> Image {
    try decode(bytes, allowance: PixelAllowance(path: name))
  }

  /// Reads the `.png`, `.jpg` and `.jpeg` files of a folder in natural order, so that `frame2` precedes `frame10`.
  ///
  /// Hidden files are skipped. The frames may take `memoryLimit` bytes together, at four bytes a pixel.
  public static func loadFrames(inFolder folder: String, memoryLimit: Int = 256 << 20) throws(AssetError) -> [Image] {
    var frames: [Image] = []
    var bytesLeft = memoryLimit
    for path in try framePaths(inFolder: folder) {
      let frame = try load(path, allowance: PixelAllowance(path: path, sequence: (bytesLeft, memoryLimit)))
      bytesLeft -= 4 * frame.width * frame.height
      frames.append(frame)
    }
    return frames
  }

  /// The files that `loadFrames(inFolder:memoryLimit:)` reads, in order. There is at least one.
  public static func framePaths(inFolder folder: String) throws(AssetError) -> [String] {
    let names = try AssetError.wrapping { () throws(FileError) in try Files.list(folder) }
      .filter { $0.first != "." && ["png", "jpg", "jpeg"].contains($0.fileExtension) }
    guard !names.isEmpty else { throw AssetError(path: folder, cause: "No PNG or JPEG files in the folder") }
    return names.map { (name: $0, key: naturalKey($0)) }
      .sorted { $0.key.lexicographicallyPrecedes($1.key) }
      .map { FilePath.join(folder, $0.name) }
  }

  /// Writes the picture as a PNG file, which replaces any old one all at once.
  public func writePNG(to path: String) throws(AssetError) {
    try AssetError.wrapping { () throws(FileError) in try Files.write(pngData(), to: path) }
  }

  private static func load(_ path: String, allowance: PixelAllowance) throws(AssetError) -> Image {
    let bytes = try AssetError.wrapping { () throws(FileError) in try Files.read(path, limit: maximumFileSize) }
    return try decode(bytes, allowance: allowance)
  }

  private static func decode(_ bytes: [UInt8], allowance: PixelAllowance) throws(AssetError) -> Image {
    let stored =
      switch PictureFormat(of: bytes) {
      case .png: try StoredPicture(png: bytes, allowance: allowance)
      case .jpeg: try StoredPicture(jpeg: bytes, allowance: allowance)
      case nil: throw allowance.error(bytes.isEmpty ? "Empty file" : "Not a PNG or JPEG picture")
      }
    return try stored.upright(allowance: allowance)
  }

  /// Sorts without regard to case, and numbers by value: each has its count of significant digits put before it.
  private static func naturalKey(_ name: String) -> [Int] {
    let digits = UInt8(ascii: "0")...UInt8(ascii: "9")
    var key: [Int] = []
    var rest = Array(name.lowercased().utf8)[...]
    while let byte = rest.first {
      let number = rest.prefix { digits.contains($0) }
      let significant = number.drop { $0 == digits.lowerBound }
      key += number.isEmpty ? [Int(byte)] : [Int(digits.lowerBound), significant.count] + significant.map { Int($0) }
      rest = rest.dropFirst(max(number.count, 1))
    }
    return key
  }
}
