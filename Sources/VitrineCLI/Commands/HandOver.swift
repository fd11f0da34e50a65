import VitrineBoot
import VitrineControl
import VitrineSystem

extension Command {
  static var handOver: Command {
    Command(
      name: "hand-over", operands: "prepare|start|stop|cancel UNIT", operandCount: 2...2,
      summary: "Tell the daemon what a kiosk application's unit is doing",
      details: "/usr/share/vitrine/hand-over.conf runs these steps. With no daemon, they do nothing.",
      options: [.socket]
    ) { arguments throws(Failure) in
      let name = arguments.operands[1]
      guard !name.isEmpty, HandOverStep.isSubject(name) else { throw .usage("\(name.jsonQuoted) is no unit's name") }
      let unit = KioskUnit(name: name)
      let makeRequest: () -> Request
      switch arguments.operands[0] {
      case "prepare": makeRequest = { .handOver(.prepare, subject: unit.terminal ?? "") }
      case "start": makeRequest = { .handOver(.start, subject: name) }
      case "stop": makeRequest = { .handOver(stoppingStep(of: unit), subject: name) }
      case "cancel": makeRequest = { .handOver(.cancel, subject: name) }
      case let other: throw .usage("hand-over has no step \(other)")
      }
      guard let client = try? arguments.connect() else { return FramebufferConsole.bindIfAbandoned() }
      _ = try Failure.wrapping { () throws(VitrineError) in try client.ask(makeRequest()) }
    }
  }

  /// On the way down, the first picture after the application's is already the farewell.
  private static func stoppingStep(of unit: KioskUnit) -> HandOverStep {
    switch unit.ending(result: Environment["SERVICE_RESULT"]) {
    case .alone(let step): step
    case .withMachine(let mode):
      PlymouthClient()?.tell(PlymouthRequest(.changeMode, mode.rawValue)) == true ? .leaving : .stopped
    }
  }
}
