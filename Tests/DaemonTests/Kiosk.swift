import Foundation
import Testing
import VitrineDaemon
import VitrineModel
import VitrinePlayer
import VitrineRuntime
import VitrineScene

let second: Nanoseconds = 1_000_000_000
let day = 86_400 * second

/// A folder that is removed with the last reference to it.
final class ScratchFolder {
  let path = FileManager.default.temporaryDirectory.appending(path: "vitrine-\(UUID())").path

  deinit { try? FileManager.default.removeItem(atPath: path) }

  func write(_ text: String, to name: String) throws {
    let file = URL(filePath: path + "/" + name)
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: file)
  }
}

/// A daemon that plays a scene offscreen on the virtual clock.
final class Kiosk {
  let loop = EventLoop(clock: .virtual)
  let folder = ScratchFolder()
  private let daemon: Daemon
  var player: ScenePlayer { daemon.player }

  init(_ scene: String, wallTime: Nanoseconds = Nanoseconds(Date().timeIntervalSince1970) * second) throws {
    try folder.write(scene, to: "scene.yaml")
    loop.skipWallClock(wallTime, suspended: false)
    var options = DaemonOptions(scene: folder.path + "/scene.yaml")
    options.socketPath = folder.path + "/socket"
    options.display.backend = .offscreen
    options.display.mode.fallback = .size(PixelSize(width: 96, height: 64))
    daemon = try Daemon(options: options, loop: loop)
  }

  func write(_ text: String, to name: String) throws { try folder.write(text, to: name) }

  func run(for span: Nanoseconds) { loop.run(until: loop.now + span) }

  func reload() throws {
    var outcome: VitrineError??
    daemon.reload { outcome = $0 }
    try #require(outcome == .some(nil))
  }

  func value(_ name: String) -> String? { player.value(of: name) }

  var pixels: [UInt32] { player.runtime.snapshot()!.withUnsafePixels { Array($0) } }
  var frames: (shown: Int, missed: Int) {
    (player.runtime.screens[0].statistics.shown, player.runtime.screens[0].statistics.missed)
  }
}
