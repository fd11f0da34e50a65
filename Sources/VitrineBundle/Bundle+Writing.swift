import CSystem
import VitrineSystem

extension Bundle {
  /// Puts the files under `folder`, and takes away those of an earlier bundle that are no longer needed.
  /// If any other file is in the way, nothing is changed.
  package func write(into folder: String) throws(VitrineError) {
    let tree = RootTree(folder: folder)
    let receiptPlace = try tree.locate(Receipt.path)
    var old = Receipt()
    if let bytes = try Self.contents(at: receiptPlace) {
      guard let receipt = Receipt(bytes) else { throw Self.inTheWay([receiptPlace]) }
      old = receipt
    }

    var new = Receipt()
    var (pending, obstacles) = ([(file: File, place: String)](), [String]())
    var places: Set<String> = []
    for file in files {
      let place = try tree.locate(file.path)
      places.insert(place)
      let present = try Self.contents(at: place)
      if present.map({ old.entries.contains(.init(path: file.path, contents: $0)) }) ?? true {
        new.entries.insert(.init(path: file.path, contents: file.contents))
        pending.append((file, place))
      } else if present != file.contents {
        obstacles.append(place)
      }
    }
    guard obstacles.isEmpty else { throw Self.inTheWay(obstacles) }

    var leftovers: Set<String> = []
    for entry in old.entries {
      let place = try tree.locate(entry.path)
      guard !places.contains(place), Files.kind(at: place) == .regular else { continue }
      if entry == .init(path: entry.path, contents: try Self.read(place)) { leftovers.insert(place) }
    }
    var passedFolders: [String] = []
    for path in folders { passedFolders.append(try tree.locate(path)) }

    try VitrineError.wrapping { () throws(FileError) in
      // Should we be interrupted, the next run must know both sets of files as its own.
      try Self.put(Receipt(entries: old.entries.union(new.entries)).bytes, at: receiptPlace)
      for place in leftovers { try Files.remove(place) }
      for place in passedFolders { try Files.makeFolder(place) }
      for (file, place) in pending {
        try Self.put(file.contents, at: place)
        guard file.role == .program || file.role == .library else { continue }
        try Files.naming(place) { () throws(Errno) in _ = try systemCall { chmod(place, 0o755) } }
      }
      try Self.put(new.bytes, at: receiptPlace)
    }
  }

  private static func contents(at place: String) throws(VitrineError) -> [UInt8]? {
    Files.kind(at: place) == nil ? nil : try read(place)
  }

  private static func put(_ bytes: [UInt8], at place: String) throws(FileError) {
    try Files.makeFolder(FilePath.folder(of: place))
    try Files.write(bytes, to: place)
  }

  private static func inTheWay(_ places: [String]) -> VitrineError {
    VitrineError(
      "nothing was written, as it would replace files that are not as a bundle left them; move them or use another "
        + "folder:" + places.map { "\n  " + $0 }.joined())
  }
}
