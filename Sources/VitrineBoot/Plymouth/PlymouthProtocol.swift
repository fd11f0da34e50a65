import VitrineSystem

/// One request on Plymouth's socket.
package struct PlymouthRequest: Equatable {
  /// The requests, by the letters that stand for them.
  package enum Kind: Unicode.Scalar {
    case ping = "P"
    case hasActiveTerminal = "V"
    case showSplash = "$"
    case hideSplash = "H"
    case updateStatus = "U"
    case showMessage = "M"
    case hideMessage = "m"
    case systemUpdate = "u"
    case changeMode = "C"
    case newRoot = "R"
    case rootIsWritable = "S"
    case pauseProgress = "A"
    case unpauseProgress = "a"
    case reportError = "!"
    case deactivate = "D"
    case reactivate = "r"
    case password = "*"
    case cachedPasswords = "c"
    case question = "W"
    case watchKeys = "K"
    case ignoreKeys = "L"
    case reload = "l"
    case quit = "Q"
  }

  /// The kind is nil for a letter that we do not know.
  package let kind: Kind?
  package let argument: String?

  /// The name is in the abstract namespace.
  static var socketName: String { "\0/org/freedesktop/plymouthd" }

  package init(_ kind: Kind?, _ argument: String? = nil) {
    self.kind = kind
    self.argument = argument
  }

  /// Takes the first request from `bytes`, if all of it is there.
  ///
  /// An argument ends at its NUL. The length byte before it is not to be trusted: senders let it wrap.
  package init?(takingFrom bytes: inout ArraySlice<UInt8>) {
    guard let letter = bytes.first, let marker = bytes.dropFirst().first else { return nil }
    guard let end = marker == 0 ? bytes.startIndex + 1 : bytes.dropFirst(3).firstIndex(of: 0) else { return nil }
    self.init(Kind(rawValue: Unicode.Scalar(letter)), marker == 0 ? nil : bytes[..<end].dropFirst(3).text)
    bytes = bytes[(end + 1)...]
  }

  package var bytes: [UInt8] {
    let letter = UInt8(kind?.rawValue.value ?? 0)
    guard let argument else { return [letter, 0] }
    return [letter, 2, UInt8(clamping: argument.utf8.count + 1)] + argument.utf8 + [0]
  }
}

/// The first byte of a reply. An answer goes on with a 32-bit little-endian length and that many bytes.
package enum PlymouthReply: UInt8 {
  case answer = 0x02
  case noAnswer = 0x05
  case yes = 0x06
  case no = 0x15

  /// The answer that stands for Ctrl-C or Ctrl-D. systemd asks again after it, but takes `noAnswer` to mean that the
  /// question has been withdrawn, and then never asks again.
  static var cancellation: UInt8 { 0x03 }
}
