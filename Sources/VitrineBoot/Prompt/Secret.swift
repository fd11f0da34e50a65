import CSystem
import VitrineSystem

/// Typed bytes, in a page that is never swapped, dumped or copied, and is wiped when it is given up.
package final class Secret {
  package private(set) var count = 0
  private let memory: MappedMemory

  /// The longest answer, in bytes. The page has room for a header too.
  package static var lengthLimit: Int { 4000 }

  package init() throws(Errno) {
    memory = try MappedMemory(size: 4096)
    mlock(memory.start, memory.size)
    madvise(memory.start, memory.size, MADV_DONTDUMP)
  }

  deinit { removeAll() }

  /// The bytes are valid for as long as the secret is.
  package var bytes: UnsafeRawBufferPointer { UnsafeRawBufferPointer(start: memory.start, count: count) }

  /// The number of Unicode scalars, each of which took one key.
  package var characterCount: Int { bytes.count { !UTF8.isContinuation($0) } }

  /// A byte that does not fit is dropped.
  package func append(_ byte: UInt8) {
    guard count < memory.size else { return }
    memory.start.storeBytes(of: byte, toByteOffset: count, as: UInt8.self)
    count += 1
  }

  /// Makes one `read`, straight into the page. Returns how many bytes arrived.
  package func read(from file: FileDescriptor, upTo limit: Int) throws(Errno) -> Int {
    let arrived = try systemCall { CSystem.read(file.number, memory.start + count, min(limit, memory.size - count)) }
    count += arrived
    return arrived
  }

  /// Writes the bytes as they are, through no buffer. Returns whether all were taken.
  func write(to descriptor: Int32) -> Bool { CSystem.write(descriptor, memory.start, count) == count }

  package func removeLastCharacter() { truncate(to: bytes.lastIndex { !UTF8.isContinuation($0) } ?? 0) }

  package func removeAll() { truncate(to: 0) }

  private func truncate(to length: Int) {
    explicit_bzero(memory.start + length, count - length)
    count = length
  }
}
