import CDRM
import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A primary plane, a CRTC and a connector, and the commits that put a buffer through them.
struct Pipeline {
  let card: any Card
  let connector: ObjectID
  let crtc: ObjectID
  /// This is nil on drivers so old that they list no primary planes.
  let plane: Plane?
  /// This is nil where we must use the legacy calls.
  private let planeProperties: [String: ObjectProperty]?

  init(card: any Card, isAtomic: Bool, connector: ObjectID, crtc: ObjectID, plane: Plane?) throws(Errno) {
    self.card = card
    self.connector = connector
    self.crtc = crtc
    self.plane = plane
    planeProperties = if isAtomic, let plane { try card.properties(of: plane.id) } else { nil }
  }

  var takesDamageClips: Bool { planeProperties?["FB_DAMAGE_CLIPS"] != nil }

  /// Whether the driver copies frames to the screen, as those for virtual machines, USB and SPI do.
  ///
  /// Such a driver wants to be told what is dirty, and has no vblank. Either alone is not enough: i915 asks too, for
  /// panel self-refresh, and bochs scans the buffer itself without a vblank.
  func copiesFrames(of buffer: DumbBuffer) -> Bool {
    let onePixel = drm_clip_rect(x1: 0, y1: 0, x2: 1, y2: 1)
    return !card.hasVblank(crtc) && (try? card.markDirty(buffer.framebuffer, clips: [onePixel])) != nil
  }

  /// Whether the last commit, by whomever, left `buffer` here.
  func isShowing(_ buffer: DumbBuffer) -> Bool { shownFramebuffer == buffer.framebuffer }

  private var shownFramebuffer: ObjectID? {
    if let plane, planeProperties != nil { return (try? card.plane(plane.id))?.framebuffer }
    return (try? card.crtc(crtc))?.framebuffer
  }

  /// Asks whether `show` would work. The legacy calls cannot tell.
  func test(_ buffer: DumbBuffer, mode: Mode) throws(Errno) {
    if planeProperties != nil { try commitEverything(buffer, mode: mode, flags: DRM_MODE_ATOMIC_TEST_ONLY) }
  }

  /// Returns once `buffer` is on screen. The kernel skips the mode set if the mode and the route are as they were.
  func show(_ buffer: DumbBuffer, mode: Mode) throws(Errno) {
    // These i.MX drivers program the format only as the CRTC comes on, and do not ask for a mode set when it changes.
    if ["mxsfb-drm", "imx-lcdif"].contains(card.driver),
      shownFramebuffer.flatMap({ try? card.fourCC(ofFramebuffer: $0) }) != buffer.format.fourCC
    {
      turnOff()
    }
    if planeProperties != nil { return try commitEverything(buffer, mode: mode, flags: 0) }
    try card.setCRTC(crtc, framebuffer: buffer.framebuffer, connector: connector, mode: mode)
    setPower(DRM_MODE_DPMS_ON)
  }

  /// Shows `buffer` from the next vblank on. An event with `token` follows.
  func flip(to buffer: DumbBuffer, damage: [PixelRect], token: UInt) throws(Errno) {
    guard let plane, let planeProperties else {
      return try card.pageFlip(crtc, framebuffer: buffer.framebuffer, token: token)
    }
    let clips = damage.map {
      drm_mode_rect(x1: Int32($0.minX), y1: Int32($0.minY), x2: Int32($0.maxX), y2: Int32($0.maxY))
    }
    // With no blob, the driver takes everything as damaged.
    let blob = takesDamageClips ? clips.withUnsafeBytes { (try? card.createBlob($0)) ?? 0 } : 0
    defer { if blob != 0 { card.destroyBlob(blob) } }
    let changes = planeProperties.changes(to: plane.id, ["FB_ID": buffer.framebuffer, "FB_DAMAGE_CLIPS": blob])
    try card.commit(changes, flags: DRM_MODE_ATOMIC_NONBLOCK | DRM_MODE_PAGE_FLIP_EVENT, token: token)
  }

