import VitrineBoot
import VitrineControl

extension Command {
  static var quit: Command {
    let retain = Option(name: "retain", help: "Release instead; the daemon ends when its picture has been replaced")
    return Command(
      name: "quit", summary: "End the daemon and bring the console back",
      details: "It returns when the display and the socket are free.", options: [retain, .socket]
    ) { arguments throws(Failure) in
      FramebufferConsole.bindIfAbandoned()
      try arguments.ask(.quit(retain: arguments.has(retain)))
    }
  }
}
