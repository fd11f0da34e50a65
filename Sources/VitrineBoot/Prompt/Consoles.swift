import CSystem
import VitrineSystem

/// The terminals that someone may be sitting at: the active virtual terminal, and any serial consoles.
final class Consoles {
  /// What keys are wanted for. Only a question takes a terminal back from another program that has hung us up.
  enum Listening {
    case nothing
    /// Esc comes only from the keyboard beside the screen.
    case escapeKey
    case keystrokes
    case answers
  }

  var onKey: (KeyPress) -> Void = { _ in }
  /// The terminals that keys are being read from.
  private(set) var terminals: [Terminal] = []

  private let loop: EventLoop
  private let guardian: Guardian?
  private let chosenPath: String?
  private var listening = Listening.nothing
  private var serialPorts: [String: FileDescriptor] = [:]
  private var hungUpPaths: Set<String> = []

  /// `terminal` names the only one to use.
  init(loop: EventLoop, terminal: String?, guardian: Guardian?) {
    self.loop = loop
    self.guardian = guardian
    chosenPath = terminal.map { FilePath.join("/dev", $0) }
  }

  var hasCapsLock: Bool { terminals.contains { $0.hasCapsLock == true } }

  /// Opens and closes terminals to suit, and undoes what other programs have done to those that stay open.
  func listen(for wanted: Listening) {
    hungUpPaths.formUnion(terminals.filter { $0.isHungUp }.map { $0.path })
    terminals.removeAll { $0.isHungUp }
    for terminal in terminals { terminal.keepRaw() }
    guard wanted != listening || wanted == .answers else { return }
    listening = wanted
    let paths: [String] =
      switch wanted {
      case .nothing: []
      case .escapeKey: [mainPath].filter { !hungUpPaths.contains($0) }
      case .keystrokes: allPaths.filter { !hungUpPaths.contains($0) }
      case .answers: allPaths
      }
    terminals.removeAll { !paths.contains($0.path) }
    for path in paths where !terminals.contains(where: { $0.path == path }) {
      guard let file = open(path) else { continue }
      let terminal = try? Terminal(file, path: path, loop: loop, guardian: guardian) { [unowned(unsafe) self] in
        onKey($0)
      }
      if let terminal { terminals.append(terminal) }
    }
  }

  /// Lets Esc be read again from terminals that a program has had and left.
  func forgetHangUps() {
    listen(for: .nothing)
    hungUpPaths = []
  }

  /// The path of the virtual terminal that is on screen.
  static var activeTerminal: String { activeDevices(of: "tty0").first ?? "/dev/tty1" }

  /// Writes to every console, whether or not its keys are being read.
  func write(_ text: String) {
    for path in allPaths { try? open(path)?.write(Array(text.utf8)) }
  }

  /// Lets go of every terminal.
  func close() {
    listen(for: .nothing)
    serialPorts = [:]
  }

  private func open(_ path: String) -> FileDescriptor? {
    guard let file = try? FileDescriptor(path: path, flags: O_RDWR | O_NONBLOCK), isatty(file.number) == 1 else {
      return nil
    }
    guard !Self.isVirtualTerminal(path) else { return file }
    // The last close of a serial port waits up to 30 seconds for its output to drain, and any new open waits with it.
    // So each port stays open until we are done, and is then closed in the background.
    file.closesInBackground = true
    serialPorts[path] = file
    return file
  }

  private var mainPath: String { chosenPath ?? Self.activeTerminal }

  private var allPaths: [String] {
    [mainPath] + (chosenPath == nil ? Self.activeDevices(of: "console").filter { !Self.isVirtualTerminal($0) } : [])
  }

  static func isVirtualTerminal(_ path: String) -> Bool {
    path.hasPrefix("/dev/tty") && Int(path.dropFirst("/dev/tty".count)) != nil
  }

  /// The devices that /dev/tty0 or /dev/console stands for.
  private static func activeDevices(of name: String) -> [String] {
    ((try? Files.read("/sys/class/tty/\(name)/active", limit: 4096)) ?? [])[...].words.map { "/dev/" + $0 }
  }
}
