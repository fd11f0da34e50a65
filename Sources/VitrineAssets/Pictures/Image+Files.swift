import VitrineModel
import VitrineSystem

extension Image {
  /// The largest picture file, in bytes.
  public static var maximumFileSize: Int { 256 << 20 }

  /// Reads a file in any `PictureFormat`, and turns it upright by its EXIF orientation.
  public static func load(_ path: String) throws(AssetError) -> Image {
    try load(path, allowance: PixelAllowance(path: path))
  }

  /// Decodes the contents of a picture file. Errors call it `name`.
  public static func decode(_ bytes: [UInt8], name: String) throws(AssetError) -> Image {
    try decode(bytes, allowance: PixelAllowance(path: name))
  }

  /// Reads the files of a folder that are named as pictures, in natural order, so that `frame2` precedes `frame10`.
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
      .filter { $0.first != "." && PictureFormat.isPictureName($0) }
    guard !names.isEmpty else {
      throw AssetError(path: folder, cause: "No \(PictureFormat.namesInWords) files in the folder")
    }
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
    guard let format = PictureFormat(of: bytes) else {
      throw allowance.error(bytes.isEmpty ? "Empty file" : "Not a \(PictureFormat.namesInWords) picture")
    }
    return try format.decoder.decode(bytes, allowance).upright(allowance: allowance)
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
