// The examples of docs/reference/library.md, with checks of what the guide says about them.

import Testing
import Vitrine
import VitrineCompositor

@Test func theGuidesExamplesDoWhatItSays() throws {
  let picture = Image(width: 2, height: 1, pixels: [0xFF00_00FF, 0xFFFF_0000])

  let root = GradientLayer()
  root.colors = [Color(hex: 0x1E2A4A), Color(hex: 0x05070D)]

  let card = Layer()
  card.frame = Rect(x: 40, y: 40, width: 200, height: 120)
  card.backgroundColor = .white
  card.cornerRadius = 16
  card.shadowOpacity = 0.4
  card.shadowPath = Path(roundedRect: card.bounds, cornerRadius: 16)
  root.addSublayer(card)

  let tree = LayerTree(root: root)
  tree.resize(to: Size(width: 800, height: 480))
  tree.advance(to: 0)

  card.opacity = 0.5

  tree.transaction(disableActions: true) { card.cornerRadius = 8 }

  let remove = { card.removeFromSuperlayer() }
  tree.transaction(duration: 2, timingFunction: .linear, completion: remove) {
    card.position.x += 400
  }

  tree.advance(to: 0)
  tree.advance(to: .seconds(1))
  let target = card.position.x  // 540
  let onScreen = card.presentationValue(of: .positionX)  // Optional(340)
  #expect(target == 540 && onScreen == 340)

  let spinner = ShapeLayer()
  spinner.frame = Rect(x: 380, y: 220, width: 40, height: 40)
  spinner.path = Path(ovalIn: spinner.bounds)
  spinner.fillColor = nil
  spinner.strokeColor = .white
  spinner.lineWidth = 4
  spinner.strokeEnd = 0.75
  root.addSublayer(spinner)

  let turn = BasicAnimation(.rotation, from: 0, to: 2 * .pi)
  turn.duration = 1
  turn.repeatCount = .infinity
  spinner.add(turn, forKey: "turn")

  let appear = SpringAnimation(.scale, from: 0.2, to: 1)
  appear.damping = 8
  spinner.add(appear)

  let blink = KeyframeAnimation(.opacity, values: [1, 0.3, 1])
  blink.duration = 0.5
  let everyFewSeconds = AnimationGroup([blink])
  everyFewSeconds.duration = 3
  everyFewSeconds.repeatCount = .infinity
  spinner.add(everyFewSeconds)

  let logo = Layer()
  logo.contents = picture
  logo.placement = Placement(height: .screenPercent(30))

  let label = TextLayer()
  label.font = try FontList()
  label.string = "Starting"
  label.relativeFontSize = .screenPercent(5)

  let bar = RetroProgressBar()
  bar.placement = Placement(width: .percent(60), height: .screenPercent(4), maxWidth: 900)

  let column = StackLayer(.vertical, spacing: .screenPercent(4), sublayers: [logo, label, bar])
  column.placement = Placement()
  root.addSublayer(column)

  bar.cornerRadius = 10
  bar.progressColor = RingPalette.lightGreen
  bar.setValueWithAnimation(0.6, duration: 1, animationType: .easeInEaseOut) {
    label.string = "Nearly there"
  }

  let rings = ActivityRings(count: 3, diameter: 200)
  rings.rings[0].progress = 1.2

  let loader = CircularLoader()
  loader.placement = Placement()
  loader.image = picture
  root.addSublayer(loader)
  loader.progress = 1
  loader.reveal()

  let pie = Pie()
  pie.bounds.size = Size(width: 20, height: 20)
  root.addSublayer(pie)
  tree.advance(to: .seconds(1))
  pie.sweep = .pi
  #expect(pie.animationKeys() == ["sweep"])

  for time: Nanoseconds in [.seconds(1), .seconds(3.25)] { tree.advance(to: time) }
  tree.deliverCompletions()
  #expect(card.superlayer == nil && label.string == "Nearly there" && loader.state == .revealed)
  #expect(logo.bounds.size == Size(width: 288, height: 144) && bar.bounds.width == 480)
  #expect(spinner.presentationValue(of: .rotation) == .pi / 2)
  #expect(pie.presentationValue(of: .path)?.boundingBox.minX == 0)

  let compositor = Compositor(width: 800, height: 480)
  compositor.update(from: tree)
  let png = compositor.snapshot().pngData()
  #expect(try Image.decode(png, name: "frame").size == root.bounds.size)
}

extension Property<Double> {
  static var sweep: Self { Self(custom: "sweep") }
}

final class Pie: ShapeLayer {
  var sweep: Double {
    get { value(of: .sweep) ?? 0 }
    set { setValue(newValue, for: .sweep) }
  }

  override func display() {
    var slice = Path()
    slice.move(to: bounds.center)
    slice.addArc(center: bounds.center, radius: bounds.width / 2, startAngle: 0, endAngle: sweep, clockwise: true)
    slice.closeSubpath()
    path = slice
  }
}
