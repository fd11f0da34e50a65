import CDRM
import CSystem
import VitrineDisplay
import VitrineKMS
import VitrineModel
import VitrineSystem

/// One open descriptor of a `FakeGPU`. Connectors have IDs from 100, CRTCs from 200 and planes from 300.
final class FakeCard: Card {
  var onFlip: ((UInt, Flip) -> Void)? { didSet { deliverEvents() } }
  var preferredDepth: Int { gpu.preferredDepth }
  var driver: String { gpu.driver }
  var hasDumbBuffers: Bool { gpu.hasDumbBuffers }

  private let gpu: FakeGPU
  private var events: [(token: UInt, flip: Flip)] = []
  private var wasMaster = false
  private var isMaster: Bool { gpu.master == ObjectIdentifier(self) && !gpu.isHeldByAnother }

  /// A property's ID is its index here.
  private static let names = [
    "", "CRTC_ID", "DPMS", "link-status", "panel orientation", "non-desktop", "MODE_ID", "ACTIVE", "type", "FB_ID",
    "FB_DAMAGE_CLIPS", "SRC_W", "SRC_H", "CRTC_W", "CRTC_H", "GAMMA_LUT", "EDID", "Colorspace", "HDR_OUTPUT_METADATA",
  ]

  init(opening gpu: FakeGPU) throws(Errno) {
    try gpu.check(.open)
    self.gpu = gpu
    gpu.openCount += 1
    try? takeMaster()
  }

  deinit {
    gpu.spendTime(in: .close)
    gpu.openCount -= 1
    dropMaster()
    // The last close brings the kernel's console back, even over a framebuffer that was closed and not removed.
    guard gpu.openCount == 0, !gpu.isHeldByAnother else { return }
    for head in gpu.heads.indices where gpu.heads[head].framebuffer > FakeGPU.foreignFramebuffer {
      gpu.heads[head].framebuffer = 0
    }
  }

  func becomeMaster() throws(Errno) {
    try gpu.check()
    guard wasMaster || gpu.isClientPrivileged else { throw Errno(EACCES) }
    try takeMaster()
  }

  private func takeMaster() throws(Errno) {
    guard !gpu.isHeldByAnother, gpu.master == nil || isMaster else { throw Errno(EBUSY) }
    gpu.master = ObjectIdentifier(self)
    wasMaster = true
  }

  func dropMaster() { if gpu.master == ObjectIdentifier(self) { gpu.master = nil } }

  func enableAtomic() -> Bool { gpu.isAtomic }

  func resources() throws(Errno) -> Resources {
    try gpu.check(.resources)
    guard !gpu.heads.isEmpty else { throw Errno(EOPNOTSUPP) }
    return Resources(
      crtcs: gpu.heads.indices.map { ObjectID(200 + $0) }, connectors: gpu.ports.indices.map { ObjectID(100 + $0) },
      planes: gpu.heads.indices.map { ObjectID(300 + $0) })
  }

  func connector(_ id: ObjectID, probe: Bool) throws(Errno) -> Connector {
    try gpu.check()
    if probe && isMaster {
      try gpu.check(.probe)
      gpu.probes += 1
      gpu.ports[Int(id) - 100].probedModes = gpu.ports[Int(id) - 100].modes
    }
    let port = gpu.ports[Int(id) - 100]
    let kind = String(cString: drmModeGetConnectorTypeName(UInt32(port.type)))
    return Connector(
      id: id, name: "\(kind)-\(id - 99)", type: port.type, status: port.status, modes: port.probedModes,
      possibleCRTCs: port.possibleCRTCs, crtc: port.crtc.map { ObjectID(200 + $0) } ?? 0)
  }

  func crtc(_ id: ObjectID) throws(Errno) -> CRTCState {
    try gpu.check()
    guard id >= 200 else { throw Errno(ENOENT) }
    let own = try plane(id + 100)
    return CRTCState(framebuffer: own.framebuffer, mode: gpu.heads[Int(id) - 200].mode)
  }

