import CSystem
import VitrineDaemon
import VitrineDisplay
import VitrinePlayer
import VitrineSystem

/// One of psplash's commands.
package enum PsplashCommand: Equatable {
  case message(String)
  /// The share runs from -100 to 100. A negative bar fills from the right.
  case progress(percent: Int)
  case quit

  /// The commands in what was read. Each ends with NUL, a newline or the last byte. Unknown ones are left out.
  package static func parse(_ bytes: ArraySlice<UInt8>) -> [PsplashCommand] {
    bytes.split(whereSeparator: isTerminator).compactMap { line in
      let words = line.trimmed.split(separator: UInt8(ascii: " "), maxSplits: 1)
      switch (words.first?.text, words.count) {
      case ("MSG", 2): return .message(words[1].text)
      case ("PROGRESS", 2): return .progress(percent: min(max(strtol(words[1].text, nil, 10), -100), 100))
      case ("QUIT", _): return .quit
      default: return nil
      }
    }
  }

  static func isTerminator(_ byte: UInt8) -> Bool { byte == 0 || byte == UInt8(ascii: "\n") }
}

/// Carries out the commands that are written to psplash's FIFO.
final class PsplashFIFO {
  static var path: String { FilePath.join(Environment["PSPLASH_FIFO_DIR"] ?? "/run", "psplash_fifo") }

  private let file: FileDescriptor
  private let daemon: Daemon
  private var watch: EventLoop.Watch?
  /// The start of a command that a full pipe cut short.
  private var pending: [UInt8] = []

  /// All that a pipe holds.
  private static var capacity: Int { 64 << 10 }

  init(path: String, daemon: Daemon) throws(FileError) {
    self.daemon = daemon
    file = try Files.naming(path) { () throws(Errno) in
      if mkfifo(path, 0o660) != 0 && Errno.current.code != EEXIST { throw .current }
      // Being a writer too, we never see the last writer leave, and so never have to reopen it.
      let file = try FileDescriptor(path: path, flags: O_RDWR | O_NONBLOCK | O_NOFOLLOW)
      guard Int32(try file.status().st_mode) & S_IFMT == S_IFIFO else { throw Errno(EEXIST) }
      return file
    }
    watch = EventLoop.Watch(file.number, on: daemon.player.runtime.loop) { [unowned(unsafe) self] in read() }
  }

  private func read() {
    let count = (try? file.read(upTo: Self.capacity, appendingTo: &pending)) ?? 0
    // A pipe counts as full while its last page still has room.
    let isCutShort = count > Self.capacity - Int(PIPE_BUF)
    let end = (isCutShort ? pending.lastIndex(where: PsplashCommand.isTerminator) : nil) ?? pending.count
    let commands = PsplashCommand.parse(pending[..<end])
    pending = Array(pending[end...])

    var values: [String: String] = [:]
    for command in commands.prefix(while: { $0 != .quit }) {
      if case .message(let text) = command { values["message"] = text }
      if case .progress(let percent) = command {
        values["progress"] = "\(abs(percent))%"
        values["reversed"] = "\(percent < 0)"
      }
    }
    for (name, text) in values.sorted(by: { $0.key < $1.key }) { daemon.player.offer(name, text) }
    if commands.contains(.quit) { daemon.quit(retain: false) }
  }
}
