import Foundation
import Testing
import VitrineControl
import VitrineModel
import VitrinePlayer
import VitrineRuntime
import VitrineScene

@Suite struct PageTests {
  let scene = """
    values: {page: {options: [a, b, c], cycle: 5s}, unit: {options: [C, F]}, note: none}
    keys:
      KEY_RIGHT, tap: step page
      key_left: step page back
      BTN_0: set page=c note=Two words
      0x2F0: wake
    """

  /// The page just before and at each of some times, in seconds.
  private func pages(of kiosk: Kiosk, around times: Int64...) -> String {
    times.flatMap { [$0 * second - 1, $0 * second] }.map { time in
      kiosk.loop.run(until: time)
      return kiosk.value("page") ?? "?"
    }.joined()
  }

  private func press(_ name: String, on kiosk: Kiosk) throws { try kiosk.player.press(#require(InputKey(name: name))) }

  @Test func aPageTurnsOnTimeAndWakesForNothingElse() throws {
    let kiosk = try Kiosk(scene)
    #expect(pages(of: kiosk, around: 5, 10, 15) == "abbcca")
    let wakeUps = kiosk.loop.wakeUps
    kiosk.run(for: 50 * second)
    #expect(kiosk.loop.wakeUps == wakeUps + 10)
  }

  @Test func aPressRestartsTheWaitAndAReloadDoesNot() throws {
    let kiosk = try Kiosk(scene)
    kiosk.run(for: 4 * second)
    try press("tap", on: kiosk)
    #expect(pages(of: kiosk, around: 5, 9, 11) == "bbbccc")
    try kiosk.reload()
    #expect(pages(of: kiosk, around: 12, 14) == "ccca")
  }

  @Test func keysStepBothWaysAndSet() throws {
    let kiosk = try Kiosk(scene)
    let seen = try ["KEY_LEFT", "KEY_RIGHT", "BTN_TOUCH", "0x2f0", "BTN_0"].map { name in
      try press(name, on: kiosk)
      return kiosk.value("page") ?? "?"
    }
    #expect(seen.joined() == "cabbc" && kiosk.value("note") == "Two words")
    #expect(throws: VitrineError("the scene's `keys` do not name KEY_UP")) { try press("KEY_UP", on: kiosk) }
    #expect(throws: VitrineError("'note' has no `options` to step through")) { try kiosk.player.step("note") }
  }

  @Test func aDarkScreenKeepsItsPageAndThePressThatLightsItChangesNothing() throws {
    let kiosk = try Kiosk(scene)
    kiosk.player.runtime.blankingDelay = 7 * second
    kiosk.run(for: 103 * second)
    #expect(kiosk.player.runtime.state == .blanked)
    try press("tap", on: kiosk)
    #expect(pages(of: kiosk, around: 104, 108) == "bbbc" && kiosk.player.runtime.state == .showing)
  }

  @Test(arguments: [
    ("values: {p: {default: 1, cycle: 1s}}", "only a value that has `options` can cycle"),
    ("values: {p: {options: [up, down], source: link, cycle: 1s}}", "cannot cycle too"),
    ("values: {p: {options: [a, b], cycle: 0}}", "a time from 0.1s"),
    ("keys: {enter: wake}", "did you mean 'KEY_ENTER'?"),
    ("keys: {KEY_ENTR: wake}", "did you mean 'KEY_ENTER'?"),
    ("keys: {0x300: wake}", "unknown key"),
    ("keys: {tap: wake, BTN_TOUCH: wake}", "given twice"),
    ("keys: {tap: quit}", "expected step NAME"),
    ("keys: [tap]", "a mapping from keys to commands"),
    ("keys: {tap: step pgae}\nvalues: {page: {options: [a]}}", "did you mean 'page'?"),
    ("keys: {tap: step n}\nvalues: {n: 1}", "no `options`"),
    ("keys: {tap: set n=many}\nvalues: {n: 1}", "n: expected a number"),
  ])
  func mistakesAreNamed(text: String, message: String) throws {
    let folder = ScratchFolder()
    try folder.write(text, to: "scene.yaml")
    let error = #expect(throws: SceneError.self) { try Scene.load(folder.path + "/scene.yaml") }
    #expect(error?.description.contains(message) == true, "\(error?.description ?? "")")
  }

  @Test func keysHaveTheNumbersOfTheKernelsHeader() throws {
    let header = try String(contentsOfFile: "/usr/include/linux/input-event-codes.h", encoding: .utf8)
    var codes: [String: UInt16] = [:]
    for line in header.split(separator: "\n") {
      let words = line.split(whereSeparator: \.isWhitespace).map(String.init)
      guard words.count > 2, words[0] == "#define" else { continue }
      codes[words[1]] = codes[words[2]] ?? UInt16(words[2]) ?? UInt16(words[2].dropFirst(2), radix: 16)
    }
    #expect(InputKey.names.count > 600)
    #expect(InputKey(name: "28")?.code == codes["KEY_ENTER"] && InputKey(name: "1") == nil)
    for name in InputKey.names.dropFirst() {
      let key = try #require(InputKey(name: name))
      #expect(key.code == codes[name] && InputKey(name: key.name) == key, "\(name)")
    }
  }
}
