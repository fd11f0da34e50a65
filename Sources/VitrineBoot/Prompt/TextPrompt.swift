import VitrineSystem

/// What a prompt shows. A password is never part of it.
struct PromptContent: Equatable {
  enum Entry: Equatable {
    case hidden(count: Int)
    case plain(String)
  }

  let question: String
  let entry: Entry
  let note: String
  let hasCapsLock: Bool

  /// What has been typed, with `mask` for each character of a password.
  func typed(mask: String) -> String {
    switch entry {
    case .hidden(let count): String(repeating: mask, count: count)
    case .plain(let text): text
    }
  }
}

/// The prompt as text. It is always written, so it is there whenever a console is what the person sees.
final class TextPrompt {
  /// What stands after the question on each terminal that has been asked.
  private var typed: [String: String] = [:]

  func show(_ content: PromptContent, on terminals: [Terminal]) {
    let new = content.typed(mask: "*")
    for terminal in terminals {
      if typed[terminal.path] == nil {
        let question = Self.printable(content.question)
        terminal.write("\r\n" + question + (question.hasSuffix(":") || question.hasSuffix("?") ? " " : ": "))
      }
      let old = (typed.updateValue(new, forKey: terminal.path) ?? "").unicodeScalars
      let kept = zip(old, new.unicodeScalars).prefix { $0 == $1 }.reduce(0) { count, _ in count + 1 }
      terminal.write(
        String(repeating: "\u{8} \u{8}", count: old.count - kept) + String(new.unicodeScalars.dropFirst(kept)))
    }
  }

  func end(on terminals: [Terminal]) {
    for terminal in terminals where typed[terminal.path] != nil { terminal.write("\r\n") }
    typed = [:]
  }

  /// Returns a message as lines for a terminal.
  static func lines(of message: String) -> String {
    Array(message.utf8)[...].lines.map { printable($0.text) + "\r\n" }.joined()
  }

  /// A disk's label may hold anything, and must not be able to command the terminal.
  private static func printable(_ text: String) -> String {
    let scalars = text.unicodeScalars.map { $0.value < 0x20 || 0x7F..<0xA0 ~= $0.value ? " " : $0 }
    return Array(String(String.UnicodeScalarView(scalars)).utf8)[...].trimmed.text
  }
}
