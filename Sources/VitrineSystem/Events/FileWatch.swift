// Editors and deployment tools replace files, links and whole folders, so a path is watched along its whole length:
// each folder and link on it for going away, and the last folder that exists for the next name on it.

import CSystem
import VitrineModel

/// Reports when what any of some paths leads to has changed. Its folders may have gone by then, so watch it anew.
package final class FileWatch {
  /// What `watchOnly` reports of the file or folder itself.
  package enum Aspect {
    /// Any write, and a change of its time.
    case contents
    /// A new name in it, and a change of who may open one.
    case entries
  }

  package enum Change {
    /// A file has been written to and is still open.
    case underWay
    case finished
  }

  /// The only descriptor that `add` and `watchOnly` need.
  package var descriptor: Int32 { file.number }

  private let file: FileDescriptor
  /// For each of inotify's watches, the names in its folder that matter and the events that count for each. The
  /// empty name stands for what is watched itself, and for every name in it.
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
    guard let (folder, name) = watchWay(to: path) else { return }
    // What is missing may come back as a folder or a link, which has no event but its creation.
    let isMissing = Files.kind(at: FilePath.join(folder, name)) == nil
    addWatch(on: folder, for: Self.saving | (isMissing ? UInt32(IN_CREATE) : 0), of: name)
  }

  /// Watches one path in place of all others, so that what happens to its neighbours wakes nobody while it exists. Call
  /// it again after each change. It may block, and run on any thread while no other uses the watch.
  ///
  /// Returns false if changes may go unreported, as they do in /proc and /sys and on network mounts.
  @discardableResult
  package func watchOnly(_ aspect: Aspect, of path: String) -> Bool {
    for number in events.keys { inotify_rm_watch(file.number, number) }
    events = [:]
    guard let (folder, name) = watchWay(to: path) else { return false }
    let end = FilePath.join(folder, name)
    if Files.kind(at: end) == nil {
      addWatch(on: folder, for: UInt32(IN_CREATE | IN_MOVED_TO), of: name)
      if Files.kind(at: end) == nil { return events[-1] == nil && Self.reportsChanges(at: folder) }
      // It has come just now, and may be any part of the way.
      return watchOnly(aspect, of: path)
    }
    // A file that is replaced while someone has it open only loses a link, which counts as one of its attributes.
    addWatch(on: end, for: UInt32(IN_ATTRIB | (aspect == .entries ? IN_CREATE : IN_MODIFY | IN_CLOSE_WRITE)))
    return events[-1] == nil && Self.reportsChanges(at: end)
  }

  /// Whether the file system is one whose every change passes through this kernel.
  private static func reportsChanges(at path: String) -> Bool {
    // In order: tmpfs, ramfs, ext4, XFS, Btrfs, F2FS, overlayfs, FAT, exFAT, UBIFS, JFFS2, SquashFS, EROFS and ZFS.
    let types: [UInt32] = [
      0x0102_1994, 0x8584_58F6, 0xEF53, 0x5846_5342, 0x9123_683E, 0xF2F5_2010, 0x794C_7630, 0x4D44, 0x2011_BAB0,
      0x2405_1905, 0x72B6, 0x7371_7368, 0xE0F5_E1E2, 0x2FC1_2FC1,
    ]
    var system = statfs()
    return statfs(path, &system) == 0 && types.contains(UInt32(truncatingIfNeeded: system.f_type))
  }

  /// Watches the folders and links that lead to `path`. Returns the last folder, and the next name in it.
  private func watchWay(to path: String) -> (folder: String, name: String)? {
    var folder = FilePath.isAbsolute(path) ? "/" : "."
    var names = FilePath.parts(of: path)[...]
    var linkCount = 0
    while let name = names.popFirst(), linkCount < Self.linkLimit {
      let step = FilePath.join(folder, name)
      if let target = Files.linkTarget(at: step) {
        linkCount += 1
        addWatch(on: step, for: UInt32(IN_DONT_FOLLOW))
        names = FilePath.parts(of: target) + names
        if FilePath.isAbsolute(target) { folder = "/" }
      } else if Files.kind(at: step) == .folder && !names.isEmpty {
        addWatch(on: step, for: 0)
        folder = step
      } else {
        return (folder, name)
      }
    }
    return nil
  }

  /// Runs `action` after each change, including any since `add`.
  package func start(on loop: EventLoop, action: @escaping () -> Void) {
    // A save may take several steps, and a change may take several files.
    let settling = EventLoop.Timer(on: loop, action: action)
    watch = EventLoop.Watch(file.number, on: loop) { [unowned(unsafe) self] in
      if readChanges() != nil { settling.fire(after: .milliseconds(50)) }
    }
  }

  /// Call it before letting go of a watch that has started, as another thread may hold the last reference.
  package func stop() { watch = nil }

  /// Going away is always reported. A watch that fails is noted under -1.
  private func addWatch(on path: String, for wanted: UInt32, of name: String = "") {
    let number = inotify_add_watch(file.number, path, wanted | Self.vanishing | UInt32(IN_MASK_ADD))
    events[number, default: [:]][name, default: 0] |= wanted
  }

  /// Returns the last of the waiting changes that matters. A thread that polls `descriptor` calls it in place of `start`.
  package func readChanges() -> Change? {
    var bytes = ((try? file.read(upTo: 4096)) ?? [])[...]
    var change: Change?
    // The header of a `struct inotify_event` is four 32-bit numbers. The name follows, padded with NULs.
    typealias Header = (watch: Int32, event: UInt32, cookie: UInt32, nameSize: UInt32)
    while bytes.count >= MemoryLayout<Header>.size {
      let header = bytes.withUnsafeBytes { $0.loadUnaligned(as: Header.self) }
      let name = bytes.dropFirst(MemoryLayout<Header>.size).prefix(Int(header.nameSize))
      let names = events[header.watch] ?? [:]
      let wanted = names[name.prefix { $0 != 0 }.text, default: 0] | names["", default: 0]
      if header.event & (wanted | Self.vanishing | UInt32(IN_Q_OVERFLOW | IN_UNMOUNT)) != 0 {
        change = header.event == IN_MODIFY ? .underWay : .finished
      }
      bytes = bytes[name.endIndex...]
    }
    return change
  }
}
