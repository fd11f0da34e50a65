import VitrineSystem

/// What systemd-fsckd says, as the status `fsckd:DISKS:PERCENT:TEXT`.
package struct DiskCheck: Equatable {
  /// Whether no disk is being checked any more. fsckd stays connected for half a minute after that.
  package let isOver: Bool
  package let percent: String
  package let text: String

  package init?(status: String) {
    let parts = Array(status.utf8)[...].after("fsckd:")?
      .split(separator: UInt8(ascii: ":"), maxSplits: 2, omittingEmptySubsequences: false)
    guard let parts, parts.count == 3 else { return nil }
    isOver = parts[0].text == "0"
    // The number is written in the system's language.
    percent = parts[1].map { $0 == UInt8(ascii: ",") ? UInt8(ascii: ".") : $0 }[...].text
    text = parts[2].text
  }
}

/// The messages that clients have shown and not hidden.
package struct PlymouthMessages {
  package var diskCheck: DiskCheck?
  private var shown: [String] = []
  /// How to cancel the disk check.
  private var hint: String?
  /// The first message after the last answer to a question, such as "bad password".
  private var verdict: String?
  private var awaitsVerdict = false

  package init() {}

  /// What the screen should say, or nil if the scene's own message should be back.
  package var text: String? {
    guard let diskCheck, !diskCheck.isOver else { return shown.last }
    return diskCheck.text + (hint.map { "\n" + $0 } ?? "")
  }

  /// Whether a message only tells how to cancel a disk check, and so is not shown by itself.
  static func isHint(_ message: String) -> Bool { message.hasPrefix(hintPrefix) }

  private static var hintPrefix: String { "fsckd-cancel-msg:" }

  /// An empty message clears them all.
  package mutating func show(_ message: String) {
    if message.isEmpty {
      self = PlymouthMessages()
    } else if let text = Array(message.utf8)[...].after(Self.hintPrefix) {
      hint = text.text
    } else {
      hide(message)
      if awaitsVerdict {
        verdict = message
        awaitsVerdict = false
      }
      // Most messages are never hidden, so only the latest are kept.
      shown = shown.suffix(15) + [message]
    }
  }

  package mutating func hide(_ message: String) { shown.removeAll { $0 == message } }

  /// Returns what was said of the answer before.
  mutating func noteAnswer() -> String? {
    awaitsVerdict = true
    return verdict.take()
  }

  package mutating func endDiskCheck() {
    diskCheck = nil
    hint = nil
  }
}
