import Foundation
import Testing
import VitrineControl
import VitrineDaemon
import VitrineModel
import VitrineSystem

/// A real socket in a folder of its own, served on a virtual clock.
final class ServerTests {
  let loop = EventLoop(clock: .virtual)
  let folder = FileManager.default.temporaryDirectory.appending(path: UUID().uuidString).path
  var path: String { folder + "/socket" }
  var handled: [String] = []

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  /// Serves until nothing is left to do.
  func settle() { loop.run(until: loop.now + .seconds(1)) }

  func makeServer(replying reply: Reply = .ok()) throws -> ControlServer {
    let server = ControlServer(listener: try SocketListener(path: path), loop: loop)
    server.handler = { [unowned self] request, answer in
      handled.append(request.line)
      answer(reply)
    }
    return server
  }

  func connect(sending text: String = "") throws -> FileDescriptor {
    let client = try UnixSocket.connect(to: path, patience: 60)
    try client.write(Array(text.utf8))
    return client
  }

  func received(by client: FileDescriptor) throws -> String {
    String(decoding: try client.read(upTo: 4096), as: UTF8.self)
  }

  @Test func repliesKeepTheirOrderWhenOneComesLate() throws {
    let server = try makeServer()
    var finishRelease: ((Reply) -> Void)?
    server.handler = { request, reply in
      if case .release = request { finishRelease = reply } else { reply(.error("two\nlines")) }
    }
    let client = try connect(sending: "release\nresume\n")
    settle()
    finishRelease?(.ok(["late"]))
    settle()
    #expect(try received(by: client) == "late\nok\nerror: two lines\n")
    server.close()
  }

  @Test func commandsOfAClientThatHasLeftAreCarriedOut() throws {
    let server = try makeServer()
    _ = try connect(sending: "\u{FEFF}resume\r\n\r\n# note\nreload\nquit")
    settle()
    #expect(handled == ["resume", "reload", "quit"])
    server.close()
  }

  @Test func aClientThatNeverReadsIsNoLongerServed() throws {
    let server = try makeServer(replying: .ok([String(repeating: "x", count: 10_000)]))
    let flooder = try connect(sending: String(repeating: "status\n", count: 10_000))
    let polite = try connect(sending: "resume\n")
    settle()
    #expect(handled.count < 1000 && handled.contains("resume"))
    withExtendedLifetime((flooder, polite)) { server.close() }
  }

  @Test func aFloodLetsTimersRun() throws {
    let server = try makeServer()
    server.handler = { [loop] _, reply in
      loop.skip(100_000)
      reply(.ok())
    }
    var firedAt: Int64?
    let timer = EventLoop.Timer(on: loop) { [loop] in firedAt = loop.now }
    timer.deadline = .milliseconds(5)
    _ = try connect(sending: String(repeating: "resume\n", count: 2000))
    loop.run(until: .milliseconds(20))
    #expect(try #require(firedAt) <= .milliseconds(6) && timer.deadline == nil)
    server.close()
  }

  @Test func silentClientsCannotLockOthersOut() throws {
    let server = try makeServer()
    let feeder = try connect(sending: "resume\n")
    settle()
    let silent = try (0..<ControlServer.connectionLimit).map { _ in try connect() }
    settle()
    settle()
    try feeder.write(Array("reload\n".utf8))
    let late = try connect(sending: "quit\n")
    settle()
    #expect(try received(by: late) == "ok\n" && received(by: silent[0]) == "")
    #expect(handled == ["resume", "reload", "quit"])
    server.close()
  }

  @Test func briefClientsPushOutNeitherEachOtherNorTheFeeders() throws {
    let server = try makeServer()
    let feeders = try (0..<ControlServer.connectionLimit).map { _ in try connect(sending: "resume\n") }
    settle()
    let brief = try (0..<100).map { _ in try connect() }
    loop.run(until: loop.now + .milliseconds(100))
    for client in brief {
      try client.write(Array("reload\n".utf8))
      shutdown(client.number, Int32(SHUT_WR))
    }
    settle()
    for feeder in feeders { try feeder.write(Array("status\n".utf8)) }
    settle()
    #expect(try brief.allSatisfy { try received(by: $0) == "ok\n" })
    #expect(try feeders.allSatisfy { try received(by: $0) == "ok\nok\n" })
    server.close()
  }

  @Test func aServedSocketIsRefusedAndAStaleOneTakenOver() throws {
    var first: SocketListener? = try SocketListener(path: path)
    #expect(throws: SocketListener.Failure.alreadyServed) { try SocketListener(path: self.path) }
    #expect(try FileManager.default.attributesOfItem(atPath: path)[.posixPermissions] as? Int == 0o600 && first != nil)
    first = nil
    #expect(Files.kind(at: path) == nil)
    _ = try UnixSocket.listen(at: path)
    _ = try SocketListener(path: path)
  }

  @Test func aFileInTheSocketsPlaceIsLeftAlone() throws {
    try Files.makeFolder(folder)
    try Files.write([1], to: path)
    #expect(throws: SocketListener.Failure.other("File exists")) { try SocketListener(path: self.path) }
    #expect(try Files.read(path, limit: 1) == [1])
  }
}
