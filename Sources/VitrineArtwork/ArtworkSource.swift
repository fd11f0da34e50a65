import VitrineAssets
import VitrineModel
import VitrineSystem

/// Where a file of artwork comes from, and the one way to the pictures and fonts that it refers to.
///
/// Artwork comes from strangers, so it reaches no address and no file outside its own folder.
final class ArtworkSource {
  /// What messages call the file.
  let name: String
  /// The files that have been read through this.
  private(set) var sources = Artwork.Sources()

  /// This is nil for artwork that is not a file.
  private let folder: String?
  private let finder: FontFinder
  private var fontFiles: [String: FontFile?] = [:]

  init(name: String, folder: String?, fonts: FontFinder) {
    self.name = name
    self.folder = folder
    finder = fonts
  }

  func error(_ cause: String) -> AssetError { AssetError(path: name, cause: cause) }

  /// The bytes that a `data:` address holds, or those of a file in the artwork's folder or below it.
  func bytes(at address: ArraySlice<UInt8>) throws(VitrineError) -> [UInt8] {
    if let data = address.after("data:") {
      guard let comma = data.firstIndex(of: UInt8(ascii: ",")) else { throw VitrineError("its data is damaged") }
      let payload = data[(comma + 1)...].withoutPercentEscapes
      return data[..<comma].text.hasSuffix("base64") ? payload.decodedFromBase64 : Array(payload)
    }
    let relative = address.withoutPercentEscapes.text
    let hasScheme = address.prefix { $0 != UInt8(ascii: "/") }.contains(UInt8(ascii: ":"))
    let outside = VitrineError("only files in the artwork's own folder are opened")
    guard let folder, !hasScheme, !FilePath.isAbsolute(relative), !FilePath.parts(of: relative).contains("..") else {
      throw outside
    }
    let path = FilePath.join(folder, relative)
    // A link may lead out of the folder too.
    if let target = Files.resolve(path), let root = Files.resolve(folder) {
      guard FilePath.parts(of: target).starts(with: FilePath.parts(of: root)) else { throw outside }
    }
    let bytes: [UInt8]
    do { bytes = try Files.read(path, limit: Image.maximumFileSize) } catch { throw VitrineError(error.cause) }
    if !sources.pictures.contains(path) { sources.pictures.append(path) }
    return bytes
  }

  /// Whether `font(named:)` knows its answer without a search.
  func hasLookedForFont(named name: String) -> Bool { fontFiles[name] != nil }

  /// The installed font with this name, which is never taken for a path.
  func font(named name: String) -> FontFile? {
    if let known = fontFiles[name] { return known }
    let file = name.utf8.contains(UInt8(ascii: "/")) ? nil : try? FontFile(finder.locate(name))
    if let path = file?.location.path, !sources.fonts.contains(path) { sources.fonts.append(path) }
    fontFiles[name] = .some(file)
    return file
  }
}

extension ArraySlice<UInt8> {
  /// The bytes with each `%` and two hexadecimal digits replaced by that byte.
  var withoutPercentEscapes: ArraySlice<UInt8> {
    guard contains(UInt8(ascii: "%")) else { return self }
    var decoded: [UInt8] = []
    var rest = self
    while let byte = rest.popFirst() {
      let escaped = byte == UInt8(ascii: "%") && rest.count >= 2 ? UInt8(rest.prefix(2).text, radix: 16) : nil
      decoded.append(escaped ?? byte)
      if escaped != nil { rest.removeFirst(2) }
    }
    return decoded[...]
  }

  /// What the Base64 digits stand for. Other bytes, such as line ends and padding, are skipped.
  fileprivate var decodedFromBase64: [UInt8] {
    var values = [UInt8](repeating: .max, count: 256)
    for (value, digit) in "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/".utf8.enumerated() {
      values[Int(digit)] = UInt8(value)
    }
    return [UInt8](unsafeUninitializedCapacity: count * 3 / 4 + 1) { decoded, length in
      var bits: UInt32 = 0
      var bitCount: UInt32 = 0
      for digit in self where values[Int(digit)] != .max {
        bits = bits &<< 6 | UInt32(values[Int(digit)])
        bitCount += 6
        guard bitCount >= 8 else { continue }
        bitCount -= 8
        decoded[length] = UInt8(truncatingIfNeeded: bits &>> bitCount)
        length += 1
      }
    }
  }
}
