import CSystem
import Foundation
import Testing
import VitrineSystem

/// A file that is cut short raises SIGBUS on a write, as the buffers of an unplugged device do.
@Test func writingToMemoryThatHasGoneIsSurvivedAndNoticed() throws {
  let path = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path
  let file = try FileDescriptor(path: path, flags: O_RDWR | O_CREAT)
  unlink(path)
  let size = 1 << 18
  try #require(ftruncate(file.number, size) == 0)
  let written = try MappedMemory(size: size, of: file)
  let untouched = try MappedMemory(size: size, of: file)
  written.start.initializeMemory(as: UInt8.self, repeating: 1, count: size)
  #expect(!written.isLost)

  try #require(ftruncate(file.number, size / 2) == 0)
  written.start.initializeMemory(as: UInt8.self, repeating: 2, count: size)
  #expect(written.isLost && !untouched.isLost)
}
