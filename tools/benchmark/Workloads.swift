import VitrineModel

/// A screen that changes over 240 frames.
struct Workload {
  static let frameCount = 240

  var name: String
  /// Fills the root layer, and returns what sets the properties for a frame.
  var build: (_ root: Layer, _ font: any Font) -> (_ frame: Int) -> Void

  /// The five that the peers draw too, as tools/peers/WORKLOADS.md defines them.
  static var compared: [Workload] {
    [
      Workload(name: "retro", build: retro), Workload(name: "rings", build: rings),
      Workload(name: "reveal", build: reveal),
      Workload(name: "dashboard", build: dashboard), Workload(name: "slide", build: slide),
    ]
  }
}

private func retro(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  root.addGradient(root.bounds, 0x1E2A4A, 0x05070D)
  root.adding(Layer(), rect(800, 240, 320, 320)) { $0.contents = Bitmaps.logo }
  let label = root.addText("", font: font, size: 32, color: 0xC8D2E8, x: 960, y: 652, isCentered: true)
  root.addGradient(rect(510, 700, 900, 48), 0x5A6274, 0xE8ECF4).cornerRadius = 24
  let track = root.addBox(rect(512, 702, 896, 44), radius: 22, color: .white)
  track.masksToBounds = true
  track.adding(Layer(), track.bounds) {
    var outside = Path(rect: track.bounds.insetBy(dx: -16, dy: -16))
    outside.append(Path(roundedRect: track.bounds, cornerRadius: 22).reversed())
    $0.shadowPath = outside
    $0.setShadow(Color(white: 0, alpha: 0.5), sigma: 3, drop: 3)
  }

  let bar = root.addBox(rect(514, 704, 892, 40), color: nil)
  let mask = Layer()
  mask.backgroundColor = .black
  mask.cornerRadius = 20
  bar.mask = mask
  bar.addGradient(bar.bounds, 0x6DB8FF, 0x1668E3, 0x5CD0FF)
  bar.addBox(rect(0, 2, 892, 16), color: Color(white: 1, alpha: 0.3))
  let shimmer = bar.adding(GradientLayer(), rect(0, 0, 240, 40)) {
    $0.colors = [0, 0.5, 0].map { Color(white: 1, alpha: $0) }
    $0.startPoint = Point(x: 0, y: 0.5)
    $0.endPoint = Point(x: 1, y: 0.5)
  }
  let labels = ["Starting system", "Checking storage", "Connecting to network", "Loading application"]
  return { frame in
    let width = 40 + 852 * Double(frame) / 239
    label.string = labels[frame / 60]
    mask.frame = rect(0, 0, width, 40)
    shimmer.position.x = -120 + (width + 240) * Double(frame % 80) / 80
  }
}

private func rings(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  let specifications: [(radius: Double, share: Double, start: UInt32, end: UInt32)] = [
    (360, 0.90, 0xE0115F, 0xFF7AA8), (270, 0.75, 0x37C400, 0xC6FF3D), (180, 0.60, 0x00A5E0, 0x4DFFE1),
  ]
  root.backgroundColor = Color(hex: 0x0B0B10)
  let square = rect(560, 140, 800, 800)
  let center = Point(x: 400, y: 400)
  for ring in specifications {
    root.addStroke(square, width: 80, color: Color(hex: 0x2C2C34), path: circle(about: center, radius: ring.radius))
  }
  let shadows = specifications.map { _ in
    root.adding(Layer(), rect(0, 0, 80, 80)) {
      $0.shadowPath = Path(ovalIn: $0.bounds)
      $0.setShadow(Color(white: 0, alpha: 0.8), sigma: 8, drop: 0)
    }
  }
  let arcs = specifications.map { ring in
    let arc = root.addStroke(square, width: 80, color: nil)
    let colors = [Color(hex: ring.start), Color(hex: ring.end)]
    arc.strokeGradient = Gradient(
      type: .conic, colors: colors, startPoint: Point(x: 0.5, y: 0.5), endPoint: Point(x: 0.5, y: 0))
    return arc
  }
  let label = root.addText("", font: font, size: 64, color: 0xFFFFFF, x: 960, y: 563, isCentered: true)
  return { frame in
    for (index, ring) in specifications.enumerated() {
      let angle = 2 * .pi * (0.03 + (ring.share - 0.03) * Double(frame) / 239)
      var path = Path()
      path.addArc(center: center, radius: ring.radius, startAngle: -.pi / 2, endAngle: angle - .pi / 2, clockwise: true)
      arcs[index].path = path
      arcs[index].strokeGradient?.endAngle = angle
      let ahead = Point(angle: angle + 10 / ring.radius) * ring.radius
      shadows[index].position = Point(
        x: (960 + ahead.y).rounded(), y: (540 - ahead.x).rounded())
    }
    label.string = "\(100 * frame / 239)%"
  }
}

