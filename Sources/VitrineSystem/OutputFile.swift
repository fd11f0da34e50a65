import CSystem

/// The one way to write a file. The new contents take the place of the old only on `commit`, and all at once.
///
/// Until then they are in a draft that has no name, so the kernel removes it however the process ends. A link is
/// followed and kept, even if it dangles. Pipes, devices and /dev/stdout cannot be replaced, and are written directly.
package final class OutputFile {
  private let path: String
  private var file: FileDescriptor
  /// The name that the draft is to take. It is nil after `commit`, and for a file that is written directly.
  private var destination: String?

  /// Fails if that would replace one of `inputs`. `format` is the usual ending for the contents, such as `png`.
  package init(path: String, format: String, sparing inputs: InputFiles) throws(FileError) {
    try inputs.checkReplacing(path, by: format)
    self.path = path
    let destination = try Files.naming(path) { () throws(Errno) in try Self.destination(of: path) }
    self.destination = destination
    file = try Files.naming(path) { () throws(Errno) in
      if let destination { return try Self.openDraft(for: destination) }
      // An inherited descriptor may be a socket, which cannot be opened again.
      if let number = Self.inheritedDescriptor(at: path) { return try FileDescriptor(duplicating: number) }
      return try FileDescriptor(path: path, flags: O_WRONLY | O_APPEND)
    }
    var old = stat()
    if let destination, stat(destination, &old) == 0 { file.takeOwnerAndPermissions(of: old) }
  }

  /// Adds bytes at the end. If a regular file has no room for them all, it gets none.
  package func write(_ bytes: [UInt8]) throws(FileError) {
    let length = try Files.naming(path, file.status).st_size
    do { try file.write(bytes) } catch {
      _ = ftruncate(file.number, length)
      throw FileError(path: path, reason: .system(error))
    }
  }

  /// Lets everyone run the file.
  package func makeExecutable() throws(FileError) {
    try Files.naming(path) { () throws(Errno) in _ = try systemCall { fchmod(file.number, 0o755) } }
  }

  /// Puts the file in place, and waits until the disk has it. A file that grows may be written and committed again.
  package func commit() throws(FileError) {
    try Files.naming(path) { () throws(Errno) in
      try file.synchronize()
      guard let destination else { return }
      let hold = SignalHold()
      try giveDraft(name: destination)
      hold.end()
      Files.synchronizeFolder(FilePath.folder(of: destination))
    }
    destination = nil
  }

  /// The descriptor that a path such as /dev/stdout or /dev/fd/3 stands for.
  package static func inheritedDescriptor(at path: String) -> Int32? {
    let standard = ["/dev/stdout": STDOUT_FILENO, "/dev/stderr": STDERR_FILENO]
    return FilePath.folder(of: path) == "/dev/fd" ? Int32(FilePath.name(of: path)) : standard[path]
  }

  /// The end of the links that start at `path`, or nil if what is there can only be written directly.
  private static func destination(of path: String) throws(Errno) -> String? {
    // An inherited descriptor may lead to a regular file, but the shell holds that open.
    if inheritedDescriptor(at: path) != nil { return nil }
    // The kernel follows the links first, so that it can refuse a loop, or a stranger's link in /tmp.
    if access(path, F_OK) != 0 && Errno.current.code != ENOENT { throw .current }
    guard Files.kind(at: path) ?? .regular == .regular else { return nil }
    var end = path
    while let target = Files.linkTarget(at: end) { end = FilePath.join(FilePath.folder(of: end), target) }
    return end
  }

  private static func openDraft(for destination: String) throws(Errno) -> FileDescriptor {
    let folder = FilePath.folder(of: destination)
    if let draft = try? FileDescriptor(path: folder, flags: O_RDWR | vitrine_unnamed_file()) { return draft }
    // FAT and NFS cannot make a file with no name, but they can take a file's name away.
    let hold = SignalHold()
    let name = temporaryName(beside: destination)
    let draft = try FileDescriptor(path: name, flags: O_RDWR | O_CREAT | O_EXCL)
    unlink(name)
    hold.end()
    return draft
  }

  /// Only `rename` can replace a file, so the draft may need a name of its own for a moment.
  private func giveDraft(name destination: String) throws(Errno) {
    func link(as name: String) -> Bool {
      linkat(AT_FDCWD, "/proc/self/fd/\(file.number)", AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0
    }
    if link(as: destination) { return }
    let name = Self.temporaryName(beside: destination)
    do throws(Errno) {
      if !link(as: name) { try copyDraft(to: name) }
      try systemCall { rename(name, destination) }
    } catch {
      unlink(name)
      throw error
    }
  }

  /// A draft cannot be linked if it has lost a name, or if /proc is not mounted.
  private func copyDraft(to name: String) throws(Errno) {
    let copy = try FileDescriptor(path: name, flags: O_WRONLY | O_CREAT | O_EXCL)
    copy.takeOwnerAndPermissions(of: try file.status())
    try systemCall { lseek(file.number, 0, SEEK_SET) }
    while case let bytes = try file.read(upTo: 1 << 20), !bytes.isEmpty { try copy.write(bytes) }
    try copy.synchronize()
    file = copy
  }

  private static func temporaryName(beside path: String) -> String {
    FilePath.join(FilePath.folder(of: path), ".vitrine-\(UInt64.random(in: 0 ... .max))")
  }
}

/// Keeps signals from this thread while files have temporary names. They are delivered when the hold ends.
@frozen @usableFromInline package struct SignalHold: ~Copyable {
  @usableFromInline var earlierMask = sigset_t()

  package init() {
    var all = sigset_t()
    sigfillset(&all)
    pthread_sigmask(SIG_BLOCK, &all, &earlierMask)
  }

  // Embedded Swift must be able to see this from the modules that use the type.
  @inlinable deinit {
    var mask = earlierMask
    pthread_sigmask(SIG_SETMASK, &mask, nil)
  }

  /// Ends the hold here. An error that is thrown earlier ends it too.
  package consuming func end() {}
}

extension FileDescriptor {
  /// `fsync`. Some file systems report a full disk only now. Pipes and terminals have nothing to wait for.
  fileprivate func synchronize() throws(Errno) {
    do { try systemCall { fsync(number) } } catch { if error.code != EINVAL { throw error } }
  }

  /// Does as much of that as this user and the file system allow.
  fileprivate func takeOwnerAndPermissions(of other: stat) {
    _ = fchown(number, other.st_uid, other.st_gid)
    fchmod(number, other.st_mode & 0o777)
  }
}

extension Files {
  /// Replaces the file at `path` all at once, or leaves it as it was. `OutputFile` has the rules.
  package static func write(_ bytes: [UInt8], to path: String, format: String, sparing inputs: InputFiles)
    throws(FileError)
  {
    let file = try OutputFile(path: path, format: format, sparing: inputs)
    try file.write(bytes)
    try file.commit()
  }

  /// Writes a file for a caller that has read none, and whose name needs no check.
  package static func write(_ bytes: [UInt8], to path: String) throws(FileError) {
    try write(bytes, to: path, format: FilePath.ending(of: path), sparing: InputFiles([]))
  }

  /// Waits until the disk has the names in a folder. Writing to a folder does not need the right to read it, and this
  /// does, so a failure is no error.
  package static func synchronizeFolder(_ path: String) {
    try? FileDescriptor(path: path, flags: O_DIRECTORY).synchronize()
  }

  /// The text of the symbolic link at `path`, or nil if there is none.
  package static func linkTarget(at path: String) -> String? {
    var bytes = [UInt8](repeating: 0, count: Int(PATH_MAX))
    let count = readlink(path, &bytes, bytes.count)
    return count > 0 ? bytes[..<count].text : nil
  }
}
