import CDRM
import VitrineDisplay
import VitrineSystem

/// Shares out a card's CRTCs and primary planes among connectors.
struct Routing {
  private let crtcs: [ObjectID]
  /// The primary plane that the kernel made for each CRTC, and that the legacy calls act on.
  private var ownPlanes: [ObjectID: ObjectID] = [:]
  private var freePlanes: [Plane]
  private var assigned: [(connector: Connector, crtc: ObjectID)] = []

  /// Finds a CRTC for as many of `connectors` as it can, leaving alone what the `busy` pipelines use.
  init(card: any Card, resources: Resources, connectors: [Connector], busy: [Pipeline]) throws(Errno) {
    crtcs = resources.crtcs
    let planes = try card.primaryPlanes(in: resources)
    for (crtc, plane) in zip(crtcs, planes) { ownPlanes[crtc] = plane.id }
    freePlanes = planes.filter { plane in !busy.contains { $0.plane?.id == plane.id } }
    let taken = Set(busy.map { $0.crtc })
    // Connectors keep the CRTC that they have, so that no mode set is needed.
    for connector in connectors where crtcs.contains(connector.crtc) && !taken.contains(connector.crtc) {
      if !assigned.contains(where: { $0.crtc == connector.crtc }) { assigned.append((connector, connector.crtc)) }
    }
    for connector in connectors where !assigned.contains(where: { $0.connector.id == connector.id }) {
      var tried = taken
      _ = place(connector, tried: &tried)
    }
  }

  /// The CRTC for a connector, and a plane that no later call will return.
  mutating func take(for connector: Connector) -> (crtc: ObjectID, plane: Plane?)? {
    guard let crtc = assigned.first(where: { $0.connector.id == connector.id })?.crtc else { return nil }
    // On tidss, omapdrm and msm any primary plane fits any CRTC, but none can move straight from one to another.
    let fitting = freePlanes.filter {
      ($0.crtc == crtc || $0.crtc == 0) && allowed(by: $0.possibleCRTCs).contains(crtc)
    }
    let plane = fitting.first { $0.id == ownPlanes[crtc] } ?? fitting.first
    freePlanes.removeAll { $0.id == plane?.id }
    return (crtc, plane)
  }

  /// Gives `connector` a free CRTC, else one whose holder can move to another.
  private mutating func place(_ connector: Connector, tried: inout Set<ObjectID>) -> Bool {
    let options = allowed(by: connector.possibleCRTCs).filter { !tried.contains($0) }
    if let free = options.first(where: { crtc in !assigned.contains { $0.crtc == crtc } }) {
      assigned.append((connector, free))
      return true
    }
    for crtc in options where tried.insert(crtc).inserted {
      if let index = assigned.firstIndex(where: { $0.crtc == crtc }), place(assigned[index].connector, tried: &tried) {
        assigned[index].connector = connector
        return true
      }
    }
    return false
  }

  private func allowed(by mask: UInt32) -> [ObjectID] { crtcs.indices.filter { mask >> $0 & 1 != 0 }.map { crtcs[$0] } }
}

extension Card {
  func primaryPlanes(in resources: Resources) throws(Errno) -> [Plane] {
    var planes: [Plane] = []
    for id in resources.planes where try properties(of: id)["type"]?.value == UInt64(DRM_PLANE_TYPE_PRIMARY) {
      planes.append(try plane(id))
    }
    return planes
  }
}
