import VitrineModel
import VitrineSystem

/// How large the picture in a file may be. Decoders ask as soon as they have read the header.
struct PixelAllowance {
  let path: String
  /// For a frame, the memory that its sequence has left and had in all, in bytes.
  var sequence: (left: Int, limit: Int)?

  func error(_ cause: String) -> AssetError { AssetError(path: path, cause: cause) }

  /// Loads the library that `purpose`, such as "A JPEG", needs.
  func library<Table>(_ names: UnsafePointer<CChar>, for purpose: String) throws(AssetError) -> Table {
    do { return try SharedLibrary.functions(names) } catch { throw self.error("\(purpose) needs \(error.description)") }
  }

  /// Throws unless an `Image` of this size may be made now.
  func check(width: Int, height: Int) throws(AssetError) {
    guard Image.allows(width: width, height: height) else {
      let limits = "\(Image.maximumSide) pixels a side and \(Image.maximumPixelCount >> 20) megapixels"
      throw error("The picture is \(width)x\(height), and the limit is \(limits)")
    }
    let size = 4 * width * height
    if let sequence, size > sequence.left {
      throw error("The frames up to this one need more than \(describeSize(sequence.limit)) of memory")
    }
    // Swift ends the program when an allocation fails, and a small device can lack the memory for one photograph.
    guard (try? MappedMemory(size: size)) != nil else { throw error("Not enough memory for \(width)x\(height) pixels") }
  }
}
