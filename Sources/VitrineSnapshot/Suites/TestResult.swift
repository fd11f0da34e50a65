import VitrineModel

/// What came of one picture, or of a case that could not be played.
package struct TestResult {
  package let group: String
  package let name: String
  package let verdict: Verdict
  package let duration: Nanoseconds

  package init(group: String, name: String, verdict: Verdict, duration: Nanoseconds = 0) {
    self.group = group
    self.name = name
    self.verdict = verdict
    self.duration = duration
  }

  package var failure: String? { if case .failed(let message, _) = verdict { message } else { nil } }
}

extension [TestResult] {
  /// The counts in words, such as `10 passed, 2 failed`.
  package var summary: String {
    let failed = count { $0.failure != nil }
    let passed = count { if case .passed = $0.verdict { true } else { false } }
    let recorded = count - passed - failed
    return "\(passed) passed, " + (recorded > 0 ? "\(recorded) recorded, " : "") + "\(failed) failed"
  }
}
