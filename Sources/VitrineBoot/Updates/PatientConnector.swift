// An updater may start long after the daemon, on a file system that is not mounted yet, and may come and go. Nothing is
// polled for that: the thread sleeps until one of the socket's paths changes, or the table of mounts does.

import CSystem
import VitrineModel
import VitrineSystem

/// Connects to a server whenever there is one. It blocks, so it is for a thread of its own.
struct PatientConnector {
  private let paths: [String]
  private var lastConnection: Nanoseconds?
  private var lastProblem: String?
  /// The wait after a server has hung up. It grows while connections are short, as when the server keeps crashing.
  private var pause = Self.shortestPause

  private static var shortestPause: Nanoseconds { .milliseconds(10) }
  private static var longestPause: Nanoseconds { .seconds(30) }

  /// The first of `paths` that answers is taken.
  init(paths: [String]) { self.paths = paths }

  mutating func connect() -> FileDescriptor {
    if let lastConnection {
      let wasShort = SystemClock.monotonic - lastConnection < .seconds(1)
      pause = wasShort ? min(2 * pause, Self.longestPause) : Self.shortestPause
      Self.sleep(for: pause)
    }
    while true {
      // The watches come first, so that no change is missed between trying and sleeping.
      let mounts = try? FileDescriptor(path: "/proc/self/mountinfo")
      let watch = try? FileWatch()
      for path in paths { watch?.add(path) }
      if let socket = connectNow() {
        lastConnection = SystemClock.monotonic
        return socket
      }
      pause = Self.shortestPause
      Self.sleep(untilChangeIn: watch, orIn: mounts)
    }
  }

  /// A socket's file appears a moment before its server listens or lets others in, so a refusal is tried again.
  private mutating func connectNow() -> FileDescriptor? {
    var problem: String?
    for milliseconds: Int64 in [0, 2, 10, 50, 250] {
      Self.sleep(for: .milliseconds(milliseconds))
      problem = nil
      for path in paths {
        do {
          let socket = try UnixSocket.connect(to: path, patience: 5)
          // Anybody can make a socket in /tmp, and must not get to write on the screen that way.
          if socket.peerUser == 0 || socket.peerUser == geteuid() { return socket }
          problem = "\(path): its server is not root's"
        } catch {
          if error.code != ENOENT { problem = "\(path): \(error.description)" }
        }
      }
      if problem == nil { break }
    }
    if let problem, problem != lastProblem { Log.write("cannot follow updates on \(problem)") }
    lastProblem = problem
    return nil
  }

  private static func sleep(untilChangeIn watch: FileWatch?, orIn mounts: FileDescriptor?) {
    guard let watch else { return sleep(for: longestPause) }
    var requests = [
      pollfd(fd: watch.descriptor, events: Int16(POLLIN), revents: 0),
      pollfd(fd: mounts?.number ?? -1, events: Int16(POLLPRI), revents: 0),
    ]
    repeat { poll(&requests, 2, -1) } while requests[1].revents == 0 && watch.readChanges() == nil
    withExtendedLifetime(mounts) {}
  }

  private static func sleep(for interval: Nanoseconds) { poll(nil, 0, Int32(interval / .milliseconds(1))) }
}
