import CDRM
import CSystem
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// The ID of a connector, CRTC, plane, framebuffer, property or blob. 0 stands for none.
package typealias ObjectID = UInt32

/// An open DRM primary node. Each method is one libdrm call, or as near as Swift values allow. Any of them
/// may block.
package protocol Card: AnyObject {
  var driver: String { get }
  var hasDumbBuffers: Bool { get }
  /// The bits of colour in a pixel that the hardware works with; 0 if the driver does not say.
  var preferredDepth: Int { get }
  /// Is called for each flip event, with the token that its commit carried. Events wait while it is nil. Only the event
  /// loop's thread may set it.
  var onFlip: ((_ token: UInt, Flip) -> Void)? { get set }

  /// Succeeds if we are the master already.
  func becomeMaster() throws(Errno)
  func dropMaster()
  /// Asks for atomic commits, and for all planes to be listed. Returns whether the driver has atomic commits.
  func enableAtomic() -> Bool

  /// Fails with `EOPNOTSUPP` if the device only renders.
  func resources() throws(Errno) -> Resources
  /// Only probing brings the list of modes up to date. It is slow and may flicker.
  func connector(_ id: ObjectID, probe: Bool) throws(Errno) -> Connector
  func crtc(_ id: ObjectID) throws(Errno) -> CRTCState
  func plane(_ id: ObjectID) throws(Errno) -> Plane
  func properties(of id: ObjectID) throws(Errno) -> [String: ObjectProperty]
  /// Whether the driver has vblank interrupts, even if this CRTC is off.
  func hasVblank(_ crtc: ObjectID) -> Bool
  func fourCC(ofFramebuffer id: ObjectID) throws(Errno) -> UInt32

  func createDumb(size: PixelSize, bitsPerPixel: Int) throws(Errno) -> DumbAllocation
  func map(_ dumb: DumbAllocation) throws(Errno) -> MappedMemory
  func destroyDumb(_ dumb: DumbAllocation)
  func addFramebuffer(_ dumb: DumbAllocation, size: PixelSize, fourCC: UInt32) throws(Errno) -> ObjectID
  /// Turns off whatever shows it.
  func removeFramebuffer(_ id: ObjectID)
  /// Leaves it on screen until it is replaced. Fails before Linux 6.8.
  func closeFramebuffer(_ id: ObjectID) throws(Errno)

  func createBlob(_ bytes: UnsafeRawBufferPointer) throws(Errno) -> ObjectID
  func destroyBlob(_ id: ObjectID)
  func commit(_ changes: [PropertyChange], flags: Int32, token: UInt) throws(Errno)

  // The calls from before atomic commits. Atomic drivers take them too.

  /// With no mode, turns the CRTC off.
  func setCRTC(_ crtc: ObjectID, framebuffer: ObjectID, connector: ObjectID, mode: Mode?) throws(Errno)
  func pageFlip(_ crtc: ObjectID, framebuffer: ObjectID, token: UInt) throws(Errno)
  func markDirty(_ framebuffer: ObjectID, clips: [drm_clip_rect]) throws(Errno)
  func setConnectorProperty(_ change: PropertyChange) throws(Errno)
}

/// The objects that a card has.
package struct Resources {
  package var crtcs, connectors, planes: [ObjectID]

  package init(crtcs: [ObjectID], connectors: [ObjectID], planes: [ObjectID]) {
    self.crtcs = crtcs
    self.connectors = connectors
    self.planes = planes
  }
}

/// A socket for a monitor, or the link to a built-in panel.
package struct Connector {
  package enum Status: String { case connected, disconnected, unknown }

  package var id: ObjectID
  package var name: String
  /// One of the `DRM_MODE_CONNECTOR` types.
  package var type: Int32
  package var status: Status
  package var modes: [Mode]
  /// A mask of indices into `Resources.crtcs`.
  package var possibleCRTCs: UInt32
  /// The CRTC that drives it now.
  package var crtc: ObjectID

  package init(
    id: ObjectID, name: String, type: Int32, status: Status, modes: [Mode], possibleCRTCs: UInt32, crtc: ObjectID
  ) {
    self.id = id
    self.name = name
    self.type = type
    self.status = status
    self.modes = modes
    self.possibleCRTCs = possibleCRTCs
    self.crtc = crtc
  }

  /// Whether it leads to a panel inside the device, which cannot be unplugged.
  var isBuiltIn: Bool {
    [
      DRM_MODE_CONNECTOR_LVDS, DRM_MODE_CONNECTOR_eDP, DRM_MODE_CONNECTOR_DSI, DRM_MODE_CONNECTOR_DPI,
      DRM_MODE_CONNECTOR_SPI,
    ].contains(type)
  }
}

/// What a CRTC, the unit that scans one picture out, is doing.
package struct CRTCState {
  /// What is on the CRTC's own primary plane, which need not be the plane that it shows.
  package var framebuffer: ObjectID
  package var mode: Mode?

  package init(framebuffer: ObjectID, mode: Mode?) {
    self.framebuffer = framebuffer
    self.mode = mode
  }
}

/// A layer of the hardware's own, which feeds a framebuffer to a CRTC.
package struct Plane {
  package var id: ObjectID
  /// A mask of indices into `Resources.crtcs`.
  package var possibleCRTCs: UInt32
  package var crtc: ObjectID
  package var framebuffer: ObjectID
  package var fourCCs: [UInt32]

  package init(id: ObjectID, possibleCRTCs: UInt32, crtc: ObjectID, framebuffer: ObjectID, fourCCs: [UInt32]) {
    self.id = id
    self.possibleCRTCs = possibleCRTCs
    self.fourCCs = fourCCs
    self.crtc = crtc
    self.framebuffer = framebuffer
  }
}

package struct ObjectProperty {
  package var id: ObjectID
  package var value: UInt64

  package init(id: ObjectID, value: UInt64) {
    self.id = id
    self.value = value
  }
}

package struct PropertyChange {
  package var object, property: ObjectID
  package var value: UInt64
}

/// Memory for a picture, which the processor can write and the card can show.
package struct DumbAllocation {
  package var handle: UInt32
  /// Bytes from one row to the next, which may be more than a row needs.
  package var pitch: Int
  package var size: Int

  package init(handle: UInt32, pitch: Int, size: Int) {
    self.handle = handle
    self.pitch = pitch
    self.size = size
  }
}

extension Errno {
  var meansDeviceIsGone: Bool { code == ENODEV || code == ENXIO || code == EIO }
  var meansNotMaster: Bool { code == EACCES || code == EPERM }
  /// From a commit, `ENOSPC` may instead mean that a link or a memory bus lacks the bandwidth.
  var meansNoMemory: Bool { code == ENOMEM || code == ENOSPC }
}
