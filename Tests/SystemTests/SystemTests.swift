import Foundation
import Testing
import VitrineSystem

final class FileTests {
  let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path

  init() throws { try Files.makeFolder(folder) }
  deinit { try? FileManager.default.removeItem(atPath: folder) }

  @Test(arguments: [0, 1, 4096, 4097, 100_000]) func readsUpToTheLimitAndNoFurther(size: Int) throws {
    let (path, bytes) = (folder + "/file", (0...size).map { UInt8(truncatingIfNeeded: $0) })
    try Files.write(bytes, to: path)
    #expect(try Files.read(path, limit: size + 1) == bytes)
    #expect(throws: FileError(path: path, reason: .tooLarge(limit: size))) { try Files.read(path, limit: size) }
  }

  @Test func readsKernelFilesButNeitherPipesNorDevices() throws {
    #expect(try Files.readText("/proc/self/status", limit: 1 << 20).hasPrefix("Name:"))
    mkfifo(folder + "/pipe", 0o600)
    for path in [folder + "/pipe", "/dev/zero"] {
      #expect(throws: FileError(path: path, reason: .notRegular)) { try Files.read(path, limit: 100) }
    }
  }

  @Test func replacesAFileOnlyOnCommitAndKeepsItsLinkAndMode() throws {
    let (path, link) = (folder + "/file", folder + "/link")
    try Files.write([1], to: path)
    chmod(path, 0o640)
    symlink("file", link)
    try OutputFile(path: link, format: "", sparing: InputFiles([])).write([2])
    #expect(try Files.read(path, limit: 9) == [1] && Files.list(folder) == ["file", "link"])
    try Files.write([3], to: link)
    #expect(try Files.read(path, limit: 9) == [3])
    #expect(try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int == 0o640)
  }

  /// As `dirname` and `basename` do.
  @Test func splitsPaths() {
    for (path, folder, name) in [("a", ".", "a"), ("/a", "/", "a"), ("a/b/", "a", "b"), ("/a/b.c", "/a", "b.c")] {
      #expect(FilePath.folder(of: path) == folder && FilePath.name(of: path) == name)
    }
  }
}

@Test func aTimerThatIsDroppedOrPutOffByAnotherDoesNotFire() {
  let loop = EventLoop(clock: .virtual)
  var fired: [Int64] = []
  var others: [EventLoop.Timer] = []
  let first = EventLoop.Timer(on: loop) {
    others.removeLast()
    others[0].fire(after: 5)
  }
  others = (0..<2).map { _ in EventLoop.Timer(on: loop) { fired.append(loop.now) } }
  for index in 0..<2 { others[index].deadline = 10 }
  first.deadline = 10
  loop.run(until: 100)
  #expect(fired == [15] && loop.now == 100 && first.deadline == nil)
}
