import CSystem
import VitrineModel

/// An open file, socket or device. It is closed when the last reference goes.
package final class FileDescriptor {
  package let number: Int32
  /// Set it where closing may take long, as for a serial port whose output has yet to drain.
  package var closesInBackground = false

  /// Takes over a descriptor that a C call returned.
  package init(owning number: Int32) { self.number = number }

  /// `open`. The descriptor is not inherited, and a terminal never becomes the controlling one.
  package convenience init(path: String, flags: Int32 = O_RDONLY, mode: mode_t = 0o666) throws(Errno) {
    self.init(owning: try systemCall { vitrine_open(path, flags | O_CLOEXEC | O_NOCTTY, mode) })
  }

  /// Another reference to an open file such as standard input.
  package convenience init(duplicating number: Int32) throws(Errno) {
    self.init(owning: try systemCall { vitrine_fcntl(number, F_DUPFD_CLOEXEC, 3) })
  }

  deinit {
    if closesInBackground { Background.runOnThread { [number] in close(number) } } else { close(number) }
  }

  /// Closes every other descriptor of this process. It is for a child, which must not keep its parent's files open.
  package static func closeAll(except kept: [Int32]) {
    var first: UInt32 = 0
    for end in kept.sorted().map({ UInt32($0) }) + [.max] {
      // Linux before 5.9 has no such call.
      if first < end && vitrine_close_range(first, end - 1) != 0 {
        for number in (first..<end).prefix(1024) { close(Int32(number)) }
      }
      first = end &+ 1
    }
  }

  /// A new pipe, whose ends are not inherited.
  package static func pipe() throws(Errno) -> (reading: FileDescriptor, writing: FileDescriptor) {
    var ends: [Int32] = [0, 0]
    try systemCall { pipe2(&ends, O_CLOEXEC) }
    return (FileDescriptor(owning: ends[0]), FileDescriptor(owning: ends[1]))
  }

  /// `fstat`.
  package func status() throws(Errno) -> stat {
    var status = stat()
    try systemCall { fstat(number, &status) }
    return status
  }

  /// Waits until a read would not block, and returns whether that came in time. With no `patience`, it waits for ever.
  @discardableResult
  package func waitUntilReadable(atMost patience: Int64? = nil) -> Bool {
    var request = pollfd(fd: number, events: Int16(POLLIN), revents: 0)
    var timeout = timespec(nanoseconds: max(patience ?? .seconds(Int64(Int32.max)), 0))
    return (try? systemCall { ppoll(&request, 1, &timeout, nil) }) == 1
  }

  /// One `read` of at most `limit` bytes. Empty at the end of the file.
  package func read(upTo limit: Int) throws(Errno) -> [UInt8] {
    // Clearing the array first would take longer than filling it.
    var outcome = Result<Int, Errno>.success(0)
    let bytes = [UInt8](unsafeUninitializedCapacity: limit) { space, count in
      outcome = Result { () throws(Errno) in try systemCall { CSystem.read(number, space.baseAddress, limit) } }
      count = (try? outcome.get()) ?? 0
    }
    _ = try outcome.get()
    return bytes
  }

  /// One `read` of at most `limit` bytes. Returns how many arrived: 0 at the end of the file.
  @discardableResult
  package func read(upTo limit: Int, appendingTo bytes: inout [UInt8]) throws(Errno) -> Int {
    let more = try read(upTo: limit)
    if bytes.isEmpty { bytes = more } else if !more.isEmpty { bytes += more }
    return more.count
  }

  /// Writes every byte.
  package func write(_ bytes: [UInt8]) throws(Errno) { try Self.write(bytes, to: number) }

  /// Writes every byte to a descriptor that is not ours to close.
  package static func write(_ bytes: [UInt8], to number: Int32) throws(Errno) {
    var rest = bytes[...]
    while !rest.isEmpty {
      let count = try systemCall { rest.withUnsafeBytes { CSystem.write(number, $0.baseAddress, $0.count) } }
      rest = rest.dropFirst(count)
    }
  }
}
