import CSystem
import VitrineSystem

/// A name that must not outlast the daemon, such as the pid file's.
struct OwnedFile {
  let path: String
  /// The folder is held open, so that the name can be removed after the folder has moved, as /run does at switch-root.
  let folder: FileDescriptor

  /// Makes the folder if it is missing, but not the file.
  init(path: String) throws(FileError) {
    let parent = FilePath.folder(of: path)
    try Files.makeFolder(parent)
    self.path = path
    folder = try Files.naming(parent) { () throws(Errno) in try FileDescriptor(path: parent, flags: O_DIRECTORY) }
  }

  func remove() { unlinkat(folder.number, FilePath.name(of: path), 0) }
}
