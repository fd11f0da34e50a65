import VitrineModel
import VitrineSystem

/// A scene value's name, and the text to give it.
package typealias Assignment = (name: String, text: String)

/// One command of the control protocol.
package enum Request {
  case set([Assignment])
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

  /// The most bytes in a line.
  package static var lengthLimit: Int { 64 << 10 }
  package static var tooLong: VitrineError { VitrineError("a command may be at most 64 KiB") }

  /// Reads a line without its newline.
  package init(line: ArraySlice<UInt8>) throws(VitrineError) {
    var scanner = LineScanner(line)
    let verb = scanner.word()
    if verb == "set" {
      var assignments: [Assignment] = []
      repeat { assignments.append(try scanner.assignment()) } while !scanner.isAtEnd
      self = .set(assignments)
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

  /// The line that sends it, without a newline.
  package var line: String {
    switch self {
    case .set(let assignments): "set " + assignments.map { "\($0.name)=\($0.text.jsonQuoted)" }.joined(separator: " ")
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
      "expected set NAME=VALUE..., step NAME [back], press KEY, status [json], screenshot [OUTPUT], reload, "
        + "switch NAME, release [now], resume, hand-over STEP [NAME], invite UID or quit [retain]")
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
