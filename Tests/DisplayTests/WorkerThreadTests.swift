import CSystem
import Testing
import VitrineModel
import VitrineSystem

/// The real threads that `FakeWorker` stands in for.
struct WorkerThreadTests {
  @Test func theLoopTurnsWhileAJobIsBlockedAndCompletionsComeInOrder() throws {
    let loop = EventLoop()
    let worker = try WorkerThread(on: loop)
    let gate = try FileDescriptor.pipe()
    var order: [String] = []
    worker.run({ _ = try? gate.reading.read(upTo: 1) }, then: { order.append("blocked") })
    let finish = {
      order.append("queued")
      loop.stop()
    }
    worker.run({}, then: finish)
    #expect(!worker.finish(within: .milliseconds(1)))
    let opener = EventLoop.Timer(on: loop) {
      order.append("timer")
      try? gate.writing.write([1])
    }
    opener.fire(after: .milliseconds(1))
    withExtendedLifetime((worker, opener)) { loop.run(until: loop.now + .seconds(60)) }
    #expect(order == ["timer", "blocked", "queued"])
  }

  @Test func droppingAWorkerNeitherWaitsNorLosesItsJobs() throws {
    let gate = try FileDescriptor.pipe()
    let result = try FileDescriptor.pipe()
    do {
      let worker = try WorkerThread(on: EventLoop())
      worker.run({ _ = try? gate.reading.read(upTo: 1) }, then: {})
      worker.run({ try? result.writing.write([7]) }, then: {})
    }
    try gate.writing.write([1])
    #expect(try result.reading.read(upTo: 1) == [7])
  }
}
