import VitrineControl

extension Command {
  static var release: Command {
    let now = Option(name: "now", help: "Do not wait for animations")
    return Command(
      name: "release", summary: "Free the display for another program, with the picture still up",
      details: "Animations that will end within two seconds finish first. It returns when the display is free.",
      options: [now, .socket]
    ) { arguments throws(Failure) in
      try arguments.ask(.release(now: arguments.has(now)))
    }
  }
}
