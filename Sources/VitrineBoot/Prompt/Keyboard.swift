import VitrineScene
import VitrineSystem

/// The consoles that someone may be sitting at: the active virtual terminal, and any serial ones.
final class Keyboard {
  enum Use {
    case none
    /// Only the keyboard beside the screen, and only until another program takes its terminal.
    case glancing
    case everyConsole
  }

  var onKey: (Key) -> Void = { _ in }
  private(set) var terminals: [Terminal] = []

  private let loop: EventLoop
  private let guardian: Guardian?
  private let chosenPath: String?
  private var use = Use.none
  private var wasHungUp = false

  init(loop: EventLoop, terminal: String?, guardian: Guardian?) {
    (self.loop, self.guardian, chosenPath) = (loop, guardian, terminal.map { FilePath.join("/dev", $0) })
  }

  var hasCapsLock: Bool { terminals.contains { $0.hasCapsLock == true } }

  /// Opens and closes terminals to suit, and undoes what other programs have done to those that stay open.
  func keep(for new: Use) {
    if terminals.contains(where: { $0.isHungUp }) { wasHungUp = true }
    terminals.removeAll { $0.isHungUp }
    for terminal in terminals { terminal.keepRaw() }
    guard new != use || new == .everyConsole else { return }
    use = new
    let paths = new == .everyConsole ? [mainPath] + serialPaths : new == .glancing && !wasHungUp ? [mainPath] : []
    terminals.removeAll { !paths.contains($0.path) }
    for path in paths where !terminals.contains(where: { $0.path == path }) {
      let terminal = try? Terminal(path: path, loop: loop, guardian: guardian) {
        [unowned(unsafe) self] in onKey($0)
      }
      if let terminal { terminals.append(terminal) }
    }
  }

  private var mainPath: String { chosenPath ?? Self.activeDevices(of: "tty0")?.first ?? "/dev/tty1" }

  private var serialPaths: [String] {
    guard chosenPath == nil else { return [] }
    return (Self.activeDevices(of: "console") ?? []).filter { !Self.isVirtualTerminal($0) }
  }

  private static func isVirtualTerminal(_ path: String) -> Bool {
    path.hasPrefix("/dev/tty") && Int(path.dropFirst("/dev/tty".count)) != nil
  }

  /// The devices that /dev/tty0 or /dev/console stands for.
  private static func activeDevices(of name: String) -> [String]? {
    (try? Files.read("/sys/class/tty/\(name)/active", limit: 4096))?.split { $0 <= 0x20 }.map { "/dev/" + $0.text }
  }
}
