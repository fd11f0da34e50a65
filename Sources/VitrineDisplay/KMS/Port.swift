import CDRM
import CSystem
import VitrineModel
import VitrineSystem

/// A mode and a pixel format.
struct Configuration: Equatable {
  let mode: Mode
  let format: NamedFormat
}

/// A connector with a monitor on it: its output, and what we have learned from setting that up.
final class Port {
  /// As it was when the monitor was plugged in.
  let monitorModes: [Mode]
  private(set) var output: KMSOutput?
  /// Cleared when the mode that is set was chosen for another monitor.
  var reusesMode = true

  private let context: DeviceContext
  /// What passed the test commit and then failed for real.
  private var refused: [Configuration] = []
  private var needsSingleBuffer = false

  init(monitorModes: [Mode], context: DeviceContext) { (self.monitorModes, self.context) = (monitorModes, context) }

  /// Ends the output, and returns the buffer that it leaves on screen.
  func retire() -> (pipeline: Pipeline, buffer: DumbBuffer)? {
    guard let ending = output else { return nil }
    output = nil
    if let failure = ending.failure { learn(from: failure, of: ending) }
    return ending.retire().map { (ending.pipeline, $0) }
  }

  /// Makes an output in the best configuration that the driver takes. Nothing changes on screen until its first frame.
  func connect(
    _ connector: Connector, through pipeline: Pipeline, properties: [String: ObjectProperty], device: String,
    driver: String
  ) throws(Errno) {
    let options = context.options
    let isPanelOnBus = connector.name.hasPrefix("SPI-") || connector.name.hasPrefix("USB-")
    // A driver that copies each frame to its panel cannot tear, and without clips it copies all of a flipped buffer.
    let usualCount = isPanelOnBus && !pipeline.takesDamageClips ? 1 : 2
    let count = needsSingleBuffer ? 1 : min(max(options.bufferCount ?? usualCount, 1), 3)

    var lastError = Errno(EINVAL)
    for configuration in try configurations(for: connector, through: pipeline) where !refused.contains(configuration) {
      do throws(Errno) {
        let buffers = try allocate(count, for: configuration, through: pipeline)
        let info = OutputInfo(
          name: connector.name, device: device, driver: driver, size: configuration.mode.size,
          format: configuration.format.layout,
          rotation: context.rotation(of: connector.name, panelOrientation: properties["panel orientation"]?.value),
          refreshPeriod: configuration.mode.period, bufferCount: buffers.count)
        output = KMSOutput(
          info: info, pipeline: pipeline, configuration: configuration, buffers: buffers, context: context)
        reusesMode = true
        return
      } catch {
        if error.meansDeviceIsGone || error.meansNotMaster { throw error }
        lastError = error
      }
    }
    // Memory may come free, so the next try starts from the top.
    (refused, needsSingleBuffer) = ([], false)
    throw lastError
  }

  private func learn(from failure: KMSOutput.Failure, of output: KMSOutput) {
    guard !failure.error.meansNotMaster, failure.stage != .later || failure.error.meansNoMemory else { return }
    if output.info.bufferCount > 1 && (failure.stage != .firstFrame || failure.error.meansNoMemory) {
      needsSingleBuffer = true
    } else {
      refused.append(output.configuration)
    }
  }

  private func configurations(for connector: Connector, through pipeline: Pipeline) throws(Errno) -> [Configuration] {
    let options = context.options
    let current = reusesMode && connector.crtc != 0 ? try pipeline.card.crtc(connector.crtc).mode : nil
    let modes = connector.rankedModes(
      request: options.mode[connector.name], current: current, isForced: options.forcedConnectors.names(connector))
    // SPI panels hold 16 bits a pixel, and their drivers convert from more without dithering.
    let wanted = options.format ?? (connector.name.hasPrefix("SPI-") ? .rgb565 : .xrgb8888)
    let offered = NamedFormat.allCases.filter { pipeline.plane?.fourCCs.contains($0.fourCC) ?? true }
    let formats = offered.filter { $0.layout == wanted } + offered.filter { $0.layout != wanted }
    return modes.flatMap { mode in formats.map { Configuration(mode: mode, format: $0) } }
  }

  /// At least one buffer, and as many more as there is memory for.
  private func allocate(_ count: Int, for configuration: Configuration, through pipeline: Pipeline) throws(Errno)
    -> [DumbBuffer]
  {
    func make() throws(Errno) -> DumbBuffer {
      try DumbBuffer(card: pipeline.card, size: configuration.mode.size, format: configuration.format)
    }
    var buffers = [try make()]
    try pipeline.test(buffers[0], mode: configuration.mode)
    while buffers.count < count, let another = try? make() { buffers.append(another) }
    return buffers
  }
}

extension Errno {
  var meansDeviceIsGone: Bool { code == ENODEV || code == ENXIO || code == EIO }
  var meansNotMaster: Bool { code == EACCES || code == EPERM }
  var meansNoMemory: Bool { code == ENOMEM || code == ENOSPC }
}

extension [String] {
  /// Whether the connector is among these names, in either case.
  func names(_ connector: Connector) -> Bool { contains { $0.lowercased() == connector.name.lowercased() } }
}
