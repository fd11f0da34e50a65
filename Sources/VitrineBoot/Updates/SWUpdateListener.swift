// SWUpdate sends a C structure, `progress_msg`, to every client of its progress socket whenever anything in it changes.
// It waits for a client that does not read, so the socket has a thread to itself.
//
// Later versions greet a client with their version and `ACK`, and the latest also pack the structure. The version number
// did not change with the packing, so only a record's length tells the layouts apart.

import VitrineAssets
import VitrineModel
import VitrineSystem

/// Turns what one connection to SWUpdate's progress socket brings into changes to a report.
final class SWUpdateListener {
  /// The fields of `progress_msg` that matter to a screen.
  private struct Record {
    enum Status: Int { case idle, start, run, success, failure, download, done, subprocess, progress }

    let status: Status
    let downloadPercent, stepCount, step, stepPercent: Int
    let image, info: String

    /// Unless it is packed, four bytes of padding come before the 64-bit count of bytes, and four at the end.
    static func size(isPacked: Bool) -> Int { isPacked ? 2408 : 2416 }

    init?(_ bytes: [UInt8], isPacked: Bool) {
      func word(_ offset: Int) -> Int { bytes.integer(at: offset, size: 4, isBigEndian: false) ?? 0 }
      func text(_ offset: Int, limit: Int) -> String { bytes[offset...].prefix(max(limit, 0)).prefix { $0 != 0 }.text }
      guard let status = Status(rawValue: word(4)) else { return nil }
      let steps = isPacked ? 20 : 24
      self.status = status
      downloadPercent = word(8)
      stepCount = word(steps)
      step = word(steps + 4)
      stepPercent = word(steps + 8)
      image = text(steps + 12, limit: 256)
      info = text(steps + 340, limit: min(word(steps + 336), 2048))
    }
  }

  /// Where SWUpdate's service and its plain command put the socket.
  static var usualPaths: [String] { ["/run/swupdate/swupdateprog", "/tmp/swupdateprog"] }

  private let socket: FileDescriptor
  private let edit: ((inout UpdateReport) -> Void) -> Void
  private var buffer: [UInt8] = []
  /// The shares that are done of the latest update's download, if it has one, and of its steps.
  private var downloaded: Double?
  private var installed = 0.0

  init(_ socket: FileDescriptor, edit: @escaping ((inout UpdateReport) -> Void) -> Void) {
    self.socket = socket
    self.edit = edit
  }

  /// Returns when the connection has ended.
  func listen() {
    let greetingSize = 8
    guard fill(to: greetingSize) else { return }
    if buffer[4..<greetingSize].elementsEqual("ACK\0".utf8) { buffer.removeFirst(greetingSize) }
    guard fill(to: Record.size(isPacked: true)) else { return }
    let isPacked = findsPackedRecord()
    let size = Record.size(isPacked: isPacked)
    while fill(to: size) {
      guard let record = Record(Array(buffer[..<size]), isPacked: isPacked) else {
        return Log.write("SWUpdate's progress messages have a layout that is not known")
      }
      buffer.removeFirst(size)
      edit { take(record, into: &$0) }
    }
  }

  /// A record is sent in one piece. After a packed one comes a pause, or the next one's version number.
  private func findsPackedRecord() -> Bool {
    let end = Record.size(isPacked: true)
    let version = buffer[..<4]
    // The versions that send no number are all unpacked.
    guard version.contains(where: { $0 != 0 }) else { return false }
    return !fill(to: end + 4, patience: .milliseconds(100)) || buffer[end..<end + 4] == version
  }

  /// Reads until the buffer has `count` bytes. Returns false if the connection ends first, or the patience does.
  private func fill(to count: Int, patience: Nanoseconds? = nil) -> Bool {
    while buffer.count < count {
      guard socket.waitUntilReadable(atMost: patience),
        (try? socket.read(upTo: 16 << 10, appendingTo: &buffer)) ?? 0 > 0
      else { return false }
    }
    return true
  }

  private func take(_ record: Record, into report: inout UpdateReport) {
    let download = Double(min(record.downloadPercent, 100)) / 100
    switch record.status {
    case .idle, .done, .subprocess: return
    case .success: return report.succeed()
    // The socket seldom gives a cause, so the image that was being installed stands in for it.
    case .failure: return report.fail(because: record.info.isEmpty && report.isRunning ? report.message : record.info)
    // Another process does the download, and its last word may come after the update's end.
    case .download: guard report.isRunning || downloaded.map({ download < $0 }) ?? true else { return }
    case .run, .progress: guard record.stepCount > 0 else { return }
    case .start: break
    }
    if !report.isRunning {
      downloaded = nil
      installed = 0
    }
    report.begin()
    if record.status == .download {
      downloaded = download
    } else if record.step > 0 && record.stepCount > 0 && !record.image.isEmpty {
      // A step with no image only cleans up, and comes after a failure too.
      installed = (Double(record.step - 1) + Double(min(record.stepPercent, 100)) / 100) / Double(record.stepCount)
      report.message = record.image
    }
    // Images may be installed while they download or afterwards. Either way, each has half of the bar.
    report.advance(to: downloaded.map { ($0 + installed) / 2 } ?? installed)
  }
}
