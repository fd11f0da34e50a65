import CDRM
import CSystem
import VitrineDisplay
import VitrineKMS
import VitrineModel
import VitrineSystem

/// A DRM device. Like a panel on a bus, each CRTC shows a copy of its buffer, and copies only what is reported.
package final class FakeGPU {
  package enum Call { case open, resources, probe, createDumb, modeSet, flip, dirty, power, close }

  package struct Port {
    /// One of the `DRM_MODE_CONNECTOR` types.
    package var type = DRM_MODE_CONNECTOR_HDMIA
    package var status = Connector.Status.disconnected
    /// The monitor's. A client sees them only once a master has probed.
    package var modes: [Mode] = []
    var probedModes: [Mode] = []
    package var possibleCRTCs = UInt32.max
    package var properties: [String: UInt64] = ["link-status": 0]
    /// The index of the CRTC that drives it.
    package var crtc: Int?
  }

  /// A CRTC and what it shows.
  package struct Head {
    package var mode: Mode?
    package var framebuffer: ObjectID = 0
    package var isPowered = true
    /// The format that the hardware reads.
    package var format = NamedFormat.xrgb8888
    /// What the monitor shows: rows with no padding.
    package var picture: [UInt8] = []
    /// The framebuffer that the hardware reads, which lags behind while a flip is pending.
    var scanned: ObjectID = 0
    var pendingFlip: EventLoop.Timer?
  }

  struct Framebuffer {
    let memory: MappedMemory
    let size: PixelSize
    let pitch: Int
    let format: NamedFormat
    var bytesPerPixel: Int { format.layout.bytesPerPixel }

    var rows: [UInt8] {
      (0..<size.height).flatMap {
        UnsafeRawBufferPointer(start: memory.start + $0 * pitch, count: size.width * bytesPerPixel)
      }
    }
  }

  // What the driver is like.
  package var driver = "fake"
  /// Its modalias.
  package var chip: String?
  package var isAtomic = true
  package var hasDumbBuffers = true
  package var hasDamageClips = true
  /// Whether it wants to be told what is dirty. If not, that call fails with `ENOSYS`.
  package var hasDirtyCall = true
  package var preferredDepth = 24
  /// The most pixels that all CRTCs together can show.
  package var bandwidth = Int.max
  /// Whether a new format takes effect only as a CRTC comes on, as on i.MX.
  package var latchesFormat = false
  package var hasCloseFB = true
  /// Whether every primary plane fits every CRTC.
  package var sharesPlanes = false
  package var formats = [NamedFormat.xrgb8888, .rgb565]
  package var pitchAlignment = 256
  package var memoryLimit = Int.max
  /// Nanoseconds between real vblanks. With none, flip events are made up at once.
  package var vblankPeriod: Int64? = 16_666_667
  package var ports: [Port]
  package var heads: [Head]
  /// For each CRTC, the index of the primary plane that it last showed.
  package var planes: [Int]
  /// The blob in the first CRTC's `GAMMA_LUT`.
  package var gammaTable: ObjectID = 0
  /// Whether the client has CAP_SYS_ADMIN.
  package var isClientPrivileged = true

  // Faults.
  /// Errors for the next calls of each kind.
  package var faults: [Call: [Int32]] = [:]
  /// How long every call of each kind sleeps, in nanoseconds. The driver holds its lock meanwhile.
  package var sleeps: [Call: Int64] = [:]
  package var eventsToLose = 0
  package var isHeldByAnother = false
  package var isGone = false

  // What has happened.
  /// Breaches of the contract.
  package internal(set) var violations: [String] = []
  package internal(set) var modeSets = 0
  /// How often a CRTC that showed a picture lost it.
  package internal(set) var blackouts = 0
  package internal(set) var updates: [(time: Int64, head: Int, clips: [PixelRect]?)] = []
  package internal(set) var probes = 0
  package internal(set) var openCount = 0
  package var hasMaster: Bool { master != nil }
  package var bufferCount: Int { dumbs.count }
  package var blobCount: Int { blobs.count }

  let threads: FakeThreads
  var loop: EventLoop { threads.loop }
  private var lockedUntil: Int64 = 0
  var master: ObjectIdentifier?
  var dumbs: [UInt32: MappedMemory] = [:]
  var framebuffers: [ObjectID: Framebuffer] = [:]
  var blobs: [ObjectID: [UInt8]] = [:]
  /// The client's objects have higher IDs.
  static let foreignFramebuffer: ObjectID = 999
  private var lastID = FakeGPU.foreignFramebuffer

  init(threads: FakeThreads, monitors: [PixelSize?]) {
    self.threads = threads
    ports = monitors.map { _ in Port() }
    heads = monitors.map { _ in Head() }
    planes = Array(monitors.indices)
    for (index, size) in monitors.enumerated() { plug(size.map { [$0] } ?? [], into: index) }
  }

  /// Plugs in a monitor that prefers the first of these sizes, or with none, unplugs. It sends no uevent.
  package func plug(_ sizes: [PixelSize], into port: Int = 0) {
    ports[port].status = sizes.isEmpty ? .disconnected : .connected
    ports[port].modes = sizes.map(Self.mode)
    if !sizes.isEmpty { ports[port].modes[0].info.type = UInt32(DRM_MODE_TYPE_PREFERRED) }
  }

  /// Shows a picture that is not the client's, as the console or another master would.
  package func showForeignPicture(size: PixelSize, on connected: [Int] = [0], head: Int = 0) {
    heads[head] = Head(mode: Self.mode(size), framebuffer: Self.foreignFramebuffer, picture: [1])
    for port in connected { ports[port].crtc = head }
  }

  /// What the monitor on a connector shows; nil if it is dark.
  package func picture(on port: Int = 0) -> [UInt8]? {
    guard let head = ports[port].crtc.map({ heads[$0] }), head.isPowered, head.framebuffer != 0,
      ports[port].properties["link-status"] == 0
    else { return nil }
    return head.picture
  }

  /// A 60 Hz mode.
  private static func mode(_ size: PixelSize) -> Mode {
    var mode = Mode(size: size, hertz: 60)
    mode.info.htotal = 2000
    mode.info.vtotal = 1000
    mode.info.clock = 120_000
    return mode
  }

  /// The CRTC that shows a plane.
  func head(showing plane: Int) -> Int? { heads.indices.first { planes[$0] == plane && heads[$0].framebuffer != 0 } }

  func nextID() -> ObjectID {
    lastID += 1
    return lastID
  }

  func check(_ call: Call? = nil) throws(Errno) {
    if isGone { throw Errno(ENODEV) }
    if let call { spendTime(in: call) }
    if let call, faults[call]?.isEmpty == false { throw Errno(faults[call]!.removeFirst()) }
  }

  /// Any call may sleep on some driver, so only a flip may be made from the event loop, and only while the lock is free.
  func spendTime(in call: Call) {
    if threads.sleptInJob == nil && (call != .flip || threads.now < lockedUntil) {
      violations.append("\(call) could block the event loop")
    }
    guard let duration = sleeps[call] else { return }
    threads.sleep(duration)
    lockedUntil = threads.now
  }

  /// Records a breach, and returns the error that the kernel would give.
  func breach(_ what: String, _ code: Int32 = EINVAL) -> Errno {
    violations.append(what)
    return Errno(code)
  }

  func setMode(_ mode: Mode?, head: Int, framebuffer: ObjectID) {
    if heads[head].mode != mode { modeSets += 1 }
    if framebuffer == 0 && heads[head].framebuffer != 0 { blackouts += 1 }
    let keepsFormat = latchesFormat && heads[head].mode == mode
    let format = keepsFormat ? heads[head].format : framebuffers[framebuffer]?.format
    heads[head] = Head(mode: mode, framebuffer: framebuffer, format: format ?? .xrgb8888)
    if framebuffer != 0 { scan(framebuffer, head: head, clips: nil) }
  }

  func flip(to framebuffer: ObjectID, head: Int, clips: [PixelRect]?, report: @escaping (Flip) -> Void) throws(Errno) {
    try check(.flip)
    guard heads[head].mode != nil, heads[head].isPowered else { throw breach("flip on a CRTC that is off") }
    guard heads[head].pendingFlip == nil else { throw breach("two commits in flight", EBUSY) }
    guard let committed = framebuffers[framebuffer]?.rows else { throw breach("unknown framebuffer", ENOENT) }
    heads[head].framebuffer = framebuffer
    heads[head].pendingFlip = EventLoop.Timer(on: loop) { [unowned self] in
      heads[head].pendingFlip = nil
      if heads[head].scanned != framebuffer, let old = framebuffers[heads[head].scanned],
        old.rows != heads[head].picture
      {
        violations.append("wrote to the buffer on screen")
      }
      if framebuffers[framebuffer]?.rows ?? committed != committed { violations.append("wrote to a committed buffer") }
      scan(framebuffer, head: head, clips: clips)
      guard eventsToLose == 0 else {
        eventsToLose -= 1
        return
      }
      report(
        vblankPeriod.map { Flip(time: loop.now / $0 * $0, sequence: UInt32(truncatingIfNeeded: loop.now / $0)) }
          ?? Flip(time: loop.now, sequence: 0))
    }
    heads[head].pendingFlip?.deadline = vblankPeriod.map { (loop.now / $0 + 1) * $0 } ?? loop.now + 100_000
  }

  /// Sends the reported parts of a buffer to the monitor.
  func scan(_ id: ObjectID, head: Int, clips: [PixelRect]?) {
    guard let buffer = framebuffers[id] else { return }
    if buffer.format != heads[head].format { violations.append("the hardware reads another format") }
    let rows = buffer.rows
    let whole = PixelRect(width: buffer.size.width, height: buffer.size.height)
    if clips == nil { heads[head].picture = rows }
    for (index, clip) in (clips ?? []).enumerated() {
      guard !clip.isEmpty, clip.intersection(whole) == clip,
        clips![..<index].allSatisfy({ $0.intersection(clip).isEmpty })
      else { return violations.append("a clip is empty, outside the buffer or overlapping") }
      for y in clip.minY..<clip.maxY {
        let span =
          (y * whole.width + clip.minX) * buffer.bytesPerPixel..<(y * whole.width + clip.maxX) * buffer.bytesPerPixel
        heads[head].picture[span] = rows[span]
      }
    }
    if heads[head].picture != rows { violations.append("the clips do not cover all that differs") }
    heads[head].scanned = id
    updates.append((loop.now, head, clips))
  }
}
