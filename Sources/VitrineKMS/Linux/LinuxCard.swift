import CDRM
import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A DRM device through libdrm.
final class LinuxCard: Card {
  var onFlip: ((UInt, Flip) -> Void)? {
    didSet { watch = onFlip == nil ? nil : EventLoop.Watch(fd, on: loop) { [unowned(unsafe) self] in readEvents() } }
  }

  private let file: FileDescriptor
  private let loop: EventLoop
  private var watch: EventLoop.Watch?
  private var propertyNames: [ObjectID: String] = [:]
  private var fd: Int32 { file.number }

  init(path: String, loop: EventLoop) throws(Errno) {
    file = try FileDescriptor(path: path, flags: O_RDWR | O_NONBLOCK)
    self.loop = loop
  }

  var driver: String {
    (try? reading(drmGetVersion(fd), drmFreeVersion) { $0.name.map { String(cString: $0) } }) ?? "unknown"
  }

  var hasDumbBuffers: Bool { capability(DRM_CAP_DUMB_BUFFER) != 0 }
  var preferredDepth: Int { capability(DRM_CAP_DUMB_PREFERRED_DEPTH) }

  private func capability(_ name: Int32) -> Int {
    var value: UInt64 = 0
    return drmGetCap(fd, UInt64(name), &value) == 0 ? Int(clamping: value) : 0
  }

  func becomeMaster() throws(Errno) {
    if drmIsMaster(fd) == 0 { try check(drmSetMaster(fd)) }
  }

  func dropMaster() { drmDropMaster(fd) }

  func enableAtomic() -> Bool {
    drmSetClientCap(fd, UInt64(DRM_CLIENT_CAP_UNIVERSAL_PLANES), 1)
    return drmSetClientCap(fd, UInt64(DRM_CLIENT_CAP_ATOMIC), 1) == 0
  }

  // MARK: Objects

  func resources() throws(Errno) -> Resources {
    let planes = try reading(drmModeGetPlaneResources(fd), drmModeFreePlaneResources) {
      array($0.planes, $0.count_planes)
    }
    return try reading(drmModeGetResources(fd), drmModeFreeResources) {
      Resources(
        crtcs: array($0.crtcs, $0.count_crtcs), connectors: array($0.connectors, $0.count_connectors),
        planes: planes)
    }
  }

  func connector(_ id: ObjectID, probe: Bool) throws(Errno) -> Connector {
    try reading(probe ? drmModeGetConnector(fd, id) : drmModeGetConnectorCurrent(fd, id), drmModeFreeConnector) {
      var raw = $0
      let kind = drmModeGetConnectorTypeName(raw.connector_type).map { String(cString: $0) } ?? "Unknown"
      let status: Connector.Status =
        raw.connection == DRM_MODE_CONNECTED
        ? .connected : raw.connection == DRM_MODE_DISCONNECTED ? .disconnected : .unknown
      return Connector(
        id: id, name: "\(kind)-\(raw.connector_type_id)", type: Int32(clamping: raw.connector_type), status: status,
        modes: array(raw.modes, raw.count_modes).map { Mode($0) },
        possibleCRTCs: drmModeConnectorGetPossibleCrtcs(fd, &raw),
        crtc: (try? reading(drmModeGetEncoder(fd, raw.encoder_id), drmModeFreeEncoder) { $0.crtc_id }) ?? 0)
    }
  }

  func crtc(_ id: ObjectID) throws(Errno) -> CRTCState {
    try reading(drmModeGetCrtc(fd, id), drmModeFreeCrtc) {
      CRTCState(framebuffer: $0.buffer_id, mode: $0.mode_valid != 0 ? Mode($0.mode) : nil)
    }
  }

  func plane(_ id: ObjectID) throws(Errno) -> Plane {
    try reading(drmModeGetPlane(fd, id), drmModeFreePlane) {
      Plane(
        id: id, possibleCRTCs: $0.possible_crtcs, crtc: $0.crtc_id, framebuffer: $0.fb_id,
        fourCCs: array($0.formats, $0.count_formats))
    }
  }

  func properties(of id: ObjectID) throws(Errno) -> [String: ObjectProperty] {
    let anyType = UInt32(DRM_MODE_OBJECT_ANY)
    let (ids, values) = try reading(drmModeObjectGetProperties(fd, id, anyType), drmModeFreeObjectProperties) {
      (array($0.props, $0.count_props), array($0.prop_values, $0.count_props))
    }
    var properties: [String: ObjectProperty] = [:]
    for (id, value) in zip(ids, values) { properties[try name(ofProperty: id)] = ObjectProperty(id: id, value: value) }
    return properties
  }

  func hasVblank(_ crtc: ObjectID) -> Bool {
    // A CRTC that is off gives EINVAL.
    drmCrtcGetSequence(fd, crtc, nil, nil) == 0 || Errno.current.code != EOPNOTSUPP
  }

  func fourCC(ofFramebuffer id: ObjectID) throws(Errno) -> UInt32 {
    try reading(drmModeGetFB2(fd, id), drmModeFreeFB2) {
      // The kernel gives a master a handle to the memory, which would keep that alive.
      if $0.handles.0 != 0 { drmCloseBufferHandle(fd, $0.handles.0) }
      return $0.pixel_format
    }
  }

  private func name(ofProperty id: ObjectID) throws(Errno) -> String {
    if let known = propertyNames[id] { return known }
    let name = try reading(drmModeGetProperty(fd, id), drmModeFreeProperty) { text(in: $0.name) }
    propertyNames[id] = name
    return name
  }

  // MARK: Buffers

