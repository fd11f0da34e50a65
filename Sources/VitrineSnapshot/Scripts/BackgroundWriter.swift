import VitrineModel
import VitrineSystem

/// Writes a growing file in the background, so that a slow disk holds up no frame.
///
/// One job owns the file for as long as the writer lasts. The loop's thread adds bytes to a queue, and the job takes
/// all that is there, writes it and commits the file.
final class BackgroundWriter {
  private let loop: EventLoop
  private let queue = ByteQueue()
  private var job: BackgroundJob?

  /// How long a slow disk may hold up the start, and the end.
  private static var patience: Nanoseconds { .seconds(2) }

  /// Fails if the file is refused or cannot be made. If the disk is too slow to say so in time, or a write fails later,
  /// `onFailure` is told.
  init(
    path: String, format: String, sparing inputs: [String], on loop: EventLoop,
    onFailure: @escaping (FileError) -> Void
  ) throws(FileError) {
    self.loop = loop
    let inherited = OutputFile.inheritedDescriptor(at: path).map { [$0] } ?? []
    func open() throws(FileError) -> OutputFile {
      try OutputFile(path: path, format: format, sparing: InputFiles(inputs))
    }

    var refusal: FileError?
    let trial = BackgroundJob(on: loop, keeping: inherited) {
      // Opening a pipe and closing it again would end its reader.
      Self.failure { () throws(FileError) in if Files.kind(at: path) != .other { _ = try open() } }
    } completion: {
      refusal = $0
    }
    loop.waitForJobs(atMost: Self.patience) { trial.isRunning }
    if let refusal { throw refusal }

    job = BackgroundJob(on: loop, keeping: inherited) { [queue] in
      Self.failure { () throws(FileError) in
        let file = try open()
        while let bytes = queue.takeAll() {
          try file.write(bytes)
          try file.commit()
        }
      }
    } completion: {
      if let error = $0 { onFailure(error) }
    }
  }

  deinit { queue.close() }

  func write(_ bytes: [UInt8]) { queue.append(bytes) }

  /// Gives the job a moment to write what is left.
  func finish() {
    queue.close()
    loop.waitForJobs(atMost: Self.patience) { job?.isRunning == true }
    if job?.isRunning == true { Log.write("the disk is too slow for the end of the file to be written") }
  }

  private static func failure(of step: () throws(FileError) -> Void) -> FileError? {
    do { try step() } catch { return error }
    return nil
  }
}

/// Carries bytes from the loop's thread to the job's.
private final class ByteQueue {
  private let monitor = Monitor()
  private var waiting: [UInt8] = []
  private var isClosed = false

  func append(_ bytes: [UInt8]) { monitor.announce { waiting += bytes } }

  func close() { monitor.announce { isClosed = true } }

  /// Sleeps until there are bytes, and returns nil once the queue is closed and empty.
  func takeAll() -> [UInt8]? {
    monitor.wait {
      isClosed || !waiting.isEmpty
    } then: {
      defer { waiting = [] }
      return waiting.isEmpty ? nil : waiting
    }
  }
}
