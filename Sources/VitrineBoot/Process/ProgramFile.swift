import CSystem
import VitrineSystem

/// The file that `/proc/self/exe` names. Busybox's `killall` and `pidof` know a process by that name too.
enum ProgramFile {
  /// Has the kernel name the program `/` from now on. The process must have only one thread. Without root's rights, or
  /// before Linux 5.2, nothing changes.
  ///
  /// The kernel takes a new name only once nothing is mapped from the old one. So the same file is reached through a
  /// mount of its own, which is attached nowhere, and each mapping is moved over to that. No page is read again.
  static func dropName() {
    // A filter on system calls may answer one that mounts by killing the process.
    guard !vitrine_has_call_filter(), let name = Files.linkTarget(at: "/proc/self/exe"),
      let mount = try? FileDescriptor(owning: systemCall { vitrine_mount_alone("/proc/self/exe") }),
      let file = try? FileDescriptor(path: "/proc/self/fd/\(mount.number)", flags: O_RDONLY)
    else { return }
    // The name may have spaces in it, and the list of mappings is split at those.
    let words = Array(name.utf8)[...].words
    for mapping in FileMapping.all where mapping.path == words { move(mapping, to: file) }
    vitrine_set_program_file(file.number)
    withExtendedLifetime((mount, file)) {}
  }

  /// The new mapping takes the old one's place in one step, since this code and its variables may be in it.
  private static func move(_ mapping: FileMapping, to file: FileDescriptor) {
    let size = mapping.addresses.count
    let access = mapping.isPristine ? mapping.protection : PROT_READ | PROT_WRITE
    guard mapping.protection & PROT_READ != 0,
      let old = UnsafeMutableRawPointer(bitPattern: mapping.addresses.lowerBound),
      let new = mmap(nil, size, access, MAP_PRIVATE, file.number, off_t(mapping.offset)), Int(bitPattern: new) != -1
    else { return }
    if !mapping.isPristine {
      let page = sysconf(Int32(_SC_PAGESIZE))
      for start in stride(from: 0, to: size, by: page) where memcmp(new + start, old + start, page) != 0 {
        memcpy(new + start, old + start, page)
      }
    }
    if mprotect(new, size, mapping.protection) != 0 || !vitrine_move_mapping(new, size, old) { munmap(new, size) }
  }
}