  func createDumb(size: PixelSize, bitsPerPixel: Int) throws(Errno) -> DumbAllocation {
    var handle: UInt32 = 0
    var pitch: UInt32 = 0
    var length: UInt64 = 0
    try check(
      drmModeCreateDumbBuffer(
        fd, UInt32(size.width), UInt32(size.height), UInt32(bitsPerPixel), 0, &handle, &pitch, &length))
    return DumbAllocation(handle: handle, pitch: Int(pitch), size: Int(clamping: length))
  }

  func map(_ dumb: DumbAllocation) throws(Errno) -> MappedMemory {
    var offset: UInt64 = 0
    try check(drmModeMapDumbBuffer(fd, dumb.handle, &offset))
    return try MappedMemory(size: dumb.size, of: file, offset: Int64(offset))
  }

  func destroyDumb(_ dumb: DumbAllocation) { drmModeDestroyDumbBuffer(fd, dumb.handle) }

  func addFramebuffer(_ dumb: DumbAllocation, size: PixelSize, fourCC: UInt32) throws(Errno) -> ObjectID {
    var id: ObjectID = 0
    try check(
      drmModeAddFB2(
        fd, UInt32(size.width), UInt32(size.height), fourCC, [dumb.handle, 0, 0, 0], [UInt32(dumb.pitch), 0, 0, 0],
        [0, 0, 0, 0], &id, 0))
    return id
  }

  func removeFramebuffer(_ id: ObjectID) { drmModeRmFB(fd, id) }

  func closeFramebuffer(_ id: ObjectID) throws(Errno) {
    var argument: [UInt32] = [id, 0]
    try check(drmIoctl(fd, VITRINE_IOCTL_MODE_CLOSEFB, &argument))
  }

  // MARK: Commits

  func createBlob(_ bytes: UnsafeRawBufferPointer) throws(Errno) -> ObjectID {
    var id: ObjectID = 0
    try check(drmModeCreatePropertyBlob(fd, bytes.baseAddress, bytes.count, &id))
    return id
  }

  func destroyBlob(_ id: ObjectID) { drmModeDestroyPropertyBlob(fd, id) }

  func commit(_ changes: [PropertyChange], flags: Int32, token: UInt) throws(Errno) {
    guard let request = drmModeAtomicAlloc() else { throw Errno(ENOMEM) }
    defer { drmModeAtomicFree(request) }
    for change in changes { try check(drmModeAtomicAddProperty(request, change.object, change.property, change.value)) }
    try check(drmModeAtomicCommit(fd, request, UInt32(flags), UnsafeMutableRawPointer(bitPattern: token)))
  }

  func setCRTC(_ crtc: ObjectID, framebuffer: ObjectID, connector: ObjectID, mode: Mode?) throws(Errno) {
    guard var info = mode?.info else { return try check(drmModeSetCrtc(fd, crtc, 0, 0, 0, nil, 0, nil)) }
    var connector = connector
    try check(drmModeSetCrtc(fd, crtc, framebuffer, 0, 0, &connector, 1, &info))
  }

  func pageFlip(_ crtc: ObjectID, framebuffer: ObjectID, token: UInt) throws(Errno) {
    try check(
      drmModePageFlip(
        fd, crtc, framebuffer, UInt32(DRM_MODE_PAGE_FLIP_EVENT), UnsafeMutableRawPointer(bitPattern: token)))
  }

  func markDirty(_ framebuffer: ObjectID, clips: [drm_clip_rect]) throws(Errno) {
    var clips = clips
    try check(drmModeDirtyFB(fd, framebuffer, &clips, UInt32(clips.count)))
  }

  func setConnectorProperty(_ change: PropertyChange) throws(Errno) {
    try check(drmModeConnectorSetProperty(fd, change.object, change.property, change.value))
  }

  /// This stands in for `drmHandleEvent`, whose callbacks could reach this object only through a pointer that may outlive it.
  private func readEvents() {
    var events: ArraySlice<UInt8>
    do {
      events = try file.read(upTo: 4096)[...]
    } catch {
      if error.code != EAGAIN { watch = nil }
      return
    }
    while events.count >= MemoryLayout<drm_event>.size {
      let header = events.withUnsafeBytes { $0.loadUnaligned(as: drm_event.self) }
      if header.type == DRM_EVENT_FLIP_COMPLETE, events.count >= MemoryLayout<drm_event_vblank>.size {
        let event = events.withUnsafeBytes { $0.loadUnaligned(as: drm_event_vblank.self) }
        let time = .seconds(Int64(event.tv_sec)) + 1000 * Int64(event.tv_usec)
        onFlip?(UInt(truncatingIfNeeded: event.user_data), Flip(time: time, sequence: event.sequence))
      }
      events = events.dropFirst(max(Int(header.length), MemoryLayout<drm_event>.size))
    }
  }
}

/// libdrm repeats interrupted calls itself. Some of its functions return -1 and set `errno`; others return the negated
/// error, and do not always set it.
private func check(_ result: Int32) throws(Errno) {
  if result < 0 { throw result == -1 ? .current : Errno(-result) }
}

/// Copies what is wanted out of something that libdrm allocated, and frees it.
private func reading<Object, Value>(
  _ pointer: UnsafeMutablePointer<Object>?, _ free: (UnsafeMutablePointer<Object>?) -> Void, _ copy: (Object) -> Value
) throws(Errno) -> Value {
  guard let pointer else { throw .current }
  defer { free(pointer) }
  return copy(pointer.pointee)
}

private func array<Element>(_ start: UnsafeMutablePointer<Element>?, _ count: some BinaryInteger) -> [Element] {
  Array(UnsafeBufferPointer(start: start, count: start == nil ? 0 : Int(count)))
}
