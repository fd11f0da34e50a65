// A user's program. Its arguments are how it runs the runtime, and what it does meanwhile.

import Foundation
import Vitrine

@main @MainActor struct Updates {
  let player: ScenePlayer

  static func main() throws {
    let file = FileManager.default.temporaryDirectory.appending(path: "\(UUID()).yaml")
    try "{values: {tint: black}, backgroundColor: $tint}".write(to: file, atomically: false, encoding: .utf8)
    let program = Self(player: try ScenePlayer(showing: file.path, options: DisplayOptions(backend: .offscreen)))
    try FileManager.default.removeItem(at: file)

    Task { try await program.work(CommandLine.arguments[2]) }
    if CommandLine.arguments[1] == "blocking" {
      program.player.runtime.run()
      say("returned")
      return
    }
    Task {
      await program.player.runtime.runAsync()
      say("returned")
      exit(0)
    }
    dispatchMain()
  }

  func work(_ job: String) async throws {
    try await settle()
    nonisolated(unsafe) let root = player.runtime.screens[0].tree.root
    switch job {
    case "update": try await update(root)
    case "trespass": Thread.detachNewThread { root.opacity = 0 }
    default: say("idle")
    }
  }

  func update(_ root: Layer) async throws {
    say("sequence")
    let (tints, feed) = AsyncStream<String>.makeStream()
    Task.detached {
      for tint in ["red", "blue"] { feed.yield(tint) }
      feed.finish()
    }
    for await tint in tints {
      try player.set("tint", to: tint)
      try await report()
    }

    say("thread")
    Thread.detachNewThread { Runtime.post { try? player.set("tint", to: "lime") } }
    try await report()

    say("queue")
    DispatchQueue.global().async { DispatchQueue.main.async { try? player.set("tint", to: "yellow") } }
    try await report()

    say("animation")
    say("\(await root.play(BasicAnimation(.opacity, from: 0, to: 1)))")
    await root.animate(duration: 0.1) { root.backgroundColor = .white }
    try await report()
    player.runtime.stop()
  }

  /// Waits until frames have been shown, and no more are due.
  func settle(after shown: Int = 0) async throws {
    while player.runtime.isMoving || player.runtime.screens.first?.statistics.shown ?? 0 <= shown {
      try await Task.sleep(for: .milliseconds(20))
    }
  }

  /// Prints the screen's colour, once the runtime has drawn a change by itself.
  func report() async throws {
    try await settle(after: framesReported)
    framesReported = player.runtime.screens[0].statistics.shown
    say(String(player.runtime.snapshot()?.withUnsafePixels { $0[0] } ?? 0, radix: 16))
  }
}

@MainActor var framesReported = 1

func say(_ line: String) { FileHandle.standardOutput.write(Data((line + "\n").utf8)) }
