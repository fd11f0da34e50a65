import VitrineControl

extension Command {
  static var press: Command {
    Command(
      name: "press", operands: "KEY", operandCount: 1...1, summary: "Do what the scene does for a key or a tap",
      details: "KEY is one of the scene's `keys`, such as KEY_ENTER or tap.", options: [.wait, .socket]
    ) { arguments throws(Failure) in
      let name = arguments.operands[0]
      guard let key = InputKey(name: name) else { throw .usage("press takes \(Notation.key.expectation), not \(name)") }
      try arguments.ask(.press(key))
    }
  }
}
