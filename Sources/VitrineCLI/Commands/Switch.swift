import VitrineControl

extension Command {
  static var switchScene: Command {
    Command(
      name: "switch", operands: "NAME", operandCount: 1...1, summary: "Show another scene, keeping the values",
      details: """
        NAME is a theme, or a scene that the configuration names: by its file's name, or by its key, such as `scene`.
        If it cannot be loaded, the old scene stays up and this fails with the reason.
        """,
      options: [.wait, .socket]
    ) { arguments throws(Failure) in
      let name = arguments.operands[0]
      guard !name.isEmpty, name.utf8.allSatisfy({ $0 >= UInt8(ascii: " ") }) else {
        throw .usage("\(name.jsonQuoted) cannot be a scene's name")
      }
      try arguments.ask(.switchScene(name))
    }
  }
}
