import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A description of the machine's display devices for people. It changes nothing on screen.
package struct DeviceSurvey {
  package private(set) var lines: [String] = []
  /// Whether any screen is plugged in and free for us.
  package private(set) var hasFreeScreen = false

  package init(kernel: any Kernel) {
    var isLockedOut = false
    for path in kernel.displayNodes() {
      do throws(Refusal) {
        if isFramebuffer(path) {
          let device = try Refusal.wrapping { () throws(Errno) in try kernel.openFramebuffer(path) }
          let layout = try FbdevLayout(of: device, override: nil)
          lines.append("\(path): \(layout.driver), fbdev, \(layout.size.description), \(layout.format.name)")
          if !isLockedOut && !layout.isEmulated { hasFreeScreen = true }
        } else {
          let (card, isAtomic) = try KMSDevice.open(path, in: kernel)
          let isFree = (try? card.becomeMaster()) != nil
          if !isFree { isLockedOut = true }
          lines.append(
            "\(path): \(card.driver), \(isAtomic ? "atomic" : "legacy"), \(isFree ? "free" : Refusal.inUse.reason)")
          try Refusal.wrapping { () throws(Errno) in try describe(card, isFree: isFree) }
        }
      } catch {
        lines.append("\(path): \(error.reason)")
      }
    }
  }

  private mutating func describe(_ card: any Card, isFree: Bool) throws(Errno) {
    let resources = try card.resources()
    let planes = try card.primaryPlanes(in: resources)
    for id in resources.connectors {
      guard let connector = try? card.connector(id, probe: isFree) else { continue }
      if isFree && connector.status != .disconnected && !connector.modes.isEmpty { hasFreeScreen = true }
      var summary = "  \(connector.name): \(connector.status.rawValue)"
      if let mode = (try? card.crtc(connector.crtc))?.mode { summary += ", set to \(mode.name)" }
      if let turn = try card.properties(of: id)["panel orientation"].flatMap({ Rotation(panelOrientation: $0.value) }) {
        summary += ", needs turning \(turn.rawValue) degrees"
      }
      lines.append(summary)
      let fourCCs = planes.filter { $0.possibleCRTCs & connector.possibleCRTCs != 0 }.flatMap { $0.fourCCs }
      list("formats", NamedFormat.colored.filter { fourCCs.contains($0.fourCC) }.map { $0.rawValue })
      list("modes", connector.modes.map { $0.name + ($0.isPreferred ? " (preferred)" : "") })
    }
  }

  private mutating func list(_ title: String, _ items: [String]) {
    for start in stride(from: 0, to: items.count, by: 6) {
      let heading = start == 0 ? "\(title):" : String(repeating: " ", count: title.count + 1)
      lines.append("    \(heading) " + items[start...].prefix(6).joined(separator: " "))
    }
  }
}