  func plane(_ id: ObjectID) throws(Errno) -> Plane {
    try gpu.check()
    let head = gpu.head(showing: Int(id) - 300)
    return Plane(
      id: id, possibleCRTCs: gpu.sharesPlanes ? .max : 1 << (id - 300), crtc: head.map { ObjectID(200 + $0) } ?? 0,
      framebuffer: head.map { gpu.heads[$0].framebuffer } ?? 0, fourCCs: gpu.formats.map(\.fourCC))
  }

  func properties(of id: ObjectID) throws(Errno) -> [String: ObjectProperty] {
    var values: [String: UInt64]
    switch id / 100 {
    case 1:
      values = gpu.ports[Int(id) - 100].properties
      values["CRTC_ID"] = UInt64(try connector(id, probe: false).crtc)
      values["DPMS"] = 0
    case 2: values = ["MODE_ID": 0, "ACTIVE": 0, "GAMMA_LUT": id == 200 ? UInt64(gpu.gammaTable) : 0]
    default:
      values = [
        "type": 1, "CRTC_ID": UInt64(try plane(id).crtc), "FB_ID": 0, "SRC_W": 0, "SRC_H": 0, "CRTC_W": 0, "CRTC_H": 0,
      ]
      if gpu.hasDamageClips { values["FB_DAMAGE_CLIPS"] = 0 }
    }
    return values.reduce(into: [:]) {
      $0[$1.key] = ObjectProperty(id: ObjectID(Self.names.firstIndex(of: $1.key)!), value: $1.value)
    }
  }

  func hasVblank(_ crtc: ObjectID) -> Bool { gpu.vblankPeriod != nil }

  func fourCC(ofFramebuffer id: ObjectID) throws(Errno) -> UInt32 {
    guard id != 0, let head = gpu.heads.first(where: { $0.framebuffer == id }) else { throw Errno(ENOENT) }
    return (gpu.framebuffers[id]?.format ?? head.format).fourCC
  }

  // MARK: Buffers

  func createDumb(size: PixelSize, bitsPerPixel: Int) throws(Errno) -> DumbAllocation {
    try gpu.check(.createDumb)
    let pitch = (size.width * bitsPerPixel / 8 + gpu.pitchAlignment - 1) / gpu.pitchAlignment * gpu.pitchAlignment
    guard gpu.dumbs.values.reduce(pitch * size.height, { $0 + $1.size }) <= gpu.memoryLimit else { throw Errno(ENOMEM) }
    let handle = gpu.nextID()
    gpu.dumbs[handle] = try MappedMemory(size: pitch * size.height)
    return DumbAllocation(handle: handle, pitch: pitch, size: pitch * size.height)
  }

  func map(_ dumb: DumbAllocation) -> MappedMemory { gpu.dumbs[dumb.handle]! }

  func destroyDumb(_ dumb: DumbAllocation) { gpu.dumbs[dumb.handle] = nil }

  func addFramebuffer(_ dumb: DumbAllocation, size: PixelSize, fourCC: UInt32) throws(Errno) -> ObjectID {
    guard let format = gpu.formats.first(where: { $0.fourCC == fourCC }) else {
      throw gpu.breach("a format that the plane lacks")
    }
    let id = gpu.nextID()
    gpu.framebuffers[id] = .init(
      memory: map(dumb), size: size, pitch: dumb.pitch, format: format)
    return id
  }

  func removeFramebuffer(_ id: ObjectID) {
    gpu.framebuffers[id] = nil
    for head in gpu.heads.indices where gpu.heads[head].framebuffer == id {
      gpu.setMode(gpu.heads[head].mode, head: head, framebuffer: 0)
    }
  }

  func closeFramebuffer(_ id: ObjectID) throws(Errno) {
    guard gpu.hasCloseFB else { throw Errno(EINVAL) }
    gpu.framebuffers[id] = nil
  }

