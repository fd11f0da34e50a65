import VitrineAssets
import VitrineModel
import VitrineSystem

/// Which references a run may write.
package enum Recording {
  case nothing
  /// A missing one is written, and its test still fails, so that someone looks at it.
  case missing
  /// Each one that would fail is written, and its test passes.
  case changed

  /// Whether the environment says that this is continuous integration, where nobody would see a new reference.
  package static var isUnderCI: Bool { !["", "0", "false"].contains(Environment["CI"]?.lowercased() ?? "") }

  /// The verdict for a reference that does not exist, after calling `record` if that is allowed.
  package func judgeMissing(_ path: String, record: () throws(VitrineError) -> Void) throws(VitrineError) -> Verdict {
    guard self != .nothing else { return .failed("there is no reference \(path), and none is recorded under CI") }
    try record()
    return self == .changed ? .recorded : .failed("there was no reference, so \(path) was recorded; look at it")
  }
}

/// What came of one test.
package enum Verdict {
  case passed
  case recorded
  case failed(String, Evidence? = nil)
}

/// The pictures of a failure, as PNG files' contents.
package struct Evidence {
  package let expected, actual: [UInt8]
  /// Nil if the sizes differ.
  package let difference: [UInt8]?

  package init(_ comparison: Comparison) {
    (expected, actual) = (comparison.expected.pngData(), comparison.actual.pngData())
    difference = comparison.differencePicture()?.pngData()
  }
}

/// The file that holds an expected picture.
package struct Reference {
  private let path: String
  private let failurePaths: (expected: String, actual: String, difference: String)

  /// A failure's pictures go to files whose paths begin with `failureStem`.
  package init(path: String, failureStem: String) {
    self.path = path
    failurePaths = (failureStem + ".expected.png", failureStem + ".actual.png", failureStem + ".difference.png")
  }

  /// Compares `actual` with the file. Any error is a failure.
  package func check(_ actual: Image, tolerance: Tolerance, recording: Recording) -> Verdict {
    for stale in [failurePaths.expected, failurePaths.actual, failurePaths.difference] { try? Files.remove(stale) }
    do throws(VitrineError) {
      func record() throws(VitrineError) { try Files.save(actual.pngData(isCompact: true), to: path) }

      try tolerance.validate(for: actual)
      guard Files.kind(at: path) != nil else { return try recording.judgeMissing(path, record: record) }
      let comparison = Result { () throws(VitrineError) in
        let expected = try VitrineError.wrapping { () throws(AssetError) in try Image.load(path) }
        return try Comparison(expected: expected, actual: actual, tolerance: tolerance)
      }
      if (try? comparison.get())?.matches == true { return .passed }
      guard recording == .changed else { return fail(try comparison.get()) }
      try record()
      return .recorded
    } catch {
      return .failed(error.description)
    }
  }

  private func fail(_ comparison: Comparison) -> Verdict {
    let evidence = Evidence(comparison)
    var lines = [comparison.summary, "reference: \(path)"]
    let files = [
      ("expected", evidence.expected, failurePaths.expected), ("actual", evidence.actual, failurePaths.actual),
      ("difference", evidence.difference, failurePaths.difference),
    ]
    for case (let label, let bytes?, let path) in files {
      do {
        try Files.save(bytes, to: path)
        lines.append("\(label): \(path)")
      } catch {
        lines.append("\(label): not written: \(error.description)")
      }
    }
    return .failed(lines.joined(separator: "\n"), evidence)
  }
}

extension Files {
  /// Writes a file, making its folder if need be.
  package static func save(_ bytes: [UInt8], to path: String) throws(VitrineError) {
    try VitrineError.wrapping { () throws(FileError) in
      try makeFolder(FilePath.folder(of: path))
      try write(bytes, to: path)
    }
  }
}
