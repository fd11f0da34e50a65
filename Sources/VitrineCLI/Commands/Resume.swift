import VitrineControl

extension Command {
  static var resume: Command {
    Command(
      name: "resume", summary: "Take the display back after release, or wake it from blanking",
      details: "If another program still holds it after two seconds, this fails and the display stays released.",
      options: [.socket]
    ) { arguments throws(Failure) in
      try arguments.ask(.resume)
    }
  }
}
