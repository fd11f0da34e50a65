import CSystem

/// The pages of the program and its libraries that a process has touched. They count towards its memory.
enum CodePages {
  /// Lets go of them, and then runs `body`. The kernel maps each again from its cache when it is next used.
  static func release(then body: () -> Void = {}) {
    let pristine = FileMapping.all.compactMap { $0.isPristine ? $0.addresses : nil }
    // Nothing is freed between the release and `body`, as that would touch more code.
    pristine.withUnsafeBufferPointer { ranges in
      for range in ranges { madvise(UnsafeMutableRawPointer(bitPattern: range.lowerBound), range.count, MADV_DONTNEED) }
      body()
    }
  }
}
