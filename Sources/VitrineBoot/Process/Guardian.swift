import CSystem
import VitrineSystem

/// A second process, which sleeps until the daemon has gone and then undoes whatever the daemon could not.
///
/// Without it, a SIGKILL would leave a dead picture, a terminal with no line editing, and a pid file that keeps systemd
/// from asking for passwords itself.
final class Guardian {
  /// What is to be undone, in memory that both processes share.
  private struct Will {
    var restoreConsole: (@convention(c) () -> Void)?
    var ownsFiles = true
    var terminals = InlineArray<8, RawTerminal>(repeating: RawTerminal())
  }

  private struct RawTerminal {
    /// Ends in NUL. Empty while the slot is free.
    var path = InlineArray<128, UInt8>(repeating: 0)
    var saved = termios()

    var name: String { withUnsafeBytes(of: path) { String(decoding: $0.prefix { $0 != 0 }, as: UTF8.self) } }
  }

  /// Never unmapped, since the crash handler writes to it for as long as the process lives.
  private let will: UnsafeMutablePointer<Will>

  /// Call it before any thread starts and before much is loaded: the new process keeps a copy of this one's memory.
  init(files: [OwnedFile], servesPasswords: Bool) throws(Errno) {
    let page = mmap(nil, MemoryLayout<Will>.size, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)
    guard let page, Int(bitPattern: page) != -1 else { throw .current }
    will = page.initializeMemory(as: Will.self, repeating: Will(), count: 1)
    let lifeline = try FileDescriptor.pipe()
    // With one root between them, the guardian follows the daemon through switch-root.
    if try systemCall(vitrine_fork_sharing_root) == 0 {
      Self.detach(keeping: files.map { $0.folder.number } + [lifeline.reading.number])
      Self.sleep(untilClosed: lifeline.reading.number)
      Self.carryOut(will.pointee, files: files, servesPasswords: servesPasswords)
      _exit(0)
    }
    // Only the end of the process closes this.
    _ = Unmanaged.passRetained(lifeline.writing)
    CrashHandler.sharedCleanUp = page.assumingMemoryBound(to: Optional<@convention(c) () -> Void>.self)
  }

  /// Says that the daemon has removed its files itself.
  func forgetFiles() { will.pointee.ownsFiles = false }

  /// Says what a terminal's settings were before it was made raw, or with nil that they have been put back.
  func remember(_ saved: termios?, ofTerminal path: String) {
    let slots = will.pointee.terminals.indices
    guard let slot = slots.first(where: { will.pointee.terminals[$0].name == (saved == nil ? path : "") }) else {
      return
    }
    var entry = RawTerminal()
    if let saved, path.utf8.count < entry.path.count {
      entry.saved = saved
      withUnsafeMutableBytes(of: &entry.path) { $0.copyBytes(from: path.utf8) }
    }
    will.pointee.terminals[slot] = entry
  }

  /// Takes another name and ignores polite signals, so that what is aimed at the daemon misses.
  private static func detach(keeping kept: [Int32]) {
    ProcessName.replace(by: "@guard")
    setsid()
    for signal in [SIGTERM, SIGINT, SIGHUP] { vitrine_ignore_signal(signal) }
    for number in 3..<Int32(256) where !kept.contains(number) { close(number) }
  }

  /// Meanwhile it lets go of the pages of code that getting here has touched, once the daemon has had time to start.
  private static func sleep(untilClosed lifeline: Int32) {
    var request = pollfd(fd: lifeline, events: Int16(POLLIN), revents: 0)
    if poll(&request, 1, 250) > 0 { return }
    // Nothing is freed before the sleep, as that would touch more code.
    codeRanges().withUnsafeBufferPointer { ranges in
      for range in ranges { madvise(UnsafeMutableRawPointer(bitPattern: range.lowerBound), range.count, MADV_DONTNEED) }
      while poll(&request, 1, -1) <= 0 {}
    }
  }

  /// The addresses that hold the program and its libraries just as they are in their files.
  private static func codeRanges() -> [Range<Int>] {
    let maps = (try? Files.read("/proc/self/maps", limit: 1 << 20)) ?? []
    return maps.split(separator: UInt8(ascii: "\n")).compactMap { line -> Range<Int>? in
      let fields = line.split(separator: UInt8(ascii: " ")).map { $0.text }
      guard fields.count > 5, fields[5].hasPrefix("/") else { return nil }
      // Other read-only parts of a file hold relocations, which would be lost.
      guard fields[1] == "r-xp" || (fields[1] == "r--p" && Int(fields[2], radix: 16) == 0) else { return nil }
      let ends = fields[0].split(separator: "-").compactMap { Int($0, radix: 16) }
      return ends.count == 2 ? ends[0]..<ends[1] : nil
    }
  }

  private static func carryOut(_ will: Will, files: [OwnedFile], servesPasswords: Bool) {
    for slot in will.terminals.indices where !will.terminals[slot].name.isEmpty {
      Terminal.restore(will.terminals[slot].saved, at: will.terminals[slot].name)
    }
    will.restoreConsole?()
    guard will.ownsFiles else { return }
    for file in files { file.remove() }
    Log.write("the daemon ended abruptly; the console has been given back")
    // systemd passed over its own password agent when it saw the pid file, and does not look again.
    if servesPasswords && Files.kind(at: "/run/systemd/system") != nil {
      _ = system("systemctl --no-block start systemd-ask-password-console.path")
    }
  }
}
