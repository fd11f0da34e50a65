import CDRM
import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A mode and a pixel format.
struct Configuration: Equatable {
  let mode: Mode
  let format: NamedFormat
}

/// A connector with a monitor on it: its output, the picture left by the last, and what setting them up has taught us.
final class Port {
  /// As they were when the monitor was plugged in.
  private(set) var monitorModes: [Mode]
  private(set) var output: KMSOutput?
  /// The buffer that an ended output left on screen. Freeing it while it is there would turn the screen off.
  private(set) var leftover: (pipeline: Pipeline, buffer: DumbBuffer)?

  private let context: DeviceContext
  /// Cleared when the mode that is set was chosen for another monitor.
  private var reusesMode = true
  /// What passed the test commit and then failed for real.
  private var refused: [Configuration] = []
  private var needsSingleBuffer = false

  init(monitorModes: [Mode], context: DeviceContext) { (self.monitorModes, self.context) = (monitorModes, context) }

  /// Ends the output, and leaves its picture up.
  func retire() {
    guard let ending = output else { return }
    output = nil
    if let failure = ending.failure { learn(from: failure, of: ending) }
    if let buffer = ending.retire() { leftover = (ending.pipeline, buffer) }
  }

  /// Ends the output, and forgets what was learned with the last monitor.
  func changeMonitor(modes: [Mode]) {
    retire()
    (monitorModes, reusesMode, refused, needsSingleBuffer) = (modes, false, [], false)
  }

  /// Ends the output, and turns off the CRTC if that shows a picture of ours.
  func unplug() {
    retire()
    freeLeftoverIfReplaced()
    leftover?.pipeline.turnOff()
    leftover = nil
  }

  func freeLeftoverIfReplaced() {
    if let (pipeline, buffer) = leftover, !pipeline.isShowing(buffer) { leftover = nil }
  }

  /// Makes an output in the best configuration that the driver takes. Nothing changes on screen until its first frame.
  func connect(_ reading: ConnectorReading, through pipeline: Pipeline, device: String, driver: String) throws(Errno) {
    let (options, connector, properties) = (context.options, reading.connector, reading.properties)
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
        let shown = buffers.firstIndex { $0 === leftover?.buffer }
        output = KMSOutput(
          info: info, pipeline: pipeline, configuration: configuration, buffers: buffers, shown: shown, context: context
        )
        if shown != nil { leftover = nil }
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
    // A configuration that has worked is not to blame, nor is one that only had to wait. It is simply tried again.
    guard failure.stage != .later, !failure.error.meansNotMaster, failure.error.code != EBUSY else { return }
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

  /// At least one buffer, and as many more as there is memory for. The leftover is among them if it suits.
  private func allocate(_ count: Int, for configuration: Configuration, through pipeline: Pipeline) throws(Errno)
    -> [DumbBuffer]
  {
    let (size, format) = (configuration.mode.size, configuration.format)
    let isInPlace = leftover?.pipeline.crtc == pipeline.crtc && leftover?.pipeline.plane?.id == pipeline.plane?.id
    let reused =
      isInPlace && leftover?.buffer.size == size && leftover?.buffer.format == format ? leftover?.buffer : nil
    func make() throws(Errno) -> DumbBuffer {
      do {
        return try DumbBuffer(card: pipeline.card, size: size, format: format)
      } catch {
        // A dark moment is better than a worse configuration for good.
        guard error.meansNoMemory, leftover != nil, reused == nil else { throw error }
        leftover = nil
        return try make()
      }
    }
    var buffers = if let reused { [reused] } else { [try make()] }
    try pipeline.test(buffers[0], mode: configuration.mode)
    while buffers.count < count, let another = try? make() { buffers.append(another) }
    return buffers
  }
}
