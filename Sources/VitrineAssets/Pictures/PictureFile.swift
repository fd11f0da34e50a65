import VitrineModel
import VitrineSystem

/// The contents of a picture file, and what errors call it.
struct PictureFile {
  let name: String
  let bytes: [UInt8]
  let format: PictureFormat

  /// Throws unless the bytes are in a format that can be read.
  init(_ bytes: [UInt8], name: String) throws(AssetError) {
    guard let format = PictureFormat(of: bytes) else {
      let cause = FileKind(of: bytes)?.refusal(expecting: "a picture") ?? "Not a \(PictureFormat.namesInWords) picture"
      throw AssetError(path: name, cause: bytes.isEmpty ? "Empty file" : cause)
    }
    self.init(bytes, name: name, format: format)
  }

  init(_ bytes: [UInt8], name: String, format: PictureFormat) {
    self.name = name
    self.bytes = bytes
    self.format = format
  }

  init(path: String) throws(AssetError) {
    let bytes = try AssetError.wrapping { () throws(FileError) in try Files.read(path, limit: Image.maximumFileSize) }
    try self.init(bytes, name: path)
  }

  /// The picture, or the first of an animation. `choose` is given its upright size.
  func decode(reducedBy choose: @escaping (PixelSize) -> Reduction = { _ in Reduction() }) throws(AssetError)
    -> PictureBuilder
  {
    let builder = PictureBuilder(file: self, choose: choose)
    try format.decoder.decode(self, builder)
    return builder
  }

  /// The upright size, from the header alone.
  func measure() throws(AssetError) -> PixelSize {
    let builder = PictureBuilder(file: self, choose: nil)
    try format.decoder.decode(self, builder)
    return builder.fullSize
  }

  // MARK: For decoders

  func error(_ cause: String) -> AssetError { AssetError(path: name, cause: cause) }

  func damage(_ cause: String) -> AssetError { error("Damaged \(format.decoder.name): \(cause)") }

  var endsTooSoon: AssetError { damage("the file ends too soon") }

  /// Loads the library that `purpose`, such as "A JPEG", needs.
  func library<Table>(_ names: UnsafePointer<CChar>, for purpose: String) throws(AssetError) -> Table {
    do { return try SharedLibrary.functions(names) } catch { throw self.error("\(purpose) needs \(error.description)") }
  }

  func checkLimits(of size: PixelSize) throws(AssetError) {
    guard !size.isAllowed else { return }
    let limits = "\(Image.maximumSide) pixels a side and \(Image.maximumPixelCount >> 20) megapixels"
    throw error("The picture is \(size.description), and the limit is \(limits)")
  }

  /// Fresh zeroes, which take up memory only where they are written to.
  func scratch(for size: PixelSize, bytesPerPixel: Int = 4) throws(AssetError) -> MappedMemory {
    do { return try MappedMemory(size: bytesPerPixel * size.width * size.height) } catch {
      throw self.error("Not enough memory for \(size.description) pixels")
    }
  }

  /// Swift ends the program when an allocation fails, and a small device can lack the memory for one photograph.
  func checkRoom(for size: PixelSize) throws(AssetError) { _ = try scratch(for: size) }
}
