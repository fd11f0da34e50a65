/// What has happened to a kiosk application's unit. `vitrine hand-over` tells the daemon of each step.
package enum HandOverStep: String {
  /// The unit is about to run its first command. The subject is the terminal that it names, if any.
  case prepare
  /// The unit's application is about to start. For this step and the next four, the subject is the unit.
  case start
  /// The application has ended as it was meant to.
  case stopped
  case restarting
  case failed
  /// The application has ended because the machine is going down, which the scene already says.
  case leaving
  /// A login prompt or a rescue shell is taking the application's place.
  case cancel

  /// Whether `text` can stand as a unit's or a terminal's name. Such a name is never an option or a pattern.
  package static func isSubject(_ text: String) -> Bool {
    text.utf8.first != UInt8(ascii: "-")
      && text.utf8.allSatisfy { $0 < 0x80 && isInProtocolName($0) || ":@\\".utf8.contains($0) }
  }
}
