/// What a key that was pressed means to a prompt.
package enum KeyPress: Equatable {
  /// One byte of a character, as the console's keymap made it.
  case byte(UInt8)
  case enter
  case escape
}

/// Finds the keys in a terminal's bytes, and drops the sequences that arrows and function keys send.
package struct KeyDecoder {
  private enum State { case plain, afterReturn, afterEscape, sequenceStart, sequence }

  private var state = State.plain

  package init() {}

  /// `isLast` says that no byte came after this one, which tells the Esc key from the start of a sequence.
  package mutating func decode(_ byte: UInt8, isLast: Bool) -> KeyPress? {
    let before = state
    state = .plain
    switch (before, byte) {
    case (_, 0x1B) where isLast: return .escape
    case (_, 0x1B): state = .afterEscape
    case (.afterEscape, UInt8(ascii: "[")), (.afterEscape, UInt8(ascii: "O")): state = .sequenceStart
    // The Linux console's function keys have a second bracket.
    case (.sequenceStart, UInt8(ascii: "[")), (.sequenceStart, 0x20..<0x40), (.sequence, 0x20..<0x40): state = .sequence
    case (.sequenceStart, 0x40..<0x7F), (.sequence, 0x40..<0x7F), (.afterReturn, UInt8(ascii: "\n")): break
    case (_, UInt8(ascii: "\r")):
      state = .afterReturn
      return .enter
    case (_, UInt8(ascii: "\n")): return .enter
    default: return .byte(byte)
    }
    return nil
  }
}
