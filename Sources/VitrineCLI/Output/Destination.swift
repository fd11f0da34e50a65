import VitrineSystem

/// A file that the user has named for a command to write. It is checked at once, so that a slip costs no work.
struct Destination {
  let path: String
  private let format: String
  private let inputs: InputFiles

  /// `format` is the usual ending for the contents, such as `html`.
  init(_ name: String, format: String, sparing inputs: InputFiles) throws(Failure) {
    let path = try Self.path(for: name, format: format)
    try Failure.wrapping { () throws(FileError) in try inputs.checkReplacing(path, by: format) }
    self.path = path
    self.format = format
    self.inputs = inputs
  }

  func write(_ bytes: [UInt8]) throws(Failure) {
    try Failure.wrapping { () throws(FileError) in try Files.write(bytes, to: path, format: format, sparing: inputs) }
  }

  /// Takes `-` for standard output, and refuses a name for a picture that promises another kind of file.
  static func path(for name: String, format: String) throws(Failure) -> String {
    let ending = FilePath.ending(of: name)
    let others = ["jpg", "jpeg", "gif", "webp", "bmp", "svg", "mp4", "yaml", "yml", "json", "script"]
    if format == "png" && others.contains(ending) { throw .usage("it writes PNG, not .\(ending)") }
    return name == "-" ? "/dev/stdout" : name
  }
}

extension Arguments {
  /// The file that an option names, if it is given.
  func destination(_ option: Option, format: String, sparing inputs: InputFiles) throws(Failure) -> Destination? {
    guard let name = text(option) else { return nil }
    return try Destination(name, format: format, sparing: inputs)
  }
}
