import CSystem
import VitrineSystem

/// A console that we read keys from one by one, unechoed. Its settings are put back when the last reference goes.
final class Terminal {
  let path: String
  /// This is set when another program, such as a getty, has taken the terminal from us.
  private(set) var isHungUp = false

  private let file: FileDescriptor
  private let guardian: Guardian?
  private var saved = termios()
  private var isRaw = false
  private var decoder = KeyDecoder()
  private var watch: EventLoop.Watch?

  init(_ file: FileDescriptor, path: String, loop: EventLoop, guardian: Guardian?, onKey: @escaping (KeyPress) -> Void)
    throws(Errno)
  {
    var saved = termios()
    try systemCall { tcgetattr(file.number, &saved) }
    self.path = path
    self.file = file
    self.guardian = guardian
    self.saved = saved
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

  /// It is nil if this is not a virtual terminal.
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
    withUnsafeMutableBytes(of: &settings.c_cc) { characters in
      characters[Int(VMIN)] = 1
      characters[Int(VTIME)] = 0
    }
    isRaw = tcsetattr(file.number, TCSANOW, &settings) == 0
  }

  /// What a stuck line does not take is lost.
  func write(_ text: String) { try? file.write(Array(text.utf8)) }

  /// This is for the guardian's process, which can start no thread.
  static func restore(_ saved: termios, at path: String) {
    if let file = try? FileDescriptor(path: path, flags: O_RDWR | O_NONBLOCK) {
      restore(saved, on: file)
      // Closing could wait for a stuck line, so it is left to the end of the process.
      _ = Unmanaged.passRetained(file)
    }
  }

  /// The settings by which the kernel edits and echoes lines, and turns keys into signals.
  private static var cooking: tcflag_t { tcflag_t(ICANON | ECHO | ECHONL | ISIG | IEXTEN) }

  /// Settings that another program has made since are left alone.
  private static func restore(_ saved: termios, on file: FileDescriptor) {
    var saved = saved
    var current = termios()
    guard tcgetattr(file.number, &current) == 0, current.c_lflag & cooking == 0 else { return }
    // The rest of a password must not reach the next reader.
    tcflush(file.number, TCIFLUSH)
    tcsetattr(file.number, TCSANOW, &saved)
  }

  private func read(onKey: (KeyPress) -> Void) {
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
      guard error.code != EAGAIN else { return }
      isHungUp = true
      watch = nil
    }
  }
}
