/// Paths as text. Nothing here touches the disk.
package enum FilePath {
  /// The folder that holds `path`: `.` for a bare name.
  package static func folder(of path: String) -> String {
    let bytes = trimmed(path)
    guard let slash = bytes.lastIndex(of: separator) else { return isAbsolute(path) ? "/" : "." }
    return slash == bytes.startIndex ? "/" : String(decoding: bytes[..<slash], as: UTF8.self)
  }

  /// The last part of `path`.
  package static func name(of path: String) -> String {
    String(decoding: trimmed(path).split(separator: separator).last ?? [], as: UTF8.self)
  }

  /// `path` as seen from `folder`. An absolute path stays as it is.
  package static func join(_ folder: String, _ path: String) -> String {
    if isAbsolute(path) || folder == "." || folder.isEmpty { return path }
    return folder.utf8.last == separator ? folder + path : folder + "/" + path
  }

  package static func isAbsolute(_ path: String) -> Bool { path.utf8.first == separator }

  /// The names along `path`, without `.`.
  package static func parts(of path: String) -> [String] {
    Array(path.utf8).split(separator: separator).map { String(decoding: $0, as: UTF8.self) }.filter { $0 != "." }
  }

  private static var separator: UInt8 { UInt8(ascii: "/") }

  private static func trimmed(_ path: String) -> [UInt8] {
    var bytes = Array(path.utf8)
    while bytes.last == separator { bytes.removeLast() }
    return bytes
  }
}