  /// Tells the driver what has changed in the buffer that is on screen.
  func flush(_ buffer: DumbBuffer, damage: [PixelRect]) throws(Errno) {
    let clips = damage.map {
      drm_clip_rect(x1: UInt16($0.minX), y1: UInt16($0.minY), x2: UInt16($0.maxX), y2: UInt16($0.maxY))
    }
    do {
      try card.markDirty(buffer.framebuffer, clips: clips)
    } catch {
      // Drivers that scan the buffer itself need no telling.
      if error.code != ENOSYS { throw error }
    }
  }

  /// Takes one of the `DRM_MODE_DPMS` levels. The mode stays set.
  func setPower(_ level: Int32) {
    for change in (try? card.properties(of: connector))?.changes(to: connector, ["DPMS": UInt32(level)]) ?? [] {
      try? card.setConnectorProperty(change)
    }
  }

  func turnOff() { try? card.setCRTC(crtc, framebuffer: 0, connector: 0, mode: nil) }

  private func commitEverything(_ buffer: DumbBuffer, mode: Mode, flags: Int32) throws(Errno) {
    guard let plane, let planeProperties else { return }
    let blob = try withUnsafeBytes(of: mode.info) { bytes throws(Errno) in try card.createBlob(bytes) }
    defer { card.destroyBlob(blob) }
    let width = UInt32(mode.size.width)
    let height = UInt32(mode.size.height)
    var changes = try evictions()
    // A video player may have left the monitor expecting HDR and wide-gamut colours.
    changes += try card.properties(of: connector).changes(
      to: connector,
      ["CRTC_ID": crtc, "link-status": UInt32(DRM_MODE_LINK_STATUS_GOOD), "Colorspace": 0, "HDR_OUTPUT_METADATA": 0])
    // Colour tables outlast the program that set them, which may have dimmed the screen or faded it out.
    changes += try card.properties(of: crtc)
      .changes(to: crtc, ["MODE_ID": blob, "ACTIVE": 1, "GAMMA_LUT": 0, "DEGAMMA_LUT": 0, "CTM": 0])
    // The console may have left the plane rotated. Source coordinates are 16.16.
    changes += planeProperties.changes(
      to: plane.id,
      [
        "FB_ID": buffer.framebuffer, "CRTC_ID": crtc, "rotation": UInt32(DRM_MODE_ROTATE_0), "alpha": 0xFFFF,
        "SRC_X": 0, "SRC_Y": 0, "SRC_W": width << 16, "SRC_H": height << 16,
        "CRTC_X": 0, "CRTC_Y": 0, "CRTC_W": width, "CRTC_H": height,
      ])
    try card.commit(changes, flags: flags | DRM_MODE_ATOMIC_ALLOW_MODESET, token: 0)
  }

  /// Clears what the last master left in our way: clones, cursors and overlays, and the CRTC that our connector leaves.
  private func evictions() throws(Errno) -> [PropertyChange] {
    let resources = try card.resources()
    var routes: [ObjectID: [String: ObjectProperty]] = [:]
    for id in resources.connectors + resources.planes { routes[id] = try? card.properties(of: id) }
    func route(_ id: ObjectID) -> ObjectID { ObjectID(truncatingIfNeeded: routes[id]?["CRTC_ID"]?.value ?? 0) }

    var changes: [PropertyChange] = []
    var cleared = [crtc]
    let old = route(connector)
    if old != 0, old != crtc, !resources.connectors.contains(where: { $0 != connector && route($0) == old }) {
      cleared.append(old)
      changes += try card.properties(of: old).changes(to: old, ["MODE_ID": 0, "ACTIVE": 0])
    }
    for (id, properties) in routes where id != connector && id != plane?.id && cleared.contains(route(id)) {
      changes += properties.changes(to: id, ["CRTC_ID": 0, "FB_ID": 0])
    }
    return changes
  }
}

extension [String: ObjectProperty] {
  /// Sets those of the named properties that the object has.
  fileprivate func changes(to object: ObjectID, _ values: KeyValuePairs<String, UInt32>) -> [PropertyChange] {
    values.compactMap { name, value in
      self[name].map { PropertyChange(object: object, property: $0.id, value: UInt64(value)) }
    }
  }
}
