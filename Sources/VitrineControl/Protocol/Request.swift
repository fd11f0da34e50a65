import VitrineModel
import VitrineSystem

/// A scene value's name, and the text to give it.
package typealias Assignment = (name: String, text: String)

/// One command of the control protocol.
package enum Request {
  case set([Assignment])
  case json(JSONUpdate)
  /// A `set` or a `json` whose values are this old already.
  indirect case aged(Nanoseconds, Request)
  case step(Step)
  case press(InputKey)
  case status(json: Bool)
  case screenshot(output: String?)
  case reload
  case switchScene(String)
  case release(now: Bool)
  case resume
  /// Lets a user give the daemon a window.
  case invite(user: UInt32)
  case quit(retain: Bool)
  case handOver(HandOverStep, subject: String)

  /// The most bytes in a line that carries values.
  package static var dataLimit: Int { 8 << 20 }
  /// The most bytes in any other.
  package static var lengthLimit: Int { 64 << 10 }
  package static var tooLong: VitrineError {
    VitrineError("values may take at most 8 MiB, and any other command 64 KiB")
  }

  /// The most bytes in a line that starts in this way.
  package static func limit(forLine start: ArraySlice<UInt8>) -> Int {
    let head = start.prefix(64).withoutByteOrderMark.trimmed
    return ["set ", "json ", "ago "].contains { head.starts(with: $0.utf8) } ? dataLimit : lengthLimit
  }

  /// Reads a line without its newline.
  package init(line: ArraySlice<UInt8>) throws(VitrineError) {
    var scanner = LineScanner(line)
    let verb = scanner.word()
    if let change = try Self.change(verb, &scanner) {
      self = change
      return
    }
    if verb == "ago" {
      guard let seconds = DecimalScanner.number(scanner.word()), seconds >= 0,
        let change = try Self.change(scanner.word(), &scanner)
      else { throw VitrineError("expected ago SECONDS, and then set or json") }
      // No value stays fresh for longer than 10,000 hours.
      self = .aged(Nanoseconds((min(seconds, 36e6) * 1e3).rounded()) * .milliseconds(1), change)
      return
    }
    if verb == "step" {
      self = .step(try scanner.step())
      guard scanner.isAtEnd else { throw Self.unknown }
      return
    }
    // A file's name may have spaces in it.
    if verb == "switch", let name = line.trimmed.after(verb)?.trimmed.text, !name.isEmpty {
      self = .switchScene(name)
      return
    }
    let argument = scanner.word()
    switch (verb, argument) {
    case ("press", _):
      guard let key = InputKey(name: argument) else { throw VitrineError("press takes " + Notation.key.expectation) }
      self = .press(key)
    case ("status", ""), ("status", "json"): self = .status(json: !argument.isEmpty)
    case ("screenshot", _): self = .screenshot(output: argument.isEmpty ? nil : argument)
    case ("reload", ""): self = .reload
    case ("release", ""), ("release", "now"): self = .release(now: !argument.isEmpty)
    case ("resume", ""): self = .resume
    case ("invite", _):
      guard let user = UInt32(argument) else { throw Self.unknown }
      self = .invite(user: user)
    case ("quit", ""), ("quit", "retain"): self = .quit(retain: !argument.isEmpty)
    case ("hand-over", _):
      let subject = scanner.word()
      guard let step = HandOverStep(rawValue: argument), HandOverStep.isSubject(subject) else { throw Self.unknown }
      self = .handOver(step, subject: subject)
    default: throw Self.unknown
    }
    guard scanner.isAtEnd else { throw Self.unknown }
  }

  /// Reads the rest of a request that changes values. Returns nil for another verb.
  private static func change(_ verb: String, _ scanner: inout LineScanner) throws(VitrineError) -> Request? {
    verb == "set" ? .set(try scanner.assignments()) : verb == "json" ? .json(try scanner.jsonUpdate()) : nil
  }

  static func prefix(forAge age: Nanoseconds) -> String { "ago \(age.secondsText) " }

  /// The line that sends it, without a newline.
  package var line: String {
    switch self {
    case .set(let assignments): "set " + assignments.map { "\($0.name)=\($0.text.jsonQuoted)" }.joined(separator: " ")
    case .json(let update): "json " + update.target.prefix + update.document.text
    case .aged(let age, let request): Self.prefix(forAge: age) + request.line
    case .step(let step): "step " + step.name + (step.isBackwards ? " back" : "")
    case .press(let key): "press " + key.name
    case .status(let json): json ? "status json" : "status"
    case .screenshot(let output): "screenshot " + (output ?? "")
    case .reload: "reload"
    case .switchScene(let name): "switch " + name
    case .release(let now): now ? "release now" : "release"
    case .resume: "resume"
    case .invite(let user): "invite \(user)"
    case .quit(let retain): retain ? "quit retain" : "quit"
    case .handOver(let step, let subject): "hand-over \(step.rawValue) \(subject)"
    }
  }

  /// Whether `text` can stand as a value's or an output's name.
  package static func isName(_ text: String) -> Bool { !text.isEmpty && text.utf8.allSatisfy(isInProtocolName) }

  private static var unknown: VitrineError {
    VitrineError(
      "expected set NAME=VALUE..., json [NAME=]JSON, step NAME [back], press KEY, status [json], screenshot [OUTPUT], "
        + "reload, switch NAME, release [now], resume, hand-over STEP [NAME], invite UID or quit [retain]")
  }
}

/// The answer to one request.
package enum Reply {
  /// Lines of information, then `ok`.
  case ok([String] = [])
  /// `image WIDTH HEIGHT`, four bytes for each pixel, then `ok`.
  case image(Image)
  /// `error: MESSAGE`.
  case error(String)

  /// Carries out a request that has nothing to tell but whether it worked.
  package init(to work: () throws(VitrineError) -> Void) {
    do { try work() } catch {
      self = .error(error.description)
      return
    }
    self = .ok()
  }
}
