import CDRM
import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// One DRM card: which of its connectors we drive, and the pictures that we have left on it.
final class KMSDevice {
  let path: String
  let driver: String
  /// Whether the options allow any of its connectors, plugged in or not.
  private(set) var isWanted = true

  private let card: any Card
  private let isAtomic: Bool
  private let context: DeviceContext
  private var ports: [ObjectID: Port] = [:]
  /// Each connector's status when it was last probed.
  private var probed: [ObjectID: Connector.Status] = [:]
  private var commitQueue: CommitQueue?

  init(path: String, context: DeviceContext) throws(Refusal) {
    self.path = path
    self.context = context
    (card, isAtomic) = try Self.open(path, in: context.kernel)
    driver = card.driver
  }

  deinit {
    for port in ports.values { port.retire() }
  }

  /// Opens a card that can drive a display.
  static func open(_ path: String, in kernel: any Kernel) throws(Refusal) -> (card: any Card, isAtomic: Bool) {
    let card = try Refusal.wrapping { () throws(Errno) in try kernel.openCard(path) }
    let isAtomic = card.enableAtomic()
    var crtcs: [ObjectID] = []
    do { crtcs = try card.resources().crtcs } catch { if error.code != EOPNOTSUPP { throw .failed(error) } }
    guard !crtcs.isEmpty else { throw .unsuitable("it drives no display") }
    guard card.hasDumbBuffers else { throw .unsuitable("it has no dumb buffers") }
    return (card, isAtomic)
  }

  /// Whether the driver only keeps showing the framebuffer that the firmware set up.
  var isFirmware: Bool { ["simpledrm", "efidrm", "vesadrm", "ofdrm"].contains(driver) }
  var outputs: [KMSOutput] { ports.keys.sorted().compactMap { ports[$0]?.output } }
  var retainsPicture: Bool { ports.values.contains { $0.leftover != nil } }

  /// Whether another program is its master now. Call it only after `letGo`.
  var isHeldByAnother: Bool {
    defer { card.dropMaster() }
    do { try card.becomeMaster() } catch { return !error.meansDeviceIsGone }
    return false
  }

  /// Whether the kernel's console has replaced the picture of an output.
  var isCovered: Bool { outputs.contains { $0.isCovered } }

  /// Whether nothing has been drawn since `letGo`. A video player may use only an overlay, or only another connector.
  var showsOnlyLeftovers: Bool {
    let leftovers = ports.values.compactMap { $0.leftover }
    guard leftovers.count == ports.count, leftovers.allSatisfy({ $0.pipeline.isShowing($0.buffer) }),
      let planes = try? card.resources().planes
    else { return false }
    let ours = [0] + leftovers.map { $0.buffer.framebuffer }
    return planes.allSatisfy { ours.contains((try? card.plane($0))?.framebuffer ?? 0) }
  }

  var isCommitting: Bool { commitQueue?.isIdle == false }

  func joinLoop(of display: DeviceDisplay) {
    let queue = CommitQueue(display: display)
    let outputs = outputs
    commitQueue = queue
    for output in outputs { output.joinLoop(through: queue) }
    card.onFlip = { token, flip in
      for output in outputs { output.receive(flip, token: token) }
    }
  }

  func leaveLoop() {
    card.onFlip = nil
    for output in outputs { output.leaveLoop() }
    commitQueue = nil
  }

  func noteHotplug() { probed = [:] }

  /// Brings the outputs into line with what is plugged in. Those that are still right are not disturbed.
  func scan() throws(Refusal) {
    if let error = outputs.compactMap({ $0.failure }).first(where: { $0.meansDeviceIsGone }) {
      throw .failed(error)
    }
    do throws(Errno) {
      try card.becomeMaster()
      try update(try card.resources())
    } catch {
      throw error.meansNotMaster || error.code == EBUSY ? .inUse : .failed(error)
    }
  }

  /// Ends all outputs and stops being master. The pictures stay until they are replaced.
  func letGo() {
    for port in ports.values { port.retire() }
    card.dropMaster()
  }

  /// Ends all outputs and powers the monitors down.
  func blank() {
    for port in ports.values {
      port.retire()
      port.leftover?.pipeline.setPower(DRM_MODE_DPMS_OFF)
    }
  }

