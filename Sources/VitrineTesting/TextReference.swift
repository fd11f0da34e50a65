import VitrineSnapshot
import VitrineSystem

/// The file that holds an expected text.
struct TextReference {
  let path: String
  /// A recorded reference must not replace any of these.
  let sources: InputFiles

  private static var mostLinesShown: Int { 40 }

  func check(_ text: String, recording: Recording) throws -> Verdict {
    func record() throws(VitrineError) { try Files.writeMakingFolder(Array(text.utf8), to: path, sparing: sources) }

    guard Files.kind(at: path) != nil else { return try recording.judgeMissing(path, record: record) }
    // Git may have changed the line endings, and an editor the last one.
    let expected = try Files.readText(path, limit: 256 << 20).split { $0 == "\n" || $0 == "\r\n" }
    let actual = text.split(separator: "\n")
    if actual == expected { return .passed }
    guard recording == .changed else {
      return .failed("the tree differs from \(path)\n" + Self.changes(from: expected, to: actual))
    }
    try record()
    return .recorded
  }

  /// The first lines that differ, with their numbers.
  private static func changes(from old: [Substring], to new: [Substring]) -> String {
    // A full comparison takes quadratic time.
    let start = zip(old, new).prefix { $0 == $1 }.count
    let changes = Array(new.dropFirst(start).prefix(500)).difference(from: Array(old.dropFirst(start).prefix(500)))
    let lines = (changes.removals + changes.insertions).map { change in
      switch change {
      case .remove(let offset, let line, _): (offset, "- \(start + offset + 1): \(line)")
      case .insert(let offset, let line, _): (offset, "+ \(start + offset + 1): \(line)")
      }
    }
    let shown = lines.sorted { $0.0 < $1.0 }.prefix(mostLinesShown).map { $0.1 }
    return (shown + (lines.count > shown.count ? ["..."] : [])).joined(separator: "\n")
  }
}
