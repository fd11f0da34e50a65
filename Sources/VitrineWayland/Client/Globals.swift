import VitrineModel

/// What the compositor offers. Of its screens and seats, only the first is followed.
final class Globals {
  /// The first screen, as the compositor describes it.
  struct Monitor {
    /// Its size in pixels, as a viewer has it: after the compositor has turned it.
    var size: PixelSize? { mode.map { swapsAxes ? PixelSize(width: $0.height, height: $0.width) : $0 } }
    var isTurned: Bool { transform != 0 }
    /// Pixels for each unit of a window's size.
    fileprivate(set) var scale = 1
    fileprivate(set) var refreshPeriod: Int64?
    fileprivate var mode: PixelSize?
    fileprivate var transform = 0

    /// Odd transforms are quarter turns.
    private var swapsAxes: Bool { transform % 2 != 0 }
  }

  private(set) var monitor = Monitor()
  /// The pixel formats of shared memory, by Wayland's codes.
  private(set) var formats: Set<Int> = []
  private(set) var hasPointer = false
  private(set) var hasKeyboard = false

  private let registry: Proxy
  private var bound: [InterfaceName: Proxy] = [:]

  init(connection: Connection) {
    registry = connection.makeRegistry()
    _ = registry.handling { [unowned(unsafe) self] event in
      guard event.opcode == Events.Registry.global, let name = InterfaceName(rawValue: event.text(at: 1)) else {
        return
      }
      bind(name, number: event[0], offeredVersion: event[2])
    }
  }

  subscript(name: InterfaceName) -> Proxy? { bound[name] }

  private func bind(_ name: InterfaceName, number: Int, offeredVersion: Int) {
    let version: Int
    switch name {
    // These versions brought damage in pixels, and the scale.
    case .compositor: version = 4
    case .output: version = 2
    case .sharedMemory, .seat, .shell, .decorationManager: version = 1
    default: return
    }
    guard bound[name] == nil, offeredVersion >= version else { return }
    bound[name] =
      registry.make(name, by: Requests.Registry.bind, [.number(number), .text(name.rawValue), .number(version), .new])
      .handling { [unowned(unsafe) self] in handle($0, of: name) }
  }

  private func handle(_ event: Proxy.Event, of name: InterfaceName) {
    switch (name, event.opcode) {
    case (.shell, _): bound[.shell]?.send(Requests.Shell.pong, [.number(event[0])])
    case (.sharedMemory, _): if formats.count < 1000 { formats.insert(event[0]) }
    case (.seat, Events.Seat.capabilities):
      hasPointer = event[0] & 1 != 0
      hasKeyboard = event[0] & 2 != 0
    case (.output, Events.Output.geometry): monitor.transform = event[7]
    case (.output, Events.Output.scale): monitor.scale = min(max(event[0], 1), 8)
    case (.output, Events.Output.mode):
      let isCurrent = event[0] & 1 != 0
      guard isCurrent else { return }
      let millihertz = Int64(event[3])
      monitor.mode = PixelSize(width: event[1], height: event[2])
      monitor.refreshPeriod = millihertz > 0 ? 1_000_000_000_000 / millihertz : nil
    default: break
    }
  }
}
