import Testing
import VitrineControl
import VitrineModel
import VitrinePlayer

@testable import VitrineSnapshot

@Suite struct ScriptTests {
  private func read(_ text: String) throws -> Script { try Script(bytes: Array(text.utf8), file: "s") }
  private func timeline(_ script: Script) -> [String] {
    script.steps.map { "\($0.time.secondsText) \($0.action.text)" }
  }

  @Test func readsSettingsAndCommandsHoweverTheyAreSaved() throws {
    let clean = """
      # A boot
      scene my scene.yaml
      sizes 320x240 64x48
      times 2 0
      set progress=10%
      rotate 90
      background #102030
      tolerance 2
      allow 3
      ignore 4x5+6+7

      0.5 set progress=0.5 message=Disk #1
      1 resize 100x50
      1 format rgb565
      1.25 snapshot dark
      3 end
      """
    let typed =
      "\u{FEFF}"
      + clean.replacing("320x240 ", with: "320X240,\t").replacing("0.5 set", with: "  500ms  SET").replacing(
        "1.25", with: "+0.25s"
      )
      .replacing("my scene.yaml", with: "'my scene.yaml'").replacing("\n", with: " \r\n")
    for text in [clean, typed, clean.replacing("\n", with: "\r")] {
      let script = try read(text)
      #expect(
        timeline(script) == [#"0.5 set progress="0.5" message="Disk #1""#, "1 resize 100x50", "1 format rgb565"])
      #expect(script.scene == "my scene.yaml" && script.sizes.map(\.description) == ["320x240", "64x48"])
      #expect(script.snapshots.map(\.name) == ["0s", "dark", "2s"] && script.end == 3_000_000_000)
      #expect(script.setup.rotation == .quarter && script.setup.background == Color(hex: 0x102030))
      #expect(
        script.tolerance == Tolerance(channel: 2, pixels: 3, ignoring: [PixelRect(x: 6, y: 7, width: 4, height: 5)]))
      #expect(script.values.map(\.text) == ["10%"])
    }
  }

  @Test func errorsNameTheLineAndTheCause() {
    let table = [
      ("\r\n\r\nsise 1x1", "s:3: expected a time, or scene"), ("1 end\nset a=1", "s:2: expected a time, since"),
      (String(repeating: "ignore 1x1+0+0\n", count: 1001), "s:1001: a script may ignore at most 1,000"),
      ("2 end\n1 end", "s:2: the time 1 is before 2"), ("1,5 end", "\"1,5\""), ("times 0,5", "\"0,5\""),
      ("-1 end", "from 0 to 3600"), ("3600 end\n+1 end", "from 0 to 3600"), ("1e999 end", "from 0 to 3600"),
      ("1 jump", "found \"jump\""), ("1", "found nothing"), ("1 set", "NAME=VALUE"), ("1 rotate 45", "90, 180"),
      ("1 resize 99999x1", "16384"), ("1 unplug now", "the end of the line"), ("1 snapshot ../up", "a name"),
      ("1 snapshot a\n2 snapshot A", "already"), ("tolerance 255", "0 to 254"), ("ignore 1x1", "+X+Y"),
      ("1\u{A0}end", "no-break space"), ("61min end", "from 0 to 3600"), ("background mud", "a colour"),
      ("scene", "a theme"), ("1\0 \0e\0", "not UTF-8"),
    ]
    for (text, reason) in table { #expect(complaint { _ = try read(text) }.contains(reason), "\(text)") }
  }

  @Test func aBadValueNamesItsLine() {
    let message = complaint { try Replay(read("\n1 set progres=1"), scene: "retro").run(until: .seconds(1)) }
    #expect(message.hasPrefix("s:2: ") && message.contains("progres"))
  }

  @Test func aRecordingHoldsAcceptedValuesAndDisplayChanges() throws {
    let display = OffscreenDisplay(options: DisplayOptions(), paintsFrames: false)
    display.isPluggedIn = false
    display.info.size = PixelSize(width: 64, height: 48)
    let loop = EventLoop(clock: .virtual)
    let player = ScenePlayer(try SceneRequest(name: "retro", values: [("progress", "5%")]).load()) {
      Runtime(display: display, loop: loop, content: $0)
    }
    var bytes: [UInt8] = []
    let recorder = ScriptRecorder(following: player) { bytes += $0 }
    let events: [() -> Void] = [
      { display.isPluggedIn = true }, { try? player.set([("message", "a \"b\"\n9 unplug")]) },
      { try? player.set([("password", "refused")]) }, { display.info.rotation = .half },
      { player.runtime.release(patience: 0) }, { player.runtime.resume() }, { display.isPluggedIn = false },
    ]
    for event in events {
      event()
      loop.run(until: loop.now + .seconds(1))
    }
    recorder.finish()

    let script = try Script(bytes: bytes, file: "boot.script")
    let expected = ["0 resize 64x48", "0 plug", #"1 set message="a \"b\"\n9 unplug""#, "3 rotate 180", "6 unplug"]
    #expect(timeline(script) == expected && script.end == .seconds(7))
    #expect(script.scene == "retro" && !script.setup.isPluggedIn && script.values.map(\.text) == ["5%"])
  }
}
