import CSystem
import VitrineSystem

/// A console that we read keys from one by one, unechoed. Its settings are put back when the last reference goes.
final class Terminal {
  let path: String
  /// Set when another program, such as a getty, has taken the terminal from us.
  private(set) var isHungUp = false

  private let file: FileDescriptor
  private let guardian: Guardian?
  private var saved = termios()
  private var isRaw = false
  private var decoder = KeyDecoder()
  private var watch: EventLoop.Watch?

  init(path: String, loop: EventLoop, guardian: Guardian?, onKey: @escaping (Key) -> Void) throws(Errno) {
    let file = try FileDescriptor(path: path, flags: O_RDWR | O_NONBLOCK)
    var saved = termios()
    try systemCall { tcgetattr(file.number, &saved) }
    (self.path, self.file, self.guardian, self.saved) = (path, file, guardian, saved)
    guardian?.remember(saved, ofTerminal: path)
    keepRaw()
    // What was typed before has been echoed, and was not meant for us.
    tcflush(file.number, TCIFLUSH)
    watch = EventLoop.Watch(file.number, on: loop) { [unowned(unsafe) self] in
      withExtendedLifetime(self) { read(onKey: onKey) }
    }
  }

  deinit {
    Self.restore(saved, on: file)
    guardian?.remember(nil, ofTerminal: path)
  }

  /// Nil if this is not a virtual terminal.
  var hasCapsLock: Bool? {
    var flags: UInt8 = 0
    return vitrine_ioctl(file.number, UInt(KDGKBLED), &flags) == 0 ? Int32(flags) & K_CAPSLOCK != 0 : nil
  }

  /// Makes it raw, again if another program has reset it.
  func keepRaw() {
    var settings = termios()
    guard tcgetattr(file.number, &settings) == 0, settings.c_lflag & Self.cooking != 0 || !isRaw else { return }
    settings.c_lflag &= ~Self.cooking
    settings.c_iflag &= ~tcflag_t(IXON | ISTRIP)
    withUnsafeMutableBytes(of: &settings.c_cc) { ($0[Int(VMIN)], $0[Int(VTIME)]) = (1, 0) }
    isRaw = tcsetattr(file.number, TCSANOW, &settings) == 0
  }

  /// What a stuck line does not take is lost.
  func write(_ text: String) { try? file.write(Array(text.utf8)) }

  static func restore(_ saved: termios, at path: String) {
    if let file = try? FileDescriptor(path: path, flags: O_RDWR | O_NONBLOCK) { restore(saved, on: file) }
  }

  private static var cooking: tcflag_t { tcflag_t(ICANON | ECHO | ECHONL | ISIG | IEXTEN) }

  /// Settings that another program has made since are left alone.
  private static func restore(_ saved: termios, on file: FileDescriptor) {
    var (saved, current) = (saved, termios())
    guard tcgetattr(file.number, &current) == 0, current.c_lflag & cooking == 0 else { return }
    // The rest of a password must not reach the next reader.
    tcflush(file.number, TCIFLUSH)
    tcsetattr(file.number, TCSANOW, &saved)
  }

  private func read(onKey: (Key) -> Void) {
    // Only a virtual terminal delivers a key's bytes together. Elsewhere, a lone Esc may be the start of an arrow key.
    let hasEscapeKey = hasCapsLock != nil
    do throws(Errno) {
      let input = try Secret()
      guard try input.read(from: file, upTo: 1024) > 0 else { throw Errno(EIO) }
      withExtendedLifetime(input) {
        for (index, byte) in input.bytes.enumerated() {
          if let key = decoder.decode(byte, isLast: hasEscapeKey && index == input.count - 1) { onKey(key) }
        }
      }
    } catch {
      if error.code != EAGAIN { (isHungUp, watch) = (true, nil) }
    }
  }
}
