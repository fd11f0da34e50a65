import VitrineSystem

/// Cuts a stream into lines, and never holds much more than one.
package struct LineBuffer {
  package enum Line: Equatable {
    /// The text comes without its newline.
    case text(ArraySlice<UInt8>)
    /// This is reported as soon as the limit is passed. The rest of that line is dropped.
    case tooLong
  }

  package private(set) var isAtEnd = false

  private let limit: Int
  private var bytes: [UInt8] = []
  private var start = 0
  /// There is no newline from `start` up to here.
  private var searched = 0
  private var isDropping = false

  package init(limit: Int) { self.limit = limit }

  /// Reads once. Call it when `next` has returned nil.
  package mutating func fill(from file: FileDescriptor) throws(Errno) {
    bytes.removeFirst(start)
    searched -= start
    start = 0
    isAtEnd = try file.read(upTo: 16 << 10, appendingTo: &bytes) == 0
  }

  /// The next line, if all of it is here. The last one needs no newline.
  package mutating func next() -> Line? {
    while start < bytes.count {
      let newline = bytes[searched...].firstIndex(of: UInt8(ascii: "\n"))
      let line = bytes[start..<(newline ?? bytes.count)]
      searched = newline.map { $0 + 1 } ?? bytes.count
      guard newline != nil || isAtEnd || isDropping || line.count > limit else { return nil }
      let wasDropping = isDropping
      start = searched
      isDropping = newline == nil
      if !wasDropping { return line.count > limit ? .tooLong : .text(line) }
    }
    return nil
  }

  /// Takes up to `count` bytes that have been read already, whatever they are.
  mutating func take(upTo count: Int) -> ArraySlice<UInt8> {
    let taken = bytes[start...].prefix(count)
    start = taken.endIndex
    searched = max(searched, start)
    return taken
  }
}

extension ArraySlice<UInt8> {
  /// A line without its byte-order mark, or nil if it is blank or a `#` comment.
  package var commandText: ArraySlice<UInt8>? {
    let line = withoutByteOrderMark
    guard let first = line.first(where: { $0 > UInt8(ascii: " ") }), first != UInt8(ascii: "#") else { return nil }
    return line
  }
}
