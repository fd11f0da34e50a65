import VitrineSystem

/// The cases in a folder and in those below it: every script, and every scene file that no script uses.
package final class TestFolder {
  private let path: String
  private var cases: [TestCase] = []
  private var referenceFolders: [String] = []
  /// The scripts and scenes of all cases, with their pictures and fonts. Finding them takes loading each scene.
  private lazy var sourceFiles = cases.flatMap { $0.sourceFiles }

  /// Where the pictures of failures go by default. Folders of this name are not searched.
  private static var failureFolderName: String { "failures" }

  package init(path: String) throws(FileError) {
    self.path = path
    var visited = Set<String>()
    try search(".", visited: &visited)
    let scripted = Set(cases.filter { $0.isScript }.compactMap { Files.resolve($0.scene) })
    cases.removeAll { !$0.isScript && scripted.contains(Files.resolve($0.scene) ?? "") }
  }

  /// Every file that some case uses, its references included. It does not depend on which cases are run.
  package func filesInUse() -> InputFiles { InputFiles(self.sourceFiles + self.cases.flatMap { $0.referencePaths }) }

  /// Runs the cases that have any of `filters` in their paths, or all if there are none. Finding no case is a failure.
  ///
  /// `onResult` is given each result as it comes, with its case's number from 1 and the count of cases.
  package func run(
    filters: [String], recording: Recording, failureFolder: String?,
    onResult: (TestResult, _ caseNumber: Int, _ caseCount: Int) -> Void
  ) {
    let chosen = cases.filter { test in filters.isEmpty || filters.contains { test.name.includes($0) } }
    if chosen.isEmpty {
      let reason = cases.isEmpty ? "there is no .script, .yaml or .json file" : "none matches the filter"
      onResult(TestResult(group: path, name: "search", verdict: .failed("no cases were found: " + reason)), 0, 0)
    }
    let policy = Reference.Policy(recording: recording, sources: InputFiles(self.sourceFiles), inUse: filesInUse())
    for (index, test) in chosen.enumerated() {
      test.run(policy, failureFolder: failureFolder ?? FilePath.join(path, Self.failureFolderName)) {
        onResult($0, index + 1, chosen.count)
      }
    }
  }

  // MARK: Pruning

  /// The references that no case calls for, under any of their names.
  ///
  /// A link may lead out of the test folder, to references that other folders share. Those are never orphans, and
  /// neither is anything in a folder with no cases, where the wrong folder has probably been given.
  package func orphans() throws(FileError) -> [String] {
    guard !cases.isEmpty else { return [] }
    let inUse = filesInUse()
    let root = FilePath.parts(of: Files.resolve(path) ?? path)
    var visited = Set<String>()
    var orphans: [String] = []
    for parent in referenceFolders {
      for name in try Files.list(parent) where TestCase.isCase(name) {
        let folder = FilePath.join(parent, name)
        guard Files.kind(at: folder) == .folder, let real = Files.resolve(folder),
          FilePath.parts(of: real).starts(with: root), visited.insert(real).inserted
        else { continue }
        let pictures = try Files.list(folder).filter { $0.hasSuffix(".png") }.map { FilePath.join(folder, $0) }
        orphans += pictures.filter { Files.kind(at: $0) == .regular && !inUse.contains($0) }
      }
    }
    return orphans
  }

  /// Deletes an orphan, and its folder if that leaves it empty.
  package static func prune(_ orphan: String) throws(FileError) {
    try Files.remove(orphan)
    Files.removeFolderIfEmpty(FilePath.folder(of: orphan))
  }

  private func search(_ subfolder: String, visited: inout Set<String>) throws(FileError) {
    let folder = subfolder == "." ? path : FilePath.join(path, subfolder)
    // Links may lead in a circle.
    guard visited.insert(Files.resolve(folder) ?? folder).inserted else { return }
    for entry in try Files.list(folder) where !entry.hasPrefix(".") {
      let name = FilePath.join(subfolder, entry)
      if Files.kind(at: FilePath.join(path, name)) != .folder {
        if TestCase.isCase(entry) { cases.append(TestCase(name: name, in: path)) }
      } else if entry == TestCase.referenceFolderName {
        referenceFolders.append(FilePath.join(path, name))
      } else if entry != Self.failureFolderName {
        try search(name, visited: &visited)
      }
    }
  }
}

extension String {
  /// Embedded Swift cannot search for a substring.
  fileprivate func includes(_ text: String) -> Bool { indices.contains { self[$0...].starts(with: text) } }
}
