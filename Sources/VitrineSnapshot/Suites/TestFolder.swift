import VitrineSystem

/// The cases in a folder and those below it: every script, and every scene file that no script uses.
package struct TestFolder {
  package private(set) var cases: [TestCase] = []
  private var referenceFolders: [String] = []

  /// Where the pictures of failures go by default. Folders of this name are not searched.
  package static var failureFolderName: String { "failures" }

  package init(path: String) throws(FileError) {
    var visited = Set<String>()
    try search(".", in: path, visited: &visited)
    func isScript(_ test: TestCase) -> Bool { test.name.lowercased().hasSuffix(TestCase.scriptEnding) }
    let scripted = Set(cases.filter(isScript).compactMap { Files.resolve($0.scene) })
    cases.removeAll { !isScript($0) && scripted.contains(Files.resolve($0.scene) ?? "") }
  }

  /// The references that no case calls for. It follows from the files alone, and so not from which cases were run.
  ///
  /// The references of a script that cannot be read are kept.
  package func orphans() throws(FileError) -> [String] {
    var wanted: [String: Set<String>?] = [:]
    for test in cases { wanted[test.referenceFolder] = .some(test.referenceNames.map { Set($0) }) }
    var orphans: [String] = []
    for parent in referenceFolders {
      for name in try Files.list(parent) where Self.isCase(name) {
        let folder = parent + "/" + name
        guard Files.kind(at: folder) == .folder, let names = wanted[folder] ?? [] else { continue }
        orphans += try Files.list(folder).filter { $0.hasSuffix(".png") && !names.contains($0) }.map {
          folder + "/" + $0
        }
      }
    }
    return orphans
  }

  /// Deletes an orphan, and its folder if that leaves it empty.
  package static func prune(_ orphan: String) throws(FileError) {
    try Files.remove(orphan)
    let folder = FilePath.folder(of: orphan)
    if try Files.list(folder).isEmpty { try Files.remove(folder) }
  }

  private mutating func search(_ subfolder: String, in root: String, visited: inout Set<String>) throws(FileError) {
    let folder = subfolder == "." ? root : FilePath.join(root, subfolder)
    // Links may lead in a circle.
    guard visited.insert(Files.resolve(folder) ?? folder).inserted else { return }
    for entry in try Files.list(folder) where !entry.hasPrefix(".") {
      let name = FilePath.join(subfolder, entry)
      let path = FilePath.join(root, name)
      if Files.kind(at: path) != .folder {
        if Self.isCase(entry) { cases.append(TestCase(name: name, in: root)) }
      } else if entry == TestCase.referenceFolderName {
        referenceFolders.append(FilePath.join(FilePath.folder(of: path), entry))
      } else if entry != Self.failureFolderName {
        try search(name, in: root, visited: &visited)
      }
    }
  }

  private static func isCase(_ name: String) -> Bool {
    (TestCase.sceneEndings + [TestCase.scriptEnding]).contains { name.lowercased().hasSuffix($0) }
  }
}
