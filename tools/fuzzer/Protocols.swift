import VitrineBoot
import VitrineControl
import VitrineSystem

/// A stream of our own protocol's lines, and a limit that is low enough to reach.
func fuzzControl(_ bytes: [UInt8]) {
  let limit = 300
  guard let file = try? FileDescriptor(path: scratchFile(bytes)) else { return check(false, "the input can be read") }
  var buffer = LineBuffer(limit: limit)
  var lines: [LineBuffer.Line] = []
  while !buffer.isAtEnd, (try? buffer.fill(from: file)) != nil {
    while let line = buffer.next() { lines.append(line) }
  }
  var expected = bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false)
  if expected.last?.isEmpty == true { expected.removeLast() }
  check(lines == expected.map { $0.count > limit ? .tooLong : .text($0) }, "lines are cut at newlines")

  for case .text(let line) in lines {
    guard let text = line.commandText, let request = try? Request(line: text) else { continue }
    let sent = Array(request.line.utf8)
    check((try? Request(line: sent[...]))?.line == request.line, "a request survives being sent")
    check(!sent.contains(UInt8(ascii: "\n")), "a request is one line")
  }
}

func fuzzPlymouth(_ bytes: [UInt8]) {
  var rest = bytes[...]
  var messages = PlymouthMessages()
  while let request = PlymouthRequest(takingFrom: &rest) {
    var sent = request.bytes[...]
    check(PlymouthRequest(takingFrom: &sent) == request && sent.isEmpty, "a request survives being sent")
    guard let argument = request.argument else { continue }
    if request.kind == .showMessage { messages.show(argument) }
    if request.kind == .hideMessage { messages.hide(argument) }
    if request.kind == .updateStatus { messages.diskCheck = DiskCheck(status: argument) }
    _ = messages.text
  }
}

func fuzzPsplash(_ bytes: [UInt8]) {
  for case .progress(let percent) in PsplashCommand.parse(bytes[...]) {
    check((-100...100).contains(percent), "progress is within the bar")
  }
}
