import Foundation
import Testing
import VitrineModel
import VitrinePlayer
import VitrineRuntime

/// A source that the test pushes readings through.
private final class PushedSource: ValueSource {
  var deliver: ((Reading) -> Void)?

  func start(on loop: EventLoop, deliver: @escaping (Reading) -> Void) { self.deliver = deliver }

  func stop() { deliver = nil }
}

@Suite struct SourceTests {
  @Test func aFileIsReadAsPeopleSaveItUntilItsValueIsSet() throws {
    let kiosk = try Kiosk("values: {job: {source: file, path: job}, lo: {source: ip, interface: lo}}")
    try kiosk.write("\u{FEFF}$hostname\r\n", to: "job")
    kiosk.run(for: 3 * second)
    #expect(kiosk.value("job") == "$hostname" && kiosk.value("lo") == "127.0.0.1")
    try kiosk.player.set([("job", "given")])
    try kiosk.reload()
    kiosk.run(for: 3 * second)
    #expect(kiosk.value("job") == "given")
  }

  @Test func aJSONFileIsReadAtEachChangeAndCostsNothingInBetween() throws {
    let kiosk = try Kiosk("values: {job: {source: file, path: run/jobs/now.json, default: {}}}")
    let folder = kiosk.folder.path + "/run/jobs"
    func expect(_ text: String, within span: Nanoseconds = second / 10, line: Int = #line) throws {
      kiosk.run(for: span)
      #expect(kiosk.value("job") == text, "line \(line)")
      let wakeUps = kiosk.loop.wakeUps
      kiosk.run(for: day)
      #expect(kiosk.loop.wakeUps == wakeUps + 1, "line \(line)")
    }
    try expect("--")
    try kiosk.write("\u{FEFF}{\r\n  \"n\": 1\r\n}\r\n", to: "run/jobs/now.json")
    try expect(#"{"n":1}"#)
    for number in 2...3 {
      try kiosk.write(#"{"n":\#(number)}"#, to: "run/jobs/new")
      rename(folder + "/new", folder + "/now.json")
      try expect(#"{"n":\#(number)}"#)
    }

    // A writer that is slow to fill the file has two seconds, in which the old value stays.
    let writer = try #require(FileHandle(forWritingAtPath: folder + "/now.json"))
    try writer.truncate(atOffset: 0)
    kiosk.run(for: second)
    #expect(kiosk.value("job") == #"{"n":3}"#)
    try writer.write(contentsOf: Data(#"{"n":4}"#.utf8))
    try expect(#"{"n":4}"#, within: 2 * second)

    try FileManager.default.removeItem(atPath: folder)
    try expect("--")
    try kiosk.write("<html>", to: "run/jobs/now.json")
    try expect("--")
    #expect(kiosk.player.warnings.joined().contains("now.json: bad JSON at line 1, column 1"))
    try kiosk.write("[5]", to: "run/jobs/now.json")
    try expect("[5]")
    try writer.close()
  }

  @Test func aFileGoesStaleOnTimeAndKernelFilesArePolled() throws {
    let kiosk = try Kiosk(
      "values: {job: {source: file, path: job, staleAfter: 1min}, id: {source: file, path: /proc/sys/kernel/random/uuid}}"
    )
    try kiosk.write("busy", to: "job")
    let ids = [25, 25].map { span in
      kiosk.run(for: Int64(span) * second)
      return kiosk.value("id")
    }
    #expect(kiosk.value("job") == "busy" && ids[0] != ids[1])
    kiosk.run(for: 20 * second)
    #expect(kiosk.value("job") == "--")
  }

  @Test func aMinuteClockWakesOnlyAsEachMinuteTurns() throws {
    let kiosk = try Kiosk("values: {now: {source: clock, format: '%M'}}", wallTime: 6015 * second)
    kiosk.run(for: second)
    let wakeUps = kiosk.loop.wakeUps
    var seen: [String?] = []
    for time in [45 * second - 1, 45 * second, 105 * second - 1, 105 * second] {
      kiosk.loop.run(until: time)
      seen.append(kiosk.value("now"))
    }
    #expect(seen[0] != seen[1] && seen[1] == seen[2] && seen[2] != seen[3])
    #expect(kiosk.loop.wakeUps == wakeUps + 4)
  }

  @Test func aStillSceneNeverWakes() throws {
    let kiosk = try Kiosk("values: {message: Hi}\ntype: text\ntext: $message")
    kiosk.run(for: second)
    let wakeUps = kiosk.loop.wakeUps
    kiosk.run(for: day)
    #expect(kiosk.loop.wakeUps == wakeUps + 1)
  }

  @Test func aFailureIsNamedForAsLongAsItLasts() throws {
    let kiosk = try Kiosk("values: {heat: {source: file, path: heat, type: number}}")
    func warnings(after text: String?) throws -> String {
      if let text { try kiosk.write(text, to: "heat") }
      kiosk.run(for: 3 * second)
      return kiosk.player.warnings.joined()
    }
    #expect(try warnings(after: nil).hasSuffix("/heat: No such file or directory"))
    #expect(try warnings(after: "21,5").contains("21,5") && kiosk.value("heat") == "--")
    #expect(try warnings(after: String(repeating: "1", count: 70_000)).contains("Larger than the limit"))
    #expect(try warnings(after: "21.5") == "" && kiosk.value("heat") == "21.5")
  }

  @Test func aReloadFollowsAnEditedSource() throws {
    let kiosk = try Kiosk("values: {job: {source: file, path: one}}")
    for name in ["one", "two"] { try kiosk.write(name, to: name) }
    var seen: [String?] = []
    for declaration in ["source: file, path: one", "source: file, path: two", "default: fixed"] {
      try kiosk.write("values: {job: {\(declaration)}}", to: "scene.yaml")
      try kiosk.reload()
      kiosk.run(for: 3 * second)
      seen.append(kiosk.value("job"))
    }
    #expect(seen == ["one", "two", "fixed"])
  }

  @Test func aProgramsOwnSourceFeedsAValueWhileItCanBeSeen() throws {
    let kiosk = try Kiosk("values: {pump: {default: unknown, staleAfter: 10s}}")
    let source = PushedSource()
    #expect(throws: VitrineError.self) { try kiosk.player.attach(source, to: "pomp") }
    try kiosk.player.attach(source, to: "pump")
    kiosk.run(for: 8 * second)
    source.deliver?(.text("ok"))
    kiosk.run(for: 8 * second)
    try kiosk.reload()
    #expect(kiosk.value("pump") == "ok")
    kiosk.run(for: 3 * second)
    #expect(kiosk.value("pump") == "--")

    kiosk.player.runtime.release(patience: 0)
    kiosk.run(for: second)
    #expect(source.deliver == nil)
    kiosk.player.runtime.resume()
    kiosk.run(for: second)
    source.deliver?(.text("back"))
    #expect(kiosk.value("pump") == "back")
  }
}
