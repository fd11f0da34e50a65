// Editors and deployment tools replace files, links and whole folders, so a path is watched along its whole length:
// each folder and link on it for going away, and the last folder that exists for the next name on it.

import CSystem

/// Reports when what any of some paths leads to has changed. Make a new one after that, as its folders may have gone.
package final class FileWatch {
  /// The only descriptor that `add` needs.
  package var descriptor: Int32 { file.number }

  private let file: FileDescriptor
  /// For each of inotify's watches, the names in its folder that matter and the events that count for each.
  private var events: [Int32: [String: UInt32]] = [:]
  private var watch: EventLoop.Watch?

  /// The events after which a file is complete.
  private static var saving: UInt32 { UInt32(IN_CLOSE_WRITE | IN_MOVED_TO | IN_DELETE) }
  /// The events that a folder or a link has when it goes away itself.
  private static var vanishing: UInt32 { UInt32(IN_DELETE_SELF | IN_MOVE_SELF) }
  /// The kernel follows no more links than this in one path.
  private static var linkLimit: Int { 40 }

  package init() throws(Errno) {
    file = FileDescriptor(owning: try systemCall { inotify_init1(Int32(IN_NONBLOCK | IN_CLOEXEC)) })
    // The kernel takes longer than a frame to close one.
    file.closesInBackground = true
  }

  /// Watches `path` from now on. It looks the path up, so it may block. Call it before `start`, on any thread.
  package func add(_ path: String) {
    var folder = FilePath.isAbsolute(path) ? "/" : "."
    var names = FilePath.parts(of: path)[...]
    var linkCount = 0
    while let name = names.popFirst(), linkCount < Self.linkLimit {
      let step = FilePath.join(folder, name)
      let kind = Files.kind(at: step)
      if let target = Files.linkTarget(at: step) {
        linkCount += 1
        addWatch(on: step, for: Self.vanishing | UInt32(IN_DONT_FOLLOW))
        names = FilePath.parts(of: target) + names
        if FilePath.isAbsolute(target) { folder = "/" }
      } else if kind == .folder && !names.isEmpty {
        addWatch(on: step, for: Self.vanishing)
        folder = step
      } else {
        // What is missing may come back as a folder or a link, which has no event but its creation.
        let wanted = Self.saving | (kind == nil ? UInt32(IN_CREATE) : 0)
        events[addWatch(on: folder, for: wanted | Self.vanishing), default: [:]][name, default: 0] |= wanted
        return
      }
    }
  }

  /// Runs `action` after each change, including any since `add`.
  package func start(on loop: EventLoop, action: @escaping () -> Void) {
    // A save may take several steps, and a change may take several files.
    let settling = EventLoop.Timer(on: loop, action: action)
    watch = EventLoop.Watch(file.number, on: loop) { [unowned(unsafe) self] in
      if readChanges() { settling.fire(after: .milliseconds(50)) }
    }
  }

  /// Call it before letting go of a watch that has started, as another thread may hold the last reference.
  package func stop() { watch = nil }

  @discardableResult
  private func addWatch(on path: String, for events: UInt32) -> Int32 {
    inotify_add_watch(file.number, path, events | UInt32(IN_MASK_ADD))
  }

  /// Returns whether any of the waiting events matters. A thread that polls `descriptor` calls it in place of `start`.
  package func readChanges() -> Bool {
    var bytes = ((try? file.read(upTo: 4096)) ?? [])[...]
    var hasChanged = false
    // The header of a `struct inotify_event` is four 32-bit numbers. The name follows, padded with NULs.
    typealias Header = (watch: Int32, event: UInt32, cookie: UInt32, nameSize: UInt32)
    while bytes.count >= MemoryLayout<Header>.size {
      let header = bytes.withUnsafeBytes { $0.loadUnaligned(as: Header.self) }
      let name = bytes.dropFirst(MemoryLayout<Header>.size).prefix(Int(header.nameSize))
      let wanted = events[header.watch]?[name.prefix { $0 != 0 }.text] ?? 0
      if header.event & (wanted | Self.vanishing | UInt32(IN_Q_OVERFLOW | IN_UNMOUNT)) != 0 { hasChanged = true }
      bytes = bytes[name.endIndex...]
    }
    return hasChanged
  }
}
