import Foundation
import VitrineModel
import VitrineWidgets

/// Scenes and outputs beyond the five that the peers draw.
extension Workload {
  static var breadth: [Workload] {
    let crowds = [100, 1000, 10_000].flatMap { count in
      [
        Workload(name: "\(count)-layers-one-moving") { root, _ in crowd(root, count: count, moving: 1) },
        Workload(name: "\(count)-layers-all-moving") { root, _ in crowd(root, count: count, moving: count) },
      ]
    }
    let edits = [100, 20_000].flatMap { count in
      [
        Workload(name: "\(count)-siblings-add-remove") { root, _ in addingAndRemoving(root, siblings: count) },
        Workload(name: "\(count)-siblings-reorder") { root, _ in reordering(root, siblings: count) },
        Workload(name: "\(count)-siblings-swap-z") { root, _ in swappingZ(root, siblings: count) },
      ]
    }
    return [
      Workload(name: "bar-widget", build: barWidget), Workload(name: "rings-widget", build: ringsWidget),
      Workload(name: "large-blur", build: largeBlur), Workload(name: "rotating-picture", build: rotatingPicture),
      Workload(name: "page-of-text", build: pageOfText), Workload(name: "morphing-path", build: morphingPath),
    ] + crowds + edits
  }
}

private func barWidget(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  root.addGradient(root.bounds, 0x1E2A4A, 0x05070D)
  let bar = root.adding(RetroProgressBar(), rect(510, 700, 900, 48)) {
    $0.cornerRadius = 24
    $0.borderWidth = 4
  }
  return { frame in
    if frame == 1 { bar.setValueWithAnimation(1, duration: 4, animationType: .easeInEaseOut) }
  }
}

private func ringsWidget(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  let rings = root.adding(ActivityRings(count: 3, diameter: 800), rect(560, 140, 800, 800))
  return { frame in
    for (index, ring) in rings.rings.enumerated() { ring.progress = Double(frame) / 200 / Double(index + 1) }
  }
}

private func largeBlur(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  root.contents = Bitmaps.picture
  let panel = root.addBox(rect(360, 240, 1200, 600), radius: 40, color: .white)
  return { panel.setShadow(.black, sigma: 10 + Double($0) / 4, drop: 20) }
}

private func rotatingPicture(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  let picture = root.adding(Layer(), rect(480, 270, 960, 540)) { $0.contents = Bitmaps.picture }
  return { picture.transform = .init(rotationAngle: Double($0) / 40) }
}

private func pageOfText(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  let page = root.adding(TextLayer(), root.bounds.insetBy(dx: 40, dy: 40)) {
    $0.font = font
    $0.fontSize = 20
    $0.isWrapped = true
  }
  let lines = (0..<282).map {
    "[\(String(format: "%9.6f", Double($0) * 0.137))] unit-\($0 * 7919 % 1000).service: Reached target number \($0)."
  }
  let pages = (0..<Workload.frameCount).map { lines[$0..<$0 + 42].joined(separator: "\n") }
  return { page.string = pages[$0] }
}

private func morphingPath(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  let shape = root.addStroke(root.bounds, width: 24, color: .white)
  shape.fillColor = Color(hex: 0x2563EB)
  return { frame in
    func point(_ index: Int) -> Point {
      Point(x: 960, y: 540) + Point(angle: Double(index) * .pi / 12)
        * (380 + 120 * sin(Double(frame) / 20 + Double(index % 24 * 2)))
    }
    var path = Path()
    path.move(to: point(0))
    for index in stride(from: 1, to: 24, by: 3) {
      path.addCurve(to: point(index + 2), control1: point(index), control2: point(index + 1))
    }
    path.closeSubpath()
    shape.path = path
  }
}

private func crowd(_ root: Layer, count: Int, moving: Int) -> (Int) -> Void {
  let homes = (0..<count).map { (index: Int) in
    Point(x: Double(index * 7919 % 1880) + 20, y: Double(index * 104_729 % 1039) + 20)
  }
  let layers = homes.map {
    root.addBox(rect($0.x, $0.y, 12, 12), radius: 3, color: Color(hex: UInt32($0.x * 8191) & 0xFFFFFF))
  }
  return { frame in
    let offset = Point(angle: Double(frame) / 10) * 10
    for index in 0..<moving { layers[index].position = homes[index] + offset }
  }
}

/// Adds still boxes and two overlapping ones in the middle of their list. The two lie in rows of their own, so that the
/// pixels to paint are the same whatever the count.
private func pairAmongSiblings(_ root: Layer, count: Int) -> [Layer] {
  let boxes = (0..<count).map { (index: Int) in
    root.addBox(rect(Double(index * 7919 % 1880), Double(index * 104_729 % 960) + 100, 12, 12), color: .white)
  }
  return [(20, 0x2563EB), (40, 0xF59E0B)].map { (x: Double, color: UInt32) in
    let layer = root.addBox(rect(x, 20, 40, 40), color: Color(hex: color))
    root.insertSublayer(layer, above: boxes[count / 2])
    return layer
  }
}

private func addingAndRemoving(_ root: Layer, siblings: Int) -> (Int) -> Void {
  let pair = pairAmongSiblings(root, count: siblings)
  return {
    if $0.isMultiple(of: 2) { pair[0].removeFromSuperlayer() } else { root.insertSublayer(pair[0], above: pair[1]) }
  }
}

private func reordering(_ root: Layer, siblings: Int) -> (Int) -> Void {
  let pair = pairAmongSiblings(root, count: siblings)
  return { root.insertSublayer(pair[$0 % 2], above: pair[1 - $0 % 2]) }
}

private func swappingZ(_ root: Layer, siblings: Int) -> (Int) -> Void {
  let pair = pairAmongSiblings(root, count: siblings)
  return { frame in
    pair[frame % 2].zPosition = 1
    pair[1 - frame % 2].zPosition = 0
  }
}
