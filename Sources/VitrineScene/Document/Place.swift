import VitrineSystem

/// A scene file or a theme, or whatever else gives a scene values that may name files.
final class Origin {
  /// What messages call it: a path, or a theme's name.
  let name: String
  /// Where its relative paths start.
  let folder: String
  /// How the files that it names by relative paths are found.
  let reach: SourceFile.Origin

  init(name: String, folder: String, reach: SourceFile.Origin) {
    self.name = name
    self.folder = folder
    self.reach = reach
  }

  convenience init(file: String, reach: SourceFile.Origin = .scene) {
    self.init(name: file, folder: FilePath.folder(of: file), reach: reach)
  }
}

/// Where a value was written.
struct Place {
  /// The scene's `Assets` keep every origin alive. Counting a reference for each value would slow loading down.
  unowned(unsafe) let origin: Origin
  /// Both count from 1. They are 0 for a file as a whole.
  let line, column: Int32

  func problem(_ message: String) -> Problem {
    Problem(file: origin.name, line: Int(line), column: Int(column), message: message)
  }
}

extension Value {
  /// The file that this text names, as seen from where it was written.
  var file: SourceFile {
    SourceFile(
      path: FilePath.join(place.origin.folder, text), origin: FilePath.isAbsolute(text) ? .absolute : place.origin.reach
    )
  }
}
