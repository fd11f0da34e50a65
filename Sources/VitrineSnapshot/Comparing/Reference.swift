import CSystem
import VitrineAssets
import VitrineModel
import VitrineSystem

/// The file that holds an expected picture, and the files beside it that explain a failure.
package struct Reference {
  /// What a check may write.
  package struct Policy {
    let recording: Recording
    /// A recorded reference must not replace any of these.
    let sources: InputFiles
    /// The pictures of a failure must not replace any of these, which are the sources and the references.
    let inUse: InputFiles

    package init(recording: Recording, sources: InputFiles, inUse: InputFiles) {
      self.recording = recording
      self.sources = sources
      self.inUse = inUse
    }
  }

  private let path: String
  private let failureStem: String
  private let policy: Policy

  /// A failure's pictures go to files whose paths begin with `failureStem`.
  package init(path: String, failureStem: String, policy: Policy) {
    self.path = path
    self.failureStem = failureStem
    self.policy = policy
  }

  /// Compares `actual` with the file. Any error is a failure.
  package func check(_ actual: Image, tolerance: Tolerance) -> Verdict {
    for stale in ["expected", "actual", "difference"].map(failurePath) where !policy.inUse.contains(stale) {
      try? Files.remove(stale)
    }
    do throws(VitrineError) {
      func record() throws(VitrineError) {
        try Files.writeMakingFolder(actual.pngData(isCompact: true), to: path, sparing: policy.sources)
      }

      try tolerance.validate(for: actual)
      guard Files.kind(at: path) != nil else { return try policy.recording.judgeMissing(path, record: record) }
      let comparison = Result { () throws(VitrineError) in
        let expected = try VitrineError.wrapping { () throws(AssetError) in try Image.loadWhole(path) }
        return try Comparison(expected: expected, actual: actual, tolerance: tolerance)
      }
      if (try? comparison.get())?.matches == true { return .passed }
      guard policy.recording == .changed else { return fail(try comparison.get()) }
      try record()
      return .recorded
    } catch {
      return .failed(error.description)
    }
  }

  private func failurePath(_ label: String) -> String { "\(failureStem).\(label).png" }

  private func fail(_ comparison: Comparison) -> Verdict {
    let pictures = FailurePictures(comparison)
    var lines = [comparison.summary, "reference: \(path)"]
    let files = [("expected", pictures.expected), ("actual", pictures.actual), ("difference", pictures.difference)]
    for case (let label, let bytes?) in files {
      do {
        try Files.writeMakingFolder(bytes, to: failurePath(label), sparing: policy.inUse)
        lines.append("\(label): \(failurePath(label))")
      } catch {
        lines.append("\(label): not written: \(error.description)")
      }
    }
    return .failed(lines.joined(separator: "\n"), pictures)
  }
}

extension Files {
  /// Writes a file that the harness names itself, so that its ending is its format.
  package static func writeMakingFolder(_ bytes: [UInt8], to path: String, sparing inputs: InputFiles)
    throws(VitrineError)
  {
    try VitrineError.wrapping { () throws(FileError) in
      try makeFolder(FilePath.folder(of: path))
      try write(bytes, to: path, format: FilePath.ending(of: path), sparing: inputs)
    }
  }

  /// A link to a folder is left alone.
  static func removeFolderIfEmpty(_ path: String) { rmdir(path) }
}