private func reveal(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  root.backgroundColor = Color(hex: 0x0B0B10)
  let picture = root.adding(Layer(), root.bounds) { $0.contents = Bitmaps.picture }
  let ring = ShapeLayer()
  ring.fillColor = nil
  ring.strokeColor = .black
  picture.mask = ring
  return { frame in
    let share = Double(frame) / 239
    ring.path = circle(about: Point(x: 960, y: 540), radius: 60 + 540 * share)
    ring.lineWidth = 24 + 1176 * share * share
  }
}

private func dashboard(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  root.backgroundColor = Color(hex: 0xEEF1F6)
  root.addText("Device status", font: font, size: 40, color: 0x0F172A, x: 72, y: 92)
  let cards = (0..<12).map { Card($0, in: root, x: 72 + 452 * ($0 % 4), y: 136 + 308 * ($0 / 4), font: font) }
  return { frame in
    for card in cards where frame == 0 || (frame + card.number) % 4 == 0 { card.show(step: (frame + card.number) / 4) }
  }
}

private func slide(_ root: Layer, _ font: any Font) -> (Int) -> Void {
  root.contents = Bitmaps.picture
  let page = root.adding(Layer(), rect(0, 0, 1388, 652)) { $0.shouldRasterize = true }
  for number in 0..<6 {
    Card(number, in: page, x: 32 + 452 * (number % 3), y: 26 + 308 * (number / 3), font: font).show(step: 0)
  }
  return { frame in
    let left = 1 - Double(frame) / 240
    let rest = left * left
    page.position = Point(x: 960 + 400 * rest, y: 540 + 40 * rest)
    page.transform = .init(scaleX: 1 - 0.2 * rest, y: 1 - 0.2 * rest)
    page.opacity = 0.15 + 0.85 * Double(frame) / 240
  }
}

private func sin(_ angle: Double) -> Double { Point(angle: angle).y }

private struct Card {
  private static let titles = [
    "CPU load", "Memory", "Storage", "Network in", "Network out", "Temperature", "Fan speed", "Battery", "Signal",
    "Humidity", "Pressure", "Throughput",
  ]
  private static let accents: [UInt32] = [0x2563EB, 0x059669, 0xD97706, 0xDB2777, 0x7C3AED, 0x0891B2]

  let number: Int
  /// The measurements that the card shows, which a real screen is given.
  private let samples: [Double]
  private let value: TextLayer, sparkline: ShapeLayer, bar: Layer

  init(_ number: Int, in parent: Layer, x: Int, y: Int, font: any Font) {
    self.number = number
    let k = Double(number)
    samples = (0..<128).map { Double($0) }.map { (m: Double) -> Double in
      let waves = [0.3 * sin(0.21 * m + 1.7 * k), 0.15 * sin(0.83 * m + 0.6 * k), 0.05 * sin(2.3 * m + k)]
      return waves.reduce(0.5, +)
    }
    let accent = Color(hex: Self.accents[number % 6])
    let body = parent.addBox(rect(Double(x), Double(y), 420, 280), radius: 20, color: .white)
    body.setShadow(Color(hex: 0x0F172A, alpha: 0.25), sigma: 10, drop: 6)
    body.addText(Self.titles[number], font: font, size: 22, color: 0x64748B, x: 24, y: 44)
    value = body.addText("", font: font, size: 56, color: 0x0F172A, x: 24, y: 112)
    sparkline = body.addStroke(rect(24, 136, 372, 90), width: 3, color: accent)
    body.addBox(rect(24, 246, 372, 10), radius: 5, color: Color(hex: 0xE2E8F0))
    bar = body.addBox(.zero, radius: 5, color: accent)
  }

  func show(step: Int) {
    let latest = samples[step + 59]
    let tenths = Int((1000 * samples[step + 59]).rounded())
    value.string = "\(tenths / 10).\(tenths % 10)"
    var path = Path()
    path.addLines((0..<60).map { Point(x: 372 * Double($0) / 59, y: 90 - 90 * samples[step + $0]) })
    sparkline.path = path
    bar.frame = rect(24, 246, 10 + 362 * latest, 10)
  }
}
