import CSystem

/// A file that takes the place of the old one only on `commit`, so that a failure leaves nothing half-written.
///
/// A link is followed and kept. Pipes, devices and /dev/stdout cannot be replaced, and are written directly.
package final class OutputFile {
  private let path: String
  private let file: FileDescriptor
  private var pendingRename: (from: String, to: String)?

  package init(path: String) throws(FileError) {
    self.path = path
    (file, pendingRename) = try Files.naming(path) { () throws(Errno) in try Self.open(path) }
  }

  deinit {
    if let pendingRename { unlink(pendingRename.from) }
  }

  /// Adds bytes at the end.
  package func write(_ bytes: [UInt8]) throws(FileError) {
    try Files.naming(path) { () throws(Errno) in try file.write(bytes) }
  }

  /// Puts the file in place.
  package func commit() throws(FileError) {
    guard let (draft, target) = pendingRename else { return }
    try Files.naming(path) { () throws(Errno) in
      // Some file systems report a full disk only now, and a power cut must not leave an empty file for a good one.
      if Files.kind(at: target) != nil { try systemCall { fsync(file.number) } }
      try systemCall { rename(draft, target) }
    }
    pendingRename = nil
  }

  private static func open(_ path: String) throws(Errno) -> (FileDescriptor, (from: String, to: String)?) {
    // Standard output may be a regular file that the shell holds open, or a socket that cannot be reopened.
    if path == "/dev/stdout" { return (try FileDescriptor(duplicating: STDOUT_FILENO), nil) }
    let kind = Files.kind(at: path)
    if kind == .other || kind == .folder || path.hasPrefix("/dev/fd/") || path == "/dev/stderr" {
      return (try FileDescriptor(path: path, flags: O_WRONLY | O_APPEND), nil)
    }
    let target = Files.resolve(path) ?? path
    let draft = FilePath.join(FilePath.folder(of: target), ".vitrine-\(UInt64.random(in: 0 ... .max))")
    let file = try FileDescriptor(path: draft, flags: O_WRONLY | O_CREAT | O_EXCL)
    var old = stat()
    if stat(target, &old) == 0 { fchmod(file.number, old.st_mode & 0o777) }
    return (file, (draft, target))
  }
}
