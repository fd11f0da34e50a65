import Foundation
import VitrineDaemon
import VitrineModel
import VitrineRuntime

@testable import VitrineBoot

/// A daemon's whole life on the virtual clock, with clients of all three protocols and someone at the keyboard.
///
/// Each line is a letter and then the bytes to send: `c` and `d` are control clients, `p` and `q` Plymouth's, `f` is the
/// FIFO and `k` the keyboard. A capital hangs that client up, and `w` waits for three seconds.
func fuzzDaemon(_ bytes: [UInt8]) {
  check(getuid() == 0, "this is root, if only in a user namespace, as Plymouth's socket wants")
  let lines = bytes.split(separator: UInt8(ascii: "\n")).prefix(24)
  do { try Session(hasOwnPrompt: bytes.count & 1 == 1).play(lines) } catch { check(false, "a daemon starts: \(error)") }
}

private final class Session {
  private let loop = EventLoop(clock: .virtual)
  private let keyboard: FileDescriptor
  private let boot: BootDaemon
  private let fifo: PsplashFIFO
  private var clients: [UInt8: FileDescriptor] = [:]

  init(hasOwnPrompt: Bool) throws {
    var (master, terminal): (Int32, Int32) = (-1, -1)
    check(openpty(&master, &terminal, nil, nil, nil) == 0, "there is a terminal")
    defer { close(terminal) }
    keyboard = FileDescriptor(owning: master)
    _ = fcntl(master, F_SETFL, O_NONBLOCK)

    let scene = """
      values: {progress: 0, message: "", state: booting, mode: "", status: "", fsck: 0, error: false, reversed: false,
        \(hasOwnPrompt ? "prompt: '', answer: ''" : "")}
      sublayers: [{type: bar, value: $progress, visibleIn: booting}]
      """
    var (options, bootOptions) = (DaemonOptions(scene: scratchFile(Array(scene.utf8))), BootOptions())
    (options.socketPath, options.blankingDelay) = ("control", .seconds(2))
    (options.display.backend, options.display.frameRateLimit) = (.offscreen, 10)
    options.display.mode.fallback = .size(PixelSize(width: 48, height: 32))
    bootOptions.terminal = String(cString: ttyname(terminal))
    unlink("plymouth")
    boot = try BootDaemon(options: options, boot: bootOptions, listener: UnixSocket.listen(at: "plymouth"), loop: loop)
    fifo = try PsplashFIFO(path: "fifo", daemon: boot.daemon)
  }

  func play(_ lines: ArraySlice<ArraySlice<UInt8>>) {
    var rest = lines
    var timer: EventLoop.Timer?
    timer = EventLoop.Timer(on: loop) { [self] in
      guard let line = rest.popFirst(), let letter = line.first else { return loop.stop() }
      send(line.dropFirst(), as: letter)
      timer?.fire(after: letter == UInt8(ascii: "w") ? .seconds(3) : .milliseconds(20))
    }
    timer?.fire(after: 0)
    boot.daemon.run()
    timer = nil
  }

  private func send(_ bytes: ArraySlice<UInt8>, as letter: UInt8) {
    switch Unicode.Scalar(letter) {
    case "c", "d": _ = try? client(letter, of: "control")?.send(bytes + [UInt8(ascii: "\n")])
    case "p", "q":
      var rest = bytes + [0]
      // Moving to a new root would take the fuzzer away from its files.
      while let request = PlymouthRequest(takingFrom: &rest), request.kind != .newRoot {
        _ = try? client(letter, of: "plymouth")?.send(request.bytes[...])
      }
    case "f": try? FileDescriptor(path: "fifo", flags: O_WRONLY | O_NONBLOCK).write(Array(bytes))
    case "k":
      try? keyboard.write(Array(bytes))
      // The kernel passes keys on from a thread of its own.
      usleep(500)
    default: clients[letter | 0x20] = nil
    }
  }

  private func client(_ letter: UInt8, of path: String) -> FileDescriptor? {
    if clients[letter] == nil, let socket = try? UnixSocket.connect(to: path, patience: 1) {
      _ = fcntl(socket.number, F_SETFL, O_NONBLOCK)
      clients[letter] = socket
    }
    return clients[letter]
  }
}
