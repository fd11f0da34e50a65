import CSystem
import VitrineModel
import VitrineSystem

extension Image {
  /// Reads the files that `framePaths(inFolder:matching:)` lists, which may have `memoryLimit` bytes together. Each is
  /// decoded when it shows, as those of a `FrameSequence` are.
  public static func loadFrames(inFolder folder: String, memoryLimit: Int = 256 << 20) throws(AssetError) -> [Image] {
    try FrameSequence(paths: framePaths(inFolder: folder), memoryLimit: memoryLimit).frames
  }

  /// The files of a folder that are named as pictures, in natural order, so that `frame2` precedes `frame10`.
  ///
  /// Hidden files are skipped, and so are those that do not match a `pattern` such as `throbber-*.png`. There is at
  /// least one.
  public static func framePaths(inFolder folder: String, matching pattern: String? = nil) throws(AssetError) -> [String]
  {
    let names = try AssetError.wrapping { () throws(FileError) in try Files.list(folder) }
      .filter { $0.first != "." && PictureFormat.isPictureName($0) && fnmatch(pattern ?? "*", $0, 0) == 0 }
    guard !names.isEmpty else {
      let which = pattern.map { " match \($0)" } ?? ""
      throw AssetError(path: folder, cause: "No \(PictureFormat.namesInWords) files in the folder" + which)
    }
    return names.map { (name: $0, key: naturalKey($0)) }
      .sorted { $0.key.lexicographicallyPrecedes($1.key) }
      .map { FilePath.join(folder, $0.name) }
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
