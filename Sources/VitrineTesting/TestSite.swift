import Foundation
import Synchronization
import Testing
import VitrineControl
import VitrineSnapshot
import VitrineSystem
import XCTest

/// The place of one assertion: where its references are, and where its failures go.
struct TestSite {
  let name: String?
  let function: String
  let fileID: String
  let file: StaticString
  let line: UInt

  // Tests of the harness itself replace these two.
  @TaskLocal static var failureHandler: (@Sendable (String) -> Void)?
  @TaskLocal static var recording: Recording =
    Recording.usual == .missing && Environment["VITRINE_RECORD"] == "1" ? .changed : .usual

  /// The first line to use each reference, and a hash of what it gave.
  private static let owners = Mutex<[String: (line: UInt, content: Int)]>([:])

  /// The folder of the test's source.
  var folder: String { FilePath.folder(of: "\(file)") }

  private var location: SourceLocation {
    SourceLocation(fileID: fileID, filePath: "\(file)", line: Int(line), column: 1)
  }

  func attempt(_ body: () throws -> Void) {
    do { try body() } catch { fail("\(error)") }
  }

  func check(_ stage: Stage, at times: [Double], tolerance: Tolerance) throws {
    guard !times.isEmpty else { throw VitrineError("there are no times to take snapshots at") }
    for time in times.sorted() {
      try stage.advance(to: time)
      try check(stage, tolerance: tolerance)
    }
  }

  func check(_ stage: Stage, tolerance: Tolerance) throws {
    try check(stage.image(), time: stage.now, tolerance: tolerance, sourceFiles: stage.sourceFiles)
  }

  func check(_ image: Image, time: Nanoseconds?, tolerance: Tolerance, sourceFiles: [String]) throws {
    // Pictures that differ may well share a reference within a tolerance.
    let content = tolerance == .exact ? image.contentHash : 0
    let (path, failureStem) = try paths(time: time, ending: ".png", content: content)
    let inUse = InputFiles(sourceFiles + [path])
    let policy = Reference.Policy(recording: Self.recording, sources: InputFiles(sourceFiles), inUse: inUse)
    let verdict = Reference(path: path, failureStem: failureStem, policy: policy).check(image, tolerance: tolerance)
    let page = failureStem + ".html"
    if !inUse.contains(page) { try? Files.remove(page) }
    guard case .failed(let message, let pictures) = verdict else { return }
    guard pictures != nil else { return fail(message) }
    let result = TestResult(group: function, name: FilePath.name(of: path), verdict: verdict)
    let report = [result].htmlReport(title: location.fileName)
    let isWritten = (try? Files.writeMakingFolder(report, to: page, sparing: inUse)) != nil
    fail(message + (isWritten ? "\nreport: \(page)" : ""))
  }

  func checkTree(of stage: Stage) throws {
    let text = stage.tree?.root.treeDescription ?? "unplugged\n"
    let path = try paths(time: stage.now, ending: ".txt", content: text.hashValue).reference
    let verdict = try TextReference(path: path, sources: InputFiles(stage.sourceFiles))
      .check(text, recording: Self.recording)
    if case .failed(let message, _) = verdict { fail(message) }
  }

  private func paths(time: Nanoseconds?, ending: String, content: Int) throws -> (
    reference: String, failureStem: String
  ) {
    let test = String(function.prefix { $0 != "(" }.filter { $0 != "`" })
    let parts = [test, name].compactMap { $0.map(Self.fitForFileName) } + (time.map { [$0.secondsText + "s"] } ?? [])
    let stem = (location.fileName as NSString).deletingPathExtension + "/" + parts.joined(separator: ".")
    let reference = FilePath.join(folder, "__Snapshots__/" + stem + ending)
    let owner = Self.owners.withLock { owners in
      let owner = owners[reference] ?? (line, content)
      owners[reference] = owner
      return owner
    }
    guard name != nil || owner == (line, content) else {
      let other = owner.line == line ? "another case or turn of this line" : "line \(owner.line)"
      throw VitrineError("\(other) uses \(reference) too; tell the two apart with named:")
    }
    let failures = Environment["VITRINE_FAILURES"] ?? Bundle.main.bundlePath + "/snapshot-failures"
    return (reference, "\(failures)/\(location.moduleName)/\(stem)")
  }

  /// Escapes a text so that different ones stay different, and none can leave the folder.
  private static func fitForFileName(_ text: String) -> String {
    text.unicodeScalars.map {
      $0.value < 0x20 || #"%/\:*?"<>|"#.unicodeScalars.contains($0) ? String(format: "%%%02X", $0.value) : String($0)
    }.joined()
  }

  private func fail(_ message: String) {
    if let handler = Self.failureHandler {
      handler(message)
    } else if Test.current != nil {
      Issue.record(Comment(rawValue: message), sourceLocation: location)
    } else {
      XCTFail(message, file: file, line: line)
    }
  }
}

extension Image {
  fileprivate var contentHash: Int {
    var hasher = Hasher()
    withUnsafePixels { hasher.combine(bytes: UnsafeRawBufferPointer($0)) }
    return hasher.finalize()
  }
}