  func createBlob(_ bytes: UnsafeRawBufferPointer) throws(Errno) -> ObjectID {
    guard !bytes.isEmpty else { throw Errno(EINVAL) }
    let id = gpu.nextID()
    gpu.blobs[id] = Array(bytes)
    return id
  }

  func destroyBlob(_ id: ObjectID) { gpu.blobs[id] = nil }

  // MARK: Commits

  func commit(_ changes: [PropertyChange], flags: Int32, token: UInt) throws(Errno) {
    try checkMaster()
    guard gpu.isAtomic else { throw gpu.breach("an atomic commit to a legacy driver", EOPNOTSUPP) }
    func value(_ object: Int, _ name: String) -> Int? {
      changes.last { $0.object == object && Self.names[Int($0.property)] == name }.map { Int($0.value) }
    }
    func blob<Element>(_ object: Int, _ name: String, of _: Element.Type) -> [Element]? {
      value(object, name).flatMap { gpu.blobs[ObjectID($0)] }?.withUnsafeBytes {
        Array($0.bindMemory(to: Element.self))
      }
    }
    guard let plane = gpu.heads.indices.first(where: { value(300 + $0, "FB_ID") ?? 0 != 0 }) else {
      throw gpu.breach("a commit with no picture")
    }
    let framebuffer = ObjectID(value(300 + plane, "FB_ID")!)
    let before = gpu.head(showing: plane)
    guard let head = value(300 + plane, "CRTC_ID").map({ $0 - 200 }) ?? before, before ?? head == head,
      gpu.sharesPlanes || plane == head
    else { throw gpu.breach("a plane on no CRTC, on one that it does not fit, or moved straight to another") }

    guard let mode = blob(200 + head, "MODE_ID", of: drmModeModeInfo.self).map({ Mode($0[0]) }) else {
      guard flags == DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT else {
        throw gpu.breach("a flip that blocks or has no event")
      }
      let clips = blob(300 + plane, "FB_DAMAGE_CLIPS", of: drm_mode_rect.self)?
        .map { PixelRect(minX: Int($0.x1), minY: Int($0.y1), maxX: Int($0.x2), maxY: Int($0.y2)) }
      return try gpu.flip(to: framebuffer, head: head, clips: clips) { [weak self] in self?.post($0, token: token) }
    }

    guard flags & DRM_MODE_ATOMIC_ALLOW_MODESET != 0, value(200 + head, "ACTIVE") == 1,
      value(300 + plane, "CRTC_ID") == 200 + head,
      value(300 + plane, "SRC_W") == mode.size.width << 16, value(300 + plane, "CRTC_H") == mode.size.height
    else { throw gpu.breach("an incomplete mode set") }
    let routes = gpu.ports.indices.map { port in
      value(100 + port, "CRTC_ID").map { $0 == 0 ? nil : $0 - 200 } ?? gpu.ports[port].crtc
    }
    let ended = gpu.heads.indices.filter { value(200 + $0, "ACTIVE") == 0 }
    for other in gpu.heads.indices where other != head && gpu.heads[other].mode != nil && !ended.contains(other) {
      guard routes.contains(other) else { throw gpu.breach("a CRTC left on with no connector") }
    }
    guard routes.count(where: { $0 == head }) == 1, let port = routes.firstIndex(of: head) else {
      throw gpu.breach("a CRTC with two connectors or none")
    }
    try validate(mode, head: head, port: port, framebuffer: framebuffer)
    if flags & DRM_MODE_ATOMIC_TEST_ONLY != 0 { return }

    try gpu.check(.modeSet)
    for port in gpu.ports.indices { gpu.ports[port].crtc = routes[port] }
    for other in ended { gpu.setMode(nil, head: other, framebuffer: 0) }
    for name in gpu.ports[port].properties.keys {
      if let new = value(100 + port, name) { gpu.ports[port].properties[name] = UInt64(new) }
    }
    gpu.gammaTable = value(200, "GAMMA_LUT").map { ObjectID($0) } ?? gpu.gammaTable
    gpu.planes[head] = plane
    gpu.setMode(mode, head: head, framebuffer: framebuffer)
  }

