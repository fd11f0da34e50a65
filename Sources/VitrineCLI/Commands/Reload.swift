import VitrineControl

extension Command {
  static var reload: Command {
    Command(
      name: "reload", summary: "Read the scene's files again, keeping its values",
      details: "If they are broken, the old scene stays up and this fails with the reason.", options: [.socket]
    ) { arguments throws(Failure) in
      try arguments.ask(.reload)
    }
  }
}
