import CDRM
import CSystem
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
  /// Buffers of ended outputs. Freeing one while it is on screen would turn the screen off.
  private var leftovers: [(pipeline: Pipeline, buffer: DumbBuffer)] = []
  private var leftoverTimer: EventLoop.Timer?
  private var leftoverInterval: Int64 = 0
  private var needsProbe = true

  init(path: String, context: DeviceContext) throws(Refusal) {
    (self.path, self.context) = (path, context)
    (card, isAtomic) = try Self.open(path, in: context.kernel)
    driver = card.driver
    card.onFlip = { [unowned(unsafe) self] token, flip in
      for port in ports.values { port.output?.receive(flip, token: token) }
    }
    leftoverTimer = EventLoop.Timer(on: context.loop) { [unowned(unsafe) self] in freeReplacedLeftovers() }
  }

  deinit {
    card.onFlip = nil
    for port in ports.values { _ = port.retire() }
  }

  /// Opens a card that can drive a display.
  static func open(_ path: String, in kernel: any Kernel) throws(Refusal) -> (card: any Card, isAtomic: Bool) {
    let card = try Refusal.wrapping { () throws(Errno) in try kernel.openCard(path) }
    let isAtomic = card.enableAtomic()
    guard let resources = try? card.resources(), !resources.crtcs.isEmpty else {
      throw .unsuitable("it drives no display")
    }
    guard card.hasDumbBuffers else { throw .unsuitable("it has no dumb buffers") }
    return (card, isAtomic)
  }

  /// Whether it only keeps showing the framebuffer that the firmware set up.
  var isFirmware: Bool { ["simpledrm", "efidrm", "vesadrm", "ofdrm"].contains(driver) }
  var outputs: [KMSOutput] { ports.keys.sorted().compactMap { ports[$0]?.output } }
  var retainsPicture: Bool { !leftovers.isEmpty }

  /// Whether another program is its master now. Call it only after `letGo`.
  var isHeldByAnother: Bool {
    defer { card.dropMaster() }
    do { try card.becomeMaster() } catch { return !error.meansDeviceIsGone }
    return false
  }

  func noteHotplug() { needsProbe = true }

  /// Brings the outputs into line with what is plugged in. Those that are still right are not disturbed.
  func scan() throws(Refusal) {
    if let error = outputs.compactMap({ $0.failure?.error }).first(where: { $0.meansDeviceIsGone }) {
      throw .failed(error)
    }
    do throws(Errno) {
      try card.becomeMaster()
      try update(try card.resources())
      needsProbe = false
    } catch {
      throw error.meansNotMaster || error.code == EBUSY ? .inUse : .failed(error)
    }
  }

  /// Ends all outputs and stops being master. The pictures stay until they are replaced.
  func letGo() {
    for port in ports.values { retire(port) }
    card.dropMaster()
    needsProbe = true
    watchLeftovers()
  }

  /// Ends all outputs and powers the monitors down.
  func blank() {
    for port in ports.values { retire(port) }
    for leftover in leftovers { leftover.pipeline.setPower(DRM_MODE_DPMS_OFF) }
    leftoverTimer?.deadline = nil
  }

  /// Lets the pictures outlast this object, where the kernel allows it.
  func keepPictures() {
    for leftover in leftovers { leftover.buffer.staysOnScreen = true }
  }

  private func update(_ resources: Resources) throws(Errno) {
    let usable = try usableConnectors(in: resources)
    for (id, port) in ports where !usable.contains(where: { $0.connector.id == id }) {
      port.retire()?.pipeline.turnOff()
      ports[id] = nil
    }
    for (connector, properties) in usable { review(connector, properties) }

    let waiting = usable.filter { ports[$0.connector.id]?.output == nil }
    var routing = try Routing(
      card: card, resources: resources, connectors: waiting.map { $0.connector }, busy: outputs.map { $0.pipeline })
    for (connector, properties) in waiting {
      guard let (crtc, plane) = routing.take(for: connector) else {
        note(connector, "passed over: no CRTC is free for it")
        continue
      }
      do throws(Errno) {
        let pipeline = try Pipeline(card: card, isAtomic: isAtomic, connector: connector.id, crtc: crtc, plane: plane)
        try ports[connector.id]?.connect(
          connector, through: pipeline, properties: properties, device: path, driver: driver)
      } catch {
        if error.meansDeviceIsGone || error.meansNotMaster { throw error }
        note(connector, "passed over: the driver took no mode and format (\(error.description))")
        if error.meansNoMemory { leftovers = [] }
        context.scanAgain()
      }
    }
    for output in outputs { context.noteShowing(output.info) }
    watchLeftovers()
  }

  /// Ends a connector's output if it has failed or no longer suits the monitor.
  private func review(_ connector: Connector, _ properties: [String: ObjectProperty]) {
    let known = ports[connector.id]
    if let port = known, port.monitorModes == connector.modes {
      if let failure = port.output?.failure {
        note(connector, "setting up again: \(failure.error.description)")
        retire(port)
      } else if properties["link-status"]?.value == UInt64(DRM_MODE_LINK_STATUS_BAD), port.output != nil {
        note(connector, "setting up again: the link has failed")
        retire(port)
      }
      return
    }
    if let known { retire(known) }
    let port = Port(monitorModes: connector.modes, context: context)
    port.reusesMode = known == nil
    ports[connector.id] = port
  }

  private func usableConnectors(in resources: Resources) throws(Errno) -> [(
    connector: Connector, properties: [String: ObjectProperty]
  )] {
    let options = context.options
    var allowed: [(connector: Connector, properties: [String: ObjectProperty])] = []
    for id in resources.connectors {
      let connector: Connector
      let properties: [String: ObjectProperty]
      do throws(Errno) {
        (connector, properties) = (try card.connector(id, probe: needsProbe), try card.properties(of: id))
      } catch {
        // It went after it was listed, as those on a DisplayPort hub may.
        if error.code == ENOENT { continue } else { throw error }
      }
      let isNamed = options.connectors.names(connector) || options.forcedConnectors.names(connector)
      if options.excludedConnectors.names(connector) || !(isNamed || options.connectors.isEmpty) {
        note(connector, "passed over: not chosen by the options")
      } else if properties["non-desktop"]?.value == 1 && !isNamed {
        note(connector, "passed over: it is a headset or the like")
      } else {
        allowed.append((connector, properties))
      }
    }
    isWanted = !allowed.isEmpty || resources.connectors.isEmpty
    // Analogue outputs cannot tell whether anything is plugged in, so they serve only when nothing else does.
    let anyIsConnected = allowed.contains { $0.connector.status == .connected }
    return allowed.filter { connector, _ in
      if options.forcedConnectors.names(connector) { return true }
      let takesUnknown = !anyIsConnected || options.connectors.names(connector)
      let isPluggedIn = connector.status == .connected || (connector.status == .unknown && takesUnknown)
      if isPluggedIn && !connector.modes.isEmpty { return true }
      note(connector, "passed over: " + (isPluggedIn ? "it lists no modes" : "nothing is plugged in"))
      return false
    }
  }

  private func note(_ connector: Connector, _ verdict: String) { context.note("\(path) \(connector.name): \(verdict)") }

  private func retire(_ port: Port) {
    if let leftover = port.retire() { leftovers.append(leftover) }
  }

  private func watchLeftovers() {
    leftoverInterval = .milliseconds(50)
    if retainsPicture { leftoverTimer?.fire(after: leftoverInterval) }
  }

  /// The kernel has no event for this, so we ask, less and less often.
  private func freeReplacedLeftovers() {
    leftovers.removeAll { (try? card.crtc($0.pipeline.crtc))?.framebuffer != $0.buffer.framebuffer }
    leftoverInterval = min(2 * leftoverInterval, .seconds(1))
    if retainsPicture { leftoverTimer?.fire(after: leftoverInterval) }
  }
}
