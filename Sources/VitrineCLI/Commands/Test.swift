import VitrineSnapshot
import VitrineSystem

extension Command {
  static var test: Command {
    let update = Option(name: "update", help: "Record each reference that is missing or differs, and pass")
    let prune = Option(name: "prune", help: "Delete the references that no case calls for")
    let filter = Option(
      name: "filter", value: "TEXT", help: "Run only the cases with this in their path; may be repeated")
    let failures = Option(
      name: "failures", value: "FOLDER", help: "Where the pictures of failures go (default: DIR/failures)")
    let junit = Option(name: "junit", value: "FILE", help: "Write the results as JUnit XML")
    return Command(
      name: "test", operands: "DIR", operandCount: 1...1,
      summary: "Compare a folder's scenes and scripts with references",
      details: """
        Each .script file is a case, and so is each scene file that no script uses. References are in references/.
        A missing one is recorded, unless $CI is set, and fails. Finding no cases is a failure.
        """,
      options: [update, prune, filter, failures, junit, .report]
    ) { arguments throws(Failure) in
      let path = arguments.operands[0]
      guard Files.kind(at: path) != .regular else {
        throw .usage(
          "\(path) is not a folder; to run one case, give its folder and --filter \(FilePath.name(of: path))")
      }
      let folder = try Failure.wrapping { () throws(FileError) in try TestFolder(path: path) }
      let junitReport = try arguments.destination(junit, format: "xml", sparing: folder.filesInUse())
      let htmlReport = try arguments.destination(.report, format: "html", sparing: folder.filesInUse())

      let progress = ProgressLine()
      var results: [TestResult] = []
      folder.run(
        filters: arguments.texts(filter), recording: arguments.has(update) ? .changed : .usual,
        failureFolder: arguments.text(failures)
      ) { result, number, count in
        results.append(result)
        announce(result, over: progress)
        progress.report("case \(number) of \(count), \(results.summary)")
      }
      progress.clear()

      try junitReport?.write(results.junitReport(title: path))
      try htmlReport?.write(results.htmlReport(title: "vitrine test " + path))
      try Failure.wrapping { () throws(FileError) in try reportOrphans(of: folder, pruning: arguments.has(prune)) }
      Log.write("\(results.summary), with the \(InstructionSetChoice.current.name) kernels")
      if results.contains(where: { $0.failure != nil }) { throw .reported }
    }
  }
}

/// Prints a result unless it is a pass.
private func announce(_ result: TestResult, over progress: ProgressLine) {
  if case .passed = result.verdict { return }
  progress.clear()
  Log.writeLine("\(result.failure == nil ? "RECORDED" : "FAILED") \(result.group) \(result.name)")
  for line in result.failure?.split(separator: "\n") ?? [] { Log.writeLine("  " + String(line)) }
}

private func reportOrphans(of folder: TestFolder, pruning: Bool) throws(FileError) {
  let orphans = try folder.orphans()
  if !pruning && !orphans.isEmpty {
    Log.write("references that no case calls for: \(orphans.count); --prune deletes them")
  }
  for orphan in orphans where pruning {
    try TestFolder.prune(orphan)
    Log.writeLine("PRUNED \(orphan)")
  }
}
