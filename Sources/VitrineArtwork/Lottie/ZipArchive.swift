import CZlib
import VitrineAssets
import VitrineSystem

/// The stored and deflated files of a zip archive.
///
/// Only its central directory is trusted for sizes, because an archive that was streamed has none in its headers.
struct ZipArchive {
  private let bytes: [UInt8]
  /// Where each file's record is in the directory.
  private var records: [String: Int] = [:]
  private let limit: Int
  private var unpacked = 0

  /// `limit` is for all the files that are read, together.
  init(_ bytes: [UInt8], unpackingAtMost limit: Int) throws(VitrineError) {
    self.bytes = bytes
    self.limit = limit
    // The directory's end is followed only by a comment.
    let candidates = stride(from: bytes.count - 22, through: max(0, bytes.count - 22 - 0xFFFF), by: -1)
    guard let end = candidates.first(where: { bytes.word(at: $0) == 0x504B_0506 }) else {
      throw VitrineError("The zip archive is cut short")
    }
    var record = try field(end + 16, size: 4)
    for _ in 0..<(try field(end + 10, size: 2)) {
      let nameEnd = try record + 46 + field(record + 28, size: 2)
      guard bytes.word(at: record) == 0x504B_0102, nameEnd <= bytes.count else { throw Self.damaged }
      records[bytes[(record + 46)..<nameEnd].text] = record
      record = try nameEnd + field(record + 30, size: 2) + field(record + 32, size: 2)
    }
  }

  /// The bytes of a file, or nil if there is none with this name.
  mutating func contents(of name: String) throws(VitrineError) -> [UInt8]? {
    guard let record = records[name] else { return nil }
    let isEncrypted = try field(record + 8, size: 2) & 1 != 0
    let method = try field(record + 10, size: 2)
    guard !isEncrypted, method == 0 || method == Z_DEFLATED else {
      throw VitrineError("\(name) is encrypted, or packed by another method than Deflate")
    }
    let size = try field(record + 24, size: 4)
    unpacked += size
    guard unpacked <= limit else { throw VitrineError("The archive unpacks to over \(describeSize(limit))") }
    let header = try field(record + 42, size: 4)
    let start = try header + 30 + field(header + 26, size: 2) + field(header + 28, size: 2)
    let end = try start + field(record + 20, size: 4)
    guard end <= bytes.count else { throw Self.damaged }
    let contents =
      method == 0 ? Array(bytes[start..<end]) : bytes[start..<end].inflated(size: size, isGzip: false).bytes
    guard contents.count == size, let checksum = bytes.word(at: record + 16, isBigEndian: false),
      crc32(0, contents, uInt(size)) == checksum
    else { throw Self.damaged }
    return contents
  }

  private static var damaged: VitrineError { VitrineError("The zip archive is damaged") }

  /// A size, an offset or a flag.
  private func field(_ offset: Int, size: Int) throws(VitrineError) -> Int {
    guard let value = bytes.integer(at: offset, size: size, isBigEndian: false) else { throw Self.damaged }
    return value
  }
}
