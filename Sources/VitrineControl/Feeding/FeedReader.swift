import VitrineModel
import VitrineSystem

/// Turns a feeder's input into requests.
package struct FeedReader {
  package enum Format {
    /// Each line is what follows `set` in a request.
    case assignments
    /// `name` is the value that takes each whole document, if there is one.
    case json(name: String?)
  }

  enum Change {
    /// What follows `set` in a request.
    case assignments(ArraySlice<UInt8>)
    case json(JSONUpdate)
  }

  /// A change, or why the input at this line gives none.
  typealias Item = (line: Int, change: Result<Change, VitrineError>)

  private(set) var isAtEnd = false

  private let format: Format
  private var lines = LineBuffer(limit: Request.dataLimit)
  private var lineNumber = 0
  private var documents = JSONStream()
  /// It is nil at the start.
  private var lastReadTime: Nanoseconds?

  init(_ format: Format) { self.format = format }

  /// Reads once, and returns what that has completed.
  mutating func read(from file: FileDescriptor) throws(VitrineError) -> [Item] {
    guard case .json(let name) = format else {
      do { try lines.fill(from: file) } catch { throw Self.explain(error) }
      isAtEnd = lines.isAtEnd
      return takeLines()
    }
    let bytes: [UInt8]
    do { bytes = try file.read(upTo: 64 << 10) } catch { throw Self.explain(error) }
    if lastReadTime == nil { try JSONStream.checkEncoding(ofStart: bytes) }
    let now = SystemClock.uptime
    let hasPaused = now - (lastReadTime ?? now) > .milliseconds(50)
    lastReadTime = now
    isAtEnd = bytes.isEmpty
    return (isAtEnd ? documents.finish() : documents.read(bytes[...], afterPause: hasPaused)).map { item in
      (item.line, Result { () throws(VitrineError) in .json(try JSONUpdate(item, name: name)) })
    }
  }

  private mutating func takeLines() -> [Item] {
    var items: [Item] = []
    while let line = lines.next() {
      lineNumber += 1
      guard case .text(let text) = line else {
        items.append((lineNumber, .failure(Request.tooLong)))
        continue
      }
      if let assignments = text.commandText { items.append((lineNumber, .success(.assignments(assignments)))) }
    }
    return items
  }

  private static func explain(_ error: Errno) -> VitrineError {
    VitrineError("cannot read the values: \(error.description)")
  }
}