  func setCRTC(_ crtc: ObjectID, framebuffer: ObjectID, connector: ObjectID, mode: Mode?) throws(Errno) {
    try checkMaster()
    let head = Int(crtc) - 200
    let port = Int(connector) - 100
    guard gpu.head(showing: head) ?? head == head else { throw gpu.breach("a legacy call on another CRTC's plane") }
    if let mode {
      try validate(mode, head: head, port: port, framebuffer: framebuffer)
      try gpu.check(.modeSet)
    }
    for other in gpu.ports.indices where gpu.ports[other].crtc == head { gpu.ports[other].crtc = nil }
    if mode != nil {
      gpu.ports[port].crtc = head
      gpu.ports[port].properties["link-status"] = 0
    }
    gpu.setMode(mode, head: head, framebuffer: framebuffer)
  }

  func pageFlip(_ crtc: ObjectID, framebuffer: ObjectID, token: UInt) throws(Errno) {
    try checkMaster()
    try gpu.flip(to: framebuffer, head: Int(crtc) - 200, clips: nil) { [weak self] in self?.post($0, token: token) }
  }

  func markDirty(_ framebuffer: ObjectID, clips: [drm_clip_rect]) throws(Errno) {
    try checkMaster()
    guard gpu.hasDirtyCall else { throw Errno(ENOSYS) }
    let isShown = gpu.heads.contains { $0.framebuffer == framebuffer }
    try gpu.check(isShown ? .dirty : nil)
    guard 1...256 ~= clips.count else { throw gpu.breach("no dirty rectangles, or too many") }
    for head in gpu.heads.indices where gpu.heads[head].framebuffer == framebuffer {
      gpu.scan(
        framebuffer, head: head,
        clips: clips.map { PixelRect(minX: Int($0.x1), minY: Int($0.y1), maxX: Int($0.x2), maxY: Int($0.y2)) })
    }
  }

  func setConnectorProperty(_ change: PropertyChange) throws(Errno) {
    try checkMaster()
    guard Self.names[Int(change.property)] == "DPMS", let head = gpu.ports[Int(change.object) - 100].crtc else {
      return
    }
    try gpu.check(.power)
    gpu.heads[head].isPowered = change.value == DRM_MODE_DPMS_ON
  }

  private func post(_ flip: Flip, token: UInt) {
    events.append((token, flip))
    deliverEvents()
  }

  private func deliverEvents() {
    while let onFlip, !events.isEmpty {
      let event = events.removeFirst()
      onFlip(event.token, event.flip)
    }
  }

  private func checkMaster() throws(Errno) {
    try gpu.check()
    // A client cannot know that the display was taken from it, but it knows when it gave it away.
    if gpu.master != ObjectIdentifier(self) { throw gpu.breach("a commit after dropping master", EACCES) }
    if !isMaster { throw Errno(EACCES) }
  }

  private func validate(_ mode: Mode, head: Int, port: Int, framebuffer: ObjectID) throws(Errno) {
    guard gpu.ports[port].possibleCRTCs >> head & 1 != 0 else {
      throw gpu.breach("a CRTC that the connector cannot use")
    }
    guard gpu.framebuffers[framebuffer]?.size == mode.size else {
      throw gpu.breach("a buffer that does not match the mode")
    }
    let modes = gpu.heads.indices.compactMap { $0 == head ? mode : gpu.heads[$0].mode }
    guard modes.reduce(0, { $0 + $1.size.width * $1.size.height }) <= gpu.bandwidth else { throw Errno(ENOSPC) }
  }
}
