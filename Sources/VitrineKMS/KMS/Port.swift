import CDRM
import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A mode and a pixel format that an output may be given.
struct OutputSetup: Equatable {
  let mode: Mode
  let format: NamedFormat
}

/// A connector with a monitor on it: its output, the picture left by the last, and what setting them up has taught us.
final class Port {
  /// The modes that the monitor listed when it was plugged in.
  private(set) var monitorModes: [Mode]
  private(set) var active: (output: KMSOutput, pipeline: Pipeline)?
  /// The buffer that an ended output left on screen. Freeing it while it is there would turn the screen off.
  private(set) var leftover: (pipeline: Pipeline, buffer: DumbBuffer)?
  var output: KMSOutput? { active?.output }

  /// What has passed the test commit and then failed for real.
  private struct Lessons {
    var refused: [OutputSetup] = []
    var needSingleBuffer: [OutputSetup] = []
    /// Those that have had their one more try after `ENOSPC`.
    var retested: [OutputSetup] = []
  }

  private let context: DeviceContext
  private var lessons = Lessons()
  /// False when the mode that is set was chosen for another monitor.
  private var reusesMode = true

  init(monitorModes: [Mode], context: DeviceContext) {
    self.monitorModes = monitorModes
    self.context = context
  }

  /// Ends the output, and leaves its picture up.
  func retire() {
    guard let (output, pipeline) = active else { return }
    active = nil
    learn(from: output)
    if let buffer = output.retire() { leftover = (pipeline, buffer) }
  }

  /// Ends the output, and forgets what was learned with the last monitor.
  func changeMonitor(modes: [Mode]) {
    retire()
    monitorModes = modes
    reusesMode = false
    lessons = Lessons()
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

  /// Makes an output with the best setup that the driver takes. Nothing changes on screen until its first frame.
  func connect(_ reading: ConnectorReading, through pipeline: Pipeline, device: String) throws(Errno) {
    let name = reading.connector.name
    let orientation = context.orientation(of: name, panelOrientation: reading.properties["panel orientation"]?.value)
    let panel = Panel(driver: pipeline.card.driver, chip: context.kernel.chip(ofCard: device), options: context.options)
    var lastError = Errno(EINVAL)
    for setup in try setups(for: reading.connector, through: pipeline) where !lessons.refused.contains(setup) {
      do throws(Errno) {
        let buffers = try allocateBuffers(for: setup, through: pipeline)
        let info = OutputInfo(
          name: name, device: device, driver: pipeline.card.driver, size: setup.mode.size,
          format: panel.format(in: setup.format.layout),
          rotation: orientation.rotation, isFlipped: orientation.isFlipped, refreshPeriod: setup.mode.period,
          bufferCount: buffers.count, frameInterval: panel.frameInterval)
        let shown = buffers.firstIndex { $0 === leftover?.buffer }
        active = (KMSOutput(info: info, setup: setup, pipeline: pipeline, buffers: buffers, shown: shown), pipeline)
        if shown != nil { leftover = nil }
        reusesMode = true
        return
      } catch {
        if error.meansDeviceIsGone || error.meansNotMaster { throw error }
        lastError = error
      }
    }
    // Memory may come free, so the next try starts from the top.
    lessons = Lessons()
    throw lastError
  }

  private func learn(from output: KMSOutput) {
    // A setup that has worked is not to blame, nor is one that only had to wait. It is simply tried again.
    guard let error = output.failure, output.phase != .running, !error.meansNotMaster, error.code != EBUSY else {
      return
    }
    if output.phase == .firstFrame && error.code == ENOSPC && !lessons.retested.contains(output.setup) {
      // ENOSPC is also a lack of bandwidth, which another output may have taken since our test. A new test will tell.
      lessons.retested.append(output.setup)
    } else if output.info.bufferCount > 1 && (output.phase == .secondFrame || error.meansNoMemory) {
      lessons.needSingleBuffer.append(output.setup)
    } else {
      lessons.refused.append(output.setup)
    }
  }

  /// The setups to try, best first.
  private func setups(for connector: Connector, through pipeline: Pipeline) throws(Errno) -> [OutputSetup] {
    let options = context.options
    let current = reusesMode && connector.crtc != 0 ? try pipeline.card.crtc(connector.crtc).mode : nil
    let modes = connector.rankedModes(
      request: options.mode[connector.name], current: current, isForced: options.forcedConnectors.names(connector))
    // A driver for a 16-bit device takes more bits too, but cuts them down without dithering.
    let wanted = options.format ?? (pipeline.card.preferredDepth == 16 ? .rgb565 : .xrgb8888)
    let offered = NamedFormat.colored.filter { pipeline.plane?.fourCCs.contains($0.fourCC) ?? true }
    let formats = offered.filter { $0.layout == wanted } + offered.filter { $0.layout != wanted }
    return modes.flatMap { mode in formats.map { OutputSetup(mode: mode, format: $0) } }
  }

  /// At least one buffer, and as many more as are wanted and fit in memory. The leftover is among them if it suits.
  private func allocateBuffers(for setup: OutputSetup, through pipeline: Pipeline) throws(Errno) -> [DumbBuffer] {
    let isInPlace = leftover?.pipeline.crtc == pipeline.crtc && leftover?.pipeline.plane?.id == pipeline.plane?.id
    let suits = leftover?.buffer.size == setup.mode.size && leftover?.buffer.format == setup.format
    let reused = isInPlace && suits ? leftover?.buffer : nil
    func make() throws(Errno) -> DumbBuffer {
      do {
        return try DumbBuffer(card: pipeline.card, size: setup.mode.size, format: setup.format)
      } catch {
        // A dark moment is better than a worse setup for good.
        guard error.meansNoMemory, leftover != nil, reused == nil else { throw error }
        leftover = nil
        return try make()
      }
    }
    let first = if let reused { reused } else { try make() }
    try pipeline.test(first, mode: setup.mode)
    guard !lessons.needSingleBuffer.contains(setup) else { return [first] }

    // A driver that copies each frame gains nothing from a second buffer, and most copy all of one that is flipped to.
    let count = min(context.options.bufferCount ?? (pipeline.copiesFrames(of: first) ? 1 : 2), 3)
    var buffers = [first]
    while buffers.count < count, let another = try? make() { buffers.append(another) }
    return buffers
  }
}
