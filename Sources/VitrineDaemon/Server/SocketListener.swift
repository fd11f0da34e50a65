import CSystem
import VitrineControl
import VitrineSystem

/// The control socket's place in the file system, which it gives up when the last reference goes.
package final class SocketListener {
  package enum Failure: Error, Equatable {
    case alreadyServed
    case other(String)
  }

  let socket: FileDescriptor
  private let name: String
  /// The folder is held open, so that the name can be removed after the folder has moved, as /run does at switch-root.
  private let folder: FileDescriptor
  private var inode = ino_t(0)

  /// Takes over a socket that nobody serves. Only root, the members of `group`, and `owner` or else our own user can
  /// connect.
  package init(path: String, owner: uid_t? = nil, group: String? = nil) throws(Failure) {
    let groupID = group.flatMap { getgrnam($0)?.pointee.gr_gid ?? gid_t($0) }
    if let group, groupID == nil { throw .other("there is no group \(group.jsonQuoted)") }
    try? Files.makeFolder(FilePath.folder(of: path))
    do throws(Errno) {
      let folder = try FileDescriptor(path: FilePath.folder(of: path), flags: O_RDONLY | O_DIRECTORY)
      // Two daemons that start together must not both find the socket stale. Anyone may hold this lock, so the wait is short.
      for _ in 0..<100 {
        if flock(folder.number, LOCK_EX | LOCK_NB) == 0 || Errno.current.code != EWOULDBLOCK { break }
        usleep(2000)
      }
      defer { flock(folder.number, LOCK_UN) }
      try Self.removeStaleSocket(at: path)
      socket = try UnixSocket.listen(at: path)
      self.folder = folder
      name = FilePath.name(of: path)
      inode = currentInode ?? 0
      if let owner { try systemCall { fchownat(folder.number, name, owner, .max, AT_SYMLINK_NOFOLLOW) } }
      if let groupID {
        try systemCall { chown(path, geteuid(), groupID) }
        try systemCall { chmod(path, 0o660) }
      }
    } catch {
      throw error.code == EADDRINUSE ? .alreadyServed : .other(error.description)
    }
  }

  deinit {
    if currentInode == inode { unlinkat(folder.number, name, 0) }
  }

  private var currentInode: ino_t? {
    var status = stat()
    return fstatat(folder.number, name, &status, AT_SYMLINK_NOFOLLOW) == 0 ? status.st_ino : nil
  }

  private static func removeStaleSocket(at path: String) throws(Errno) {
    var status = stat()
    guard lstat(path, &status) == 0 else { return }
    guard status.st_mode & mode_t(S_IFMT) == mode_t(S_IFSOCK) else { throw Errno(EEXIST) }
    do {
      _ = try UnixSocket.connect(to: path, patience: 1)
    } catch {
      if error.code == ECONNREFUSED { try systemCall { unlink(path) } }
    }
  }
}
