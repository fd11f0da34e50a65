import CSystem

/// Reports when any of some files has been saved. It watches their folders, as editors replace files by renaming.
package final class FileWatch {
  private let watch: EventLoop.Watch

  package init(_ paths: [String], on loop: EventLoop, action: @escaping () -> Void) throws(Errno) {
    let file = FileDescriptor(owning: try systemCall { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) })
    var names: [Int32: Set<String>] = [:]
    for path in paths + paths.compactMap(Files.resolve) {
      let folder = inotify_add_watch(file.number, FilePath.folder(of: path), UInt32(IN_CLOSE_WRITE | IN_MOVED_TO))
      if folder >= 0 { names[folder, default: []].insert(FilePath.name(of: path)) }
    }
    // A save may take several steps, and a change may take several files.
    let settle = EventLoop.Timer(on: loop, action: action)
    watch = EventLoop.Watch(file.number, on: loop) { [names] in
      var events = ((try? file.read(upTo: 4096)) ?? [])[...]
      let headerSize = 16
      while events.count >= headerSize {
        let (folder, nameSize) = events.withUnsafeBytes {
          ($0.loadUnaligned(as: Int32.self), Int($0.loadUnaligned(fromByteOffset: 12, as: UInt32.self)))
        }
        let name = String(decoding: events.dropFirst(headerSize).prefix(nameSize).prefix { $0 != 0 }, as: UTF8.self)
        // An event with no folder says that others were lost.
        if names[folder]?.contains(name) ?? (folder < 0) { settle.fire(after: .milliseconds(50)) }
        events = events.dropFirst(headerSize + nameSize)
      }
    }
  }
}
