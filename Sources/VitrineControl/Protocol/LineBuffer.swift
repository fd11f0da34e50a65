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

  private let limit: (_ start: ArraySlice<UInt8>) -> Int
  private var bytes: [UInt8] = []
  private var start = 0
  /// There is no newline from `start` up to here.
  private var searched = 0
  private var isDropping = false

  package init(limit: Int) { self.init { _ in limit } }

  /// `limit` gives the most bytes in a line, from its start.
  package init(limit: @escaping (_ start: ArraySlice<UInt8>) -> Int) { self.limit = limit }

  /// How many bytes it holds.
  package var size: Int { bytes.count }

  /// Reads once. Call it when `next` has returned nil.
  package mutating func fill(from file: FileDescriptor) throws(Errno) {
    dropTakenBytes()
    isAtEnd = try file.read(upTo: 16 << 10, appendingTo: &bytes) == 0
  }

  /// The next line, if all of it is here. The last one needs no newline.
  package mutating func next() -> Line? {
    while start < bytes.count {
      let newline = bytes[searched...].firstIndex(of: UInt8(ascii: "\n"))
      let line = bytes[start..<(newline ?? bytes.count)]
      searched = newline.map { $0 + 1 } ?? bytes.count
      let isTooLong = line.count > limit(line)
      guard newline != nil || isAtEnd || isDropping || isTooLong else { break }
      let wasDropping = isDropping
      start = searched
      isDropping = newline == nil
      if !wasDropping { return isTooLong ? .tooLong : .text(line) }
    }
    dropTakenBytes()
    return nil
  }

  /// A new array is made, so that the room for a long line is not kept.
  private mutating func dropTakenBytes() {
    guard start > 0 else { return }
    bytes = Array(bytes[start...])
    searched -= start
    start = 0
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