  /// Lets the pictures outlast this object, where the kernel allows it.
  func keepPictures() {
    for port in ports.values { port.leftover?.buffer.staysOnScreen = true }
  }

  func freeReplacedLeftovers() {
    for port in ports.values { port.freeLeftoverIfReplaced() }
  }

  private func update(_ resources: Resources) throws(Errno) {
    let choice = ConnectorChoice(among: try read(resources.connectors), options: context.options)
    isWanted = choice.wantsCard
    for (connector, reason) in choice.passedOver { note(connector, "passed over: \(reason)") }
    for (id, port) in ports where !choice.chosen.contains(where: { $0.connector.id == id }) {
      port.unplug()
      ports[id] = nil
    }
    for reading in choice.chosen { review(reading) }

    var routing = try route(choice.chosen, in: resources)
    for reading in choice.chosen where ports[reading.connector.id]?.output == nil {
      let connector = reading.connector
      guard let (crtc, plane) = routing.take(for: connector) else {
        note(connector, "passed over: no CRTC is free for it")
        continue
      }
      do throws(Errno) {
        let pipeline = try Pipeline(card: card, isAtomic: isAtomic, connector: connector.id, crtc: crtc, plane: plane)
        try ports[connector.id]?.connect(reading, through: pipeline, device: path)
      } catch {
        if error.meansDeviceIsGone || error.meansNotMaster { throw error }
        note(connector, "passed over: the driver took no mode and format (\(error.description))")
        context.wantsRetry = true
      }
    }
    for output in outputs { context.noteShowing(output.info) }
  }

  /// Finds CRTCs for the connectors that have no output. An output that may have no screen ends if a sure one needs
  /// its CRTC.
  private func route(_ chosen: [ConnectorReading], in resources: Resources) throws(Errno) -> Routing {
    func routing(keeping kept: [ConnectorReading]) throws(Errno) -> Routing {
      let busy = kept.compactMap { ports[$0.connector.id]?.active?.pipeline }
      let waiting = chosen.filter { reading in !busy.contains { $0.connector == reading.connector.id } }
      return try Routing(card: card, resources: resources, waiting: waiting, busy: busy)
    }
    let undisturbed = try routing(keeping: chosen)
    guard undisturbed.certainScreensLeftOut > 0 else { return undisturbed }
    let yielding = try routing(keeping: chosen.filter { $0.isCertain })
    guard yielding.certainScreensLeftOut < undisturbed.certainScreensLeftOut else { return undisturbed }
    for reading in chosen where !reading.isCertain { ports[reading.connector.id]?.retire() }
    return yielding
  }

  /// Probes after a hotplug event, and also when a status has changed with no event that we heard.
  private func read(_ ids: [ObjectID]) throws(Errno) -> [ConnectorReading] {
    var readings: [ConnectorReading] = []
    for id in ids {
      do throws(Errno) {
        var connector = try card.connector(id, probe: false)
        if probed[id] != connector.status { connector = try card.connector(id, probe: true) }
        probed[id] = connector.status
        let properties = try card.properties(of: id)
        readings.append(ConnectorReading(connector: connector, properties: properties, options: context.options))
      } catch {
        // A connector may go after it was listed, as those on a DisplayPort hub do.
        if error.code != ENOENT { throw error }
      }
    }
    return readings
  }

  /// Gives a connector a port, and ends its output if that has failed or no longer suits the monitor.
  private func review(_ reading: ConnectorReading) {
    let connector = reading.connector
    guard let port = ports[connector.id] else {
      ports[connector.id] = Port(monitorModes: connector.modes, context: context)
      return
    }
    if port.monitorModes != connector.modes {
      port.changeMonitor(modes: connector.modes)
    } else if let failure = port.output?.failure {
      note(connector, "setting up again: \(failure.description)")
      port.retire()
    } else if reading.properties["link-status"]?.value == UInt64(DRM_MODE_LINK_STATUS_BAD), port.output != nil {
      note(connector, "setting up again: the link has failed")
      port.retire()
    }
    port.freeLeftoverIfReplaced()
  }

  private func note(_ connector: Connector, _ verdict: String) { context.note("\(path) \(connector.name): \(verdict)") }
}
