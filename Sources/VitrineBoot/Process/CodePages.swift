import CSystem
import VitrineSystem

/// The pages of the program and its libraries that a process has touched. They count towards its memory.
enum CodePages {
  /// Lets go of them, and then runs `body`. The kernel maps each again from its cache when it is next used.
  static func release(then body: () -> Void = {}) {
    // Nothing is freed between the release and `body`, as that would touch more code.
    addressRanges().withUnsafeBufferPointer { ranges in
      for range in ranges { madvise(UnsafeMutableRawPointer(bitPattern: range.lowerBound), range.count, MADV_DONTNEED) }
      body()
    }
  }

  /// The addresses that hold the program and its libraries just as they are in their files.
  private static func addressRanges() -> [Range<Int>] {
    let maps = (try? Files.read("/proc/self/maps", limit: 1 << 20)) ?? []
    return maps[...].lines.compactMap { line -> Range<Int>? in
      // The fields are the addresses, the permissions, the offset in the file, its device, its inode and its path.
      let fields = line.words
      guard fields.count > 5, fields[5].hasPrefix("/") else { return nil }
      // Other read-only parts of a file hold relocations, which would be lost.
      guard fields[1] == "r-xp" || (fields[1] == "r--p" && Int(fields[2], radix: 16) == 0) else { return nil }
      let ends = fields[0].split(separator: "-").compactMap { Int($0, radix: 16) }
      return ends.count == 2 ? ends[0]..<ends[1] : nil
    }
  }
}
