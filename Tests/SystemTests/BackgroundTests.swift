import Foundation
import Testing
import VitrineSystem

@Suite struct BackgroundTests {
  let loop = EventLoop()

  @Test func aJobHasOnlyTheDescriptorsThatItKeepsAndItsResultComesBack() throws {
    let pipe = try FileDescriptor.pipe()
    let numbers = [pipe.reading.number, pipe.writing.number]
    var areOpen: [Bool] = []
    let job = BackgroundJob(on: loop, keeping: [numbers[1]]) {
      numbers.map { fcntl($0, F_GETFD) >= 0 }
    } completion: {
      areOpen = $0
    }
    loop.waitForJobs(atMost: nil) { job.isRunning }
    #expect(areOpen == [false, true] && fcntl(pipe.reading.number, F_GETFD) >= 0)
  }

  @Test func aJobThatBlocksDelaysNoOtherAndOneThatIsDroppedIsNotCompleted() throws {
    let pipe = try FileDescriptor.pipe()
    var completed: [String] = []
    func start(_ name: String, blocks: Bool) -> BackgroundJob {
      BackgroundJob(on: loop, keeping: [pipe.reading.number]) {
        blocks && pipe.reading.waitUntilReadable()
      } completion: { _ in
        completed.append(name)
      }
    }
    let blocked = start("blocked", blocks: true)
    _ = start("dropped", blocks: false)
    let quick = start("quick", blocks: false)
    loop.waitForJobs(atMost: nil) { quick.isRunning }
    try pipe.writing.write([1])
    loop.waitForJobs(atMost: nil) { blocked.isRunning }
    #expect(completed == ["quick", "blocked"])
  }
}
