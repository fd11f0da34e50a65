import VitrineSystem

extension Bundle {
  /// Puts the files under `folder`, and takes away those of an earlier bundle that are no longer needed. It does all of
  /// that or none of it, and none if any other file is in the way.
  package func write(into folder: String) throws(VitrineError) {
    let tree = RootTree(folder: folder)
    let lock = tree.lock()
    defer { withExtendedLifetime(lock) {} }
    var update = try TreeUpdate(of: tree)
    let changes = try changes(to: tree)
    let emptyFolders = try folders.map { path throws(VitrineError) in try tree.resolve(path) }
    let inputs = InputFiles(sourcePaths)
    try VitrineError.wrapping { () throws(FileError) in
      for change in changes {
        try inputs.checkReplacing(tree.place(of: change.path), by: FilePath.ending(of: change.path))
      }
      try update.apply(changes, folders: emptyFolders)
    }
  }

  /// What it takes to turn the tree's earlier bundle, if it has one, into this one.
  private func changes(to tree: RootTree) throws(VitrineError) -> [TreeUpdate.Change] {
    func contents(at path: String) throws(VitrineError) -> [UInt8]? {
      Files.kind(at: tree.place(of: path)) == nil ? nil : try Self.read(tree.place(of: path))
    }
    let receiptPath = try tree.resolve(Receipt.path)
    guard let old = try contents(at: receiptPath).map(Receipt.init) ?? Receipt() else {
      throw Self.inTheWay([tree.place(of: receiptPath)])
    }

    var new = Receipt()
    var changes: [TreeUpdate.Change] = []
    var obstacles: [String] = []
    var needed: [String: [UInt8]] = [:]
    for file in files {
      let path = try tree.resolve(file.path)
      if let other = needed.updateValue(file.contents, forKey: path) {
        guard other == file.contents else { throw VitrineError("two different files would become \(path)") }
        continue
      }
      let present = try contents(at: path)
      let isOurs = present.map { old.entries.contains(Receipt.Entry(path: file.path, contents: $0)) } ?? true
      if isOurs { new.entries.insert(Receipt.Entry(path: file.path, contents: file.contents)) }
      guard present != file.contents else { continue }
      if isOurs {
        let isExecutable = file.role == .program || file.role == .library
        changes.append(TreeUpdate.Change(path: path, contents: file.contents, isExecutable: isExecutable))
      } else {
        obstacles.append(tree.place(of: path))
      }
    }
    guard obstacles.isEmpty else { throw Self.inTheWay(obstacles) }

    var leftovers: Set<String> = []
    for entry in old.entries {
      let path = try tree.resolve(entry.path)
      guard needed[path] == nil, Files.kind(at: tree.place(of: path)) == .regular else { continue }
      if entry == Receipt.Entry(path: entry.path, contents: try Self.read(tree.place(of: path))) {
        leftovers.insert(path)
      }
    }
    changes += leftovers.sorted().map { TreeUpdate.Change(path: $0, contents: nil) }
    return changes + [TreeUpdate.Change(path: receiptPath, contents: new.bytes)]
  }

  private static func inTheWay(_ places: [String]) -> VitrineError {
    VitrineError(
      "nothing was written, as it would replace files that are not as a bundle left them; move them or use another "
        + "folder:" + places.map { "\n  " + $0 }.joined())
  }
}
