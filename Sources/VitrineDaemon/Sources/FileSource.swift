import CSystem
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// A `source: file` that is read when it changes. Where the kernel would not tell of that, it is polled.
final class FileSource: ValueSource {
  /// What the reads share with the loop. It belongs to the background from the start of a read until its end.
  private final class Findings {
    var isWatched = false
    /// The wall time at which the file becomes too old, or young enough.
    var turningPoint: Nanoseconds?
  }

  private let interval: Nanoseconds
  private let changes: FileWatch
  private let mountTable: FileDescriptor?
  private let findings = Findings()
  private let reader: PolledSource
  private var changeWatch: EventLoop.Watch?
  private var mountWatch: EventLoop.Watch?

  /// A save may take several steps, and a busy writer must not have us read without pause.
  private static var settlingTime: Nanoseconds { .milliseconds(50) }

  init(_ declaration: SourceDeclaration) throws(Errno) {
    let changes = try FileWatch()
    let sensor = Sensor(declaration)
    let path = declaration.path ?? ""
    self.changes = changes
    interval = declaration.interval
    mountTable = try? FileDescriptor(path: "/proc/self/mounts")
    reader = PolledSource(interval: interval) { [findings] wallTime in
      // The file is watched before it is read, so that no change is missed.
      findings.isWatched = changes.watchOnly(.contents, of: path)
      findings.turningPoint = sensor.freshTimes(of: path).flatMap { times in
        [times.lowerBound, times.upperBound].first { $0 > wallTime }
      }
      return sensor.read(at: wallTime)
    }
    reader.keptDescriptors = [changes.descriptor]
  }

  func start(on loop: EventLoop, deliver: @escaping (Reading) -> Void) {
    changeWatch = EventLoop.Watch(changes.descriptor, for: .nothing, on: loop) { [unowned(unsafe) self] in
      // A file that is still open may be half written, so it gets as long as polling would give it.
      guard let change = changes.readChanges() else { return }
      reader.read(within: change == .finished ? Self.settlingTime : interval, on: loop)
    }
    // A mount puts another file at the path, and no event of the old one tells of that.
    mountWatch = mountTable.map { table in
      EventLoop.Watch(table.number, for: .priority, on: loop) { [unowned(unsafe) self] in
        reader.read(within: Self.settlingTime, on: loop)
      }
    }
    reader.willRead = { [unowned(unsafe) self] in changeWatch?.interest = .nothing }
    reader.choosePause = { [unowned(unsafe) self] usual in
      changeWatch?.interest = .reading
      return findings.isWatched ? findings.turningPoint.map { $0 - loop.wallTime } : usual
    }
    reader.start(on: loop, deliver: deliver)
  }

  func stop() {
    reader.stop()
    changeWatch = nil
    mountWatch = nil
  }
}
