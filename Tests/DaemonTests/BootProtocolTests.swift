import Foundation
import Testing
import VitrineBoot
import VitrineControl
import VitrineModel
import VitrineSystem

private func bytes(_ text: String) -> ArraySlice<UInt8> { Array(text.utf8)[...] }

@Suite struct PlymouthTests {
  @Test func requestsAreTheSameHoweverTheyAreCut() {
    let long = String(repeating: "x", count: 255)
    // The third has the length byte that Debian's client gives 255 bytes, and the fourth a length that is too short.
    let stream = bytes("P\0M\u{2}\u{3}hi\0U\u{2}\0\(long)\0*\u{2}\u{1}Key\0Q\u{2}\u{1}\0Q\u{2}\u{2}\u{1}\0Z\0")
    let expected: [PlymouthRequest] = [
      .init(.ping), .init(.showMessage, "hi"), .init(.updateStatus, long), .init(.password, "Key"), .init(.quit, ""),
      .init(.quit, "\u{1}"), .init(nil),
    ]
    for step in [1, 2, 3, 7, 1000] {
      var (pending, found) = (ArraySlice<UInt8>(), [PlymouthRequest]())
      for start in stride(from: 0, to: stream.count, by: step) {
        pending += stream[start...].prefix(step)
        while let request = PlymouthRequest(takingFrom: &pending) { found.append(request) }
      }
      #expect(found == expected && pending.isEmpty)
    }
    #expect(expected[0].bytes + expected[1].bytes == Array(stream.prefix(8)))
  }

  @Test func theServerCopesWithRudeClients() throws {
    let loop = EventLoop(clock: .virtual)
    let path = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path
    defer { try? Files.remove(path) }
    let server = PlymouthServer(listener: try UnixSocket.listen(at: path), loop: loop, user: geteuid())
    var (handled, hangUps) = (0, 0)
    server.handler = {
      handled += 1
      $1.reply(.yes)
    }
    server.onHangUp = { _ in hangUps += 1 }
    func connect(sending text: String) throws -> FileDescriptor {
      let client = try UnixSocket.connect(to: path, patience: 60)
      try client.write(Array(text.utf8))
      return client
    }
    func settle() { withExtendedLifetime(server) { loop.run(until: loop.now + .seconds(1)) } }

    _ = try connect(sending: "U\u{2}\u{2}a\0A\0")
    settle()
    #expect(handled == 2 && hangUps == 1, "one that leaves without its replies is still served")

    let endless = try connect(sending: "M\u{2}\u{9}" + String(repeating: "x", count: 70_000))
    settle()
    #expect(hangUps == 2 && handled == 2)
    #expect((try? endless.read(upTo: 1)) ?? [] == [])

    let hasty = try connect(sending: String(repeating: "P\0", count: 5000))
    var replies: [UInt8] = []
    while replies.count < 5000 {
      settle()
      try hasty.read(upTo: 5000, appendingTo: &replies)
    }
    #expect(replies == Array(repeating: 6, count: 5000), "one that reads late loses no reply")
  }

  @Test func aDiskCheckCoversTheMessagesWhileItLasts() {
    var messages = PlymouthMessages()
    for text in ["one", "fsckd-cancel-msg:Ctrl+C"] { messages.show(text) }
    messages.diskCheck = DiskCheck(status: "fsckd:2:7,5:a:b")
    #expect(messages.text == "a:b\nCtrl+C" && messages.diskCheck?.percent == "7.5")
    messages.endDiskCheck()
    #expect(messages.text == "one" && DiskCheck(status: "fsckd.service") == nil)
  }
}

@Suite struct PromptTests {
  @Test func sequencesAreNotTyped() {
    let (a, bracket) = (KeyPress.byte(0x61), KeyPress.byte(0x5B))
    let table: [(String, [KeyPress])] = [
      ("a\r\na\n\r", [a, .enter, a, .enter, .enter]), ("\u{1B}", [.escape]), ("[a", [bracket, a]),
      ("\u{1B}[Aa", [a]), ("\u{1B}[3~a", [a]), ("\u{1B}[[Aa", [a]), ("\u{1B}OPa", [a]), ("\u{1B}[1;5Ca", [a]),
      ("\u{1B}[\r", [.enter]),
    ]
    for (text, keys) in table {
      var decoder = KeyDecoder()
      let input = bytes(text)
      #expect(input.indices.compactMap { decoder.decode(input[$0], isLast: $0 == input.count - 1) } == keys)
    }
  }

  @Test func whatIsErasedIsWiped() throws {
    let secret = try Secret()
    for byte in "aé世".utf8 { secret.append(byte) }
    let page = secret.bytes
    #expect(secret.characterCount == 3)
    secret.removeLastCharacter()
    #expect(Array(page) == [0x61, 0xC3, 0xA9, 0, 0, 0])
    secret.removeAll()
    secret.removeLastCharacter()
    #expect(Array(page) == [0, 0, 0, 0, 0, 0] && secret.count == 0)
  }
}

@Suite struct BootTests {
  @Test func psplashCommands() {
    let table: [(String, [PsplashCommand])] = [
      ("MSG a b\0PROGRESS 7\nQUIT", [.message("a b"), .progress(percent: 7), .quit]),
      ("MSG a\r\n\0\0", [.message("a")]),
      ("MSG\0MSG \0PROGRESS\0quit\0", []),
      ("PROGRESS 12abc\0PROGRESS x", [.progress(percent: 12), .progress(percent: 0)]),
      ("PROGRESS -99999999999999999999999", [.progress(percent: -100)]),
    ]
    for (text, commands) in table { #expect(PsplashCommand.parse(bytes(text)) == commands) }
  }

  @Test func theBarAlwaysMovesOnAndNeverEnds() {
    var estimate = ProgressEstimate()
    for report in [0.5, 0.1, .nan, -1, 0.9, .infinity] {
      estimate.report(report)
      for step in 0..<200 {
        let before = estimate.shown
        estimate.advance(seconds: 0.5)
        #expect(estimate.shown >= before && estimate.shown < 1)
        if report.isFinite { #expect(estimate.shown > before) }
        if report == 0.5 && step < 5 { #expect(step == 0 ? estimate.shown < 0.4 : estimate.shown > 0.4) }
      }
    }
  }
}
