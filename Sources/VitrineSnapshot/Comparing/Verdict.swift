import VitrineAssets
import VitrineModel
import VitrineSystem

/// What came of one comparison with a reference.
package enum Verdict {
  case passed
  case recorded
  case failed(String, FailurePictures? = nil)
}

/// The pictures that explain a failure, each as the contents of a PNG file.
package struct FailurePictures {
  package let expected: [UInt8]
  package let actual: [UInt8]
  /// There is no difference picture if the sizes differ.
  package let difference: [UInt8]?

  init(_ comparison: Comparison) {
    expected = comparison.expected.pngData()
    actual = comparison.actual.pngData()
    difference = comparison.differencePicture()?.pngData()
  }
}

/// Which references a run may write.
package enum Recording {
  case nothing
  /// A missing one is written, and its test still fails, so that someone looks at it.
  case missing
  /// Each one that would fail is written, and its test passes.
  case changed

  /// What a run does unless it is asked to update. Under continuous integration nobody would see a new reference.
  package static var usual: Recording {
    ["", "0", "false"].contains(Environment["CI"]?.lowercased() ?? "") ? .missing : .nothing
  }

  /// The verdict for a reference that does not exist, after calling `record` if that is allowed.
  package func judgeMissing(_ path: String, record: () throws(VitrineError) -> Void) throws(VitrineError) -> Verdict {
    guard self != .nothing else { return .failed("there is no reference \(path), and none is recorded under CI") }
    try record()
    return self == .changed ? .recorded : .failed("there was no reference, so \(path) was recorded; look at it")
  }
}
