import VitrineControl

extension Command {
  static var step: Command {
    let back = Option(name: "back", help: "Move to the option before")
    return Command(
      name: "step", operands: "NAME", operandCount: 1...1, summary: "Move a value on to its next option",
      details: "The last option is followed by the first. A value that has a `cycle` starts its wait again.",
      options: [back, .wait, .socket]
    ) { arguments throws(Failure) in
      let name = arguments.operands[0]
      guard Request.isName(name) else { throw .usage("\(name.jsonQuoted) cannot be a value's name") }
      try arguments.ask(.step(Step(name: name, isBackwards: arguments.has(back))))
    }
  }
}
