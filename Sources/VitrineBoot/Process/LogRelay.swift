// Closing a file on a FUSE or network mount waits for its server. Every background job closes its copy of the standard
// streams, and so does our exit. So the daemon must not hold such a file at all.

import CSystem
import VitrineSystem

/// A process that holds a log on a remote file system, and copies to it what the daemon writes to a pipe.
enum LogRelay {
  /// The numbers that `statfs` gives for FUSE, NFS, CIFS and SMB2.
  private static var remoteTypes: [UInt32] { [0x6573_5546, 0x6969, 0xFF53_4D42, 0xFE53_4D42] }

  /// Puts a pipe in the place of standard output and error, where those are remote. Call it before any thread starts.
  static func startIfNeeded() {
    let streams = [STDOUT_FILENO, STDERR_FILENO].filter { remoteTypes.contains(vitrine_file_system_type($0)) }
    guard let log = streams.last, let pipe = try? FileDescriptor.pipe(), let child = try? systemCall(vitrine_fork)
    else {
      return
    }
    guard child == 0 else {
      for stream in streams { dup2(pipe.writing.number, stream) }
      return
    }
    ProcessName.replace(by: "@log")
    // It ends only at the end of the pipe, so the daemon's and the guardian's last words are written too.
    for signal in [SIGTERM, SIGINT, SIGHUP] { vitrine_ignore_signal(signal) }
    FileDescriptor.closeAll(except: [pipe.reading.number, log])
    while let bytes = try? pipe.reading.read(upTo: 4096), !bytes.isEmpty { try? FileDescriptor.write(bytes, to: log) }
    _exit(0)
  }
}
