import CLoader
import VitrineSystem

/// The shared objects of this process, which are the ones that a copy of the program needs.
struct LoadedLibraries {
  /// The dynamic loader, by the path that the program names.
  private(set) var loader: String?
  private(set) var others: [String] = []

  init() {
    var next = vitrine_loader().r_map
    while let object = next?.pointee {
      next = object.l_next
      // The program's own name is empty, and the kernel's vDSO has no folder.
      let path = String(cString: object.l_name)
      guard path.utf8.contains(UInt8(ascii: "/")) else { continue }
      if object.l_addr == vitrine_loader().r_ldbase { loader = path } else { others.append(path) }
    }
  }

  /// Where the C library is. The loader looks there even with no cache and no LD_LIBRARY_PATH.
  var standardFolder: String {
    others.first { FilePath.name(of: $0).hasPrefix("libc.so") }.map(FilePath.folder) ?? "/lib"
  }
}
