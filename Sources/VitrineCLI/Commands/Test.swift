import VitrineSnapshot

extension Command {
  static var test: Command {
    Command(
      name: "test", operands: "DIR", operandCount: 1...1,
      summary: "Compare a folder's scenes and scripts with references",
      details: """
        Each .script file is a case, and so is each scene file that no script uses. References are in references/.
        A missing one is recorded, unless $CI is set, and fails. Finding no cases is a failure.
        """,
      options: [.update, .prune, .filter, .failures, .junit, .report]
    ) { arguments throws(Failure) in
      let path = arguments.operands[0]
      guard Files.kind(at: path) != .regular else {
        throw .usage(
          "\(path) is not a folder; to run one case, give its folder and --filter \(FilePath.name(of: path))")
      }
      let folder = try Failure.wrapping { () throws(FileError) in try TestFolder(path: path) }
      let results = arguments.run(folder, at: path)
      if let file = arguments.texts(.junit).last { try save(results.junitReport(title: path), to: file) }
      if let file = arguments.texts(.report).last {
        try save(results.htmlReport(title: "vitrine test " + path), to: file)
      }
      if !folder.cases.isEmpty {
        try Failure.wrapping { () throws(FileError) in try tidy(folder, pruning: arguments.has(.prune)) }
      }
      Log.write("\(results.summary), with the \(KernelChoice.current.name) kernels")
      if results.contains(where: { $0.failure != nil }) { throw .reported }
    }
  }
}

extension Option {
  fileprivate static var update: Option {
    Option(name: "update", help: "Record each reference that is missing or differs, and pass")
  }
  fileprivate static var prune: Option { Option(name: "prune", help: "Delete the references that no case calls for") }
  fileprivate static var filter: Option {
    Option(name: "filter", value: "TEXT", help: "Run only the cases with this in their path; may be repeated")
  }
  fileprivate static var failures: Option {
    Option(name: "failures", value: "FOLDER", help: "Where the pictures of failures go (default: DIR/failures)")
  }
  fileprivate static var junit: Option { Option(name: "junit", value: "FILE", help: "Write the results as JUnit XML") }
}

extension Arguments {
  fileprivate func run(_ folder: TestFolder, at path: String) -> [TestResult] {
    let filters = texts(.filter)
    let cases = folder.cases.filter { test in filters.isEmpty || filters.contains { test.name.includes($0) } }
    let recording: Recording = has(.update) ? .changed : Recording.isUnderCI ? .nothing : .missing
    let failureFolder = texts(.failures).last ?? FilePath.join(path, TestFolder.failureFolderName)
    let progress = Progress()
    var results: [TestResult] = []

    func note(_ result: TestResult) {
      results.append(result)
      if case .passed = result.verdict { return }
      progress.clear()
      Log.writeLine("\(result.failure == nil ? "RECORDED" : "FAILED") \(result.group) \(result.name)")
      for line in result.failure?.split(separator: "\n") ?? [] { Log.writeLine("  " + String(line)) }
    }
    if cases.isEmpty {
      let reason = folder.cases.isEmpty ? "there is no .script, .yaml or .json file" : "none matches the filter"
      note(TestResult(group: path, name: "search", verdict: .failed("no cases were found: " + reason)))
    }
    for (index, test) in cases.enumerated() {
      test.run(recording: recording, failureFolder: failureFolder) {
        note($0)
        progress.report("case \(index + 1) of \(cases.count), \(results.summary)")
      }
    }
    return results
  }
}

private func tidy(_ folder: TestFolder, pruning: Bool) throws(FileError) {
  let orphans = try folder.orphans()
  if !pruning && !orphans.isEmpty {
    Log.write("references that no case calls for: \(orphans.count); --prune deletes them")
  }
  for orphan in orphans where pruning {
    try TestFolder.prune(orphan)
    Log.writeLine("PRUNED \(orphan)")
  }
}

extension String {
  /// Embedded Swift cannot search for a substring.
  fileprivate func includes(_ text: String) -> Bool { indices.contains { self[$0...].starts(with: text) } }
}
