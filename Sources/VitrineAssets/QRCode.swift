import CQREncode

/// The squares of a QR code, with no quiet zone.
public struct QRCode: Equatable, Sendable {
  /// How much of a code may be unreadable: about 7, 15, 25 or 30 percent.
  public enum Correction: UInt32, Sendable {
    case low, medium, quartile, high
  }

  /// Rows from the top; true is dark.
  public let modules: [[Bool]]

  /// Encodes the UTF-8 bytes of `text`. Nil if there are none, or too many: 2,331 fit with `.medium` correction.
  public init?(_ text: String, correction: Correction = .medium) {
    let bytes = Array(text.utf8)
    guard let count = Int32(exactly: bytes.count),
      let code = QRcode_encodeData(count, bytes, 0, QRecLevel(correction.rawValue))
    else { return nil }
    defer { QRcode_free(code) }
    let side = Int(code.pointee.width)
    modules = (0..<side).map { row in (0..<side).map { code.pointee.data[row * side + $0] & 1 == 1 } }
  }
}
