import CDRM
import VitrineDisplay
import VitrineSystem

/// Shares out a card's CRTCs and primary planes among connectors.
///
/// This is bipartite matching by augmenting paths: a connector that has been placed may be moved, but never loses its
/// place. So where CRTCs are short, the order of placing decides who gets one.
struct Routing {
  private let crtcs: [ObjectID]
  /// The primary plane that the kernel made for each CRTC, and that the legacy calls act on.
  private var ownPlanes: [ObjectID: ObjectID] = [:]
  private var freePlanes: [Plane]
  private var assigned: [(connector: Connector, crtc: ObjectID)] = []
  /// The CRTCs that drive a waiting connector now. Taking one away costs that connector a mode set.
  private let lit: [ObjectID]
  /// How many connectors that surely have a screen got no CRTC.
  private(set) var certainScreensLeftOut = 0

  /// Finds a CRTC for as many `waiting` connectors as it can, leaving alone what the `busy` pipelines use.
  init(card: any Card, resources: Resources, waiting: [ConnectorReading], busy: [Pipeline]) throws(Errno) {
    crtcs = resources.crtcs
    lit = waiting.map { $0.connector.crtc }
    let planes = try card.primaryPlanes(in: resources)
    for (crtc, plane) in zip(crtcs, planes) { ownPlanes[crtc] = plane.id }
    freePlanes = planes.filter { plane in !busy.contains { $0.plane?.id == plane.id } }
    let taken = Set(busy.map { $0.crtc })
    certainScreensLeftOut = placeAll(waiting.filter { $0.isCertain }.map { $0.connector }, avoiding: taken)
    placeAll(waiting.filter { !$0.isCertain }.map { $0.connector }, avoiding: taken)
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

  /// Places those that are lit already, then built-in panels, and then the rest. Returns how many found no place.
  @discardableResult
  private mutating func placeAll(_ connectors: [Connector], avoiding taken: Set<ObjectID>) -> Int {
    var rest: [Connector] = []
    for connector in connectors {
      if crtcs.contains(connector.crtc) && !taken.contains(connector.crtc) && isFree(connector.crtc) {
        assigned.append((connector, connector.crtc))
      } else {
        rest.append(connector)
      }
    }
    var leftOut = 0
    for connector in rest.filter({ $0.isBuiltIn }) + rest.filter({ !$0.isBuiltIn }) {
      var tried = taken
      if !place(connector, tried: &tried) { leftOut += 1 }
    }
    return leftOut
  }

  private func isFree(_ crtc: ObjectID) -> Bool { !assigned.contains { $0.crtc == crtc } }

  /// Gives `connector` a free CRTC, else one whose holder can move to another.
  private mutating func place(_ connector: Connector, tried: inout Set<ObjectID>) -> Bool {
    let options = allowed(by: connector.possibleCRTCs).filter { !tried.contains($0) }
    let free = options.filter { isFree($0) }
    if let crtc = free.first(where: { !lit.contains($0) }) ?? free.first {
      assigned.append((connector, crtc))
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

  /// The CRTCs whose indices are the bits of `mask`.
  private func allowed(by mask: UInt32) -> [ObjectID] {
    crtcs.indices.filter { (mask >> $0) & 1 != 0 }.map { crtcs[$0] }
  }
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
