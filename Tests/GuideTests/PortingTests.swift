import Testing
import Vitrine
import VitrineTesting

/// The control of docs/reference/core-animation.md. A comment gives each line that differs by more than its prefixes.
final class ProgressControl: Layer, AnimationDelegate {
  var onFull: (() -> Void)?
  private let fill = GradientLayer()
  private let rim = ShapeLayer()

  override init() {
    super.init()
    backgroundColor = Color.systemGray5.cgColor
    masksToBounds = true
    fill.colors = [Color.systemTeal.cgColor, Color.systemBlue.cgColor]
    fill.anchorPoint = Point(x: 0, y: 0.5)
    rim.fillColor = nil
    rim.strokeColor = Color.darkGray.withAlphaComponent(0.5).cgColor
    addSublayer(fill)
    addSublayer(rim)
  }

  override func layoutSublayers() {
    super.layoutSublayers()
    transactions.begin()  // CATransaction.begin()
    transactions.setDisableActions(true)  // CATransaction.setDisableActions(true)
    cornerRadius = bounds.height / 2
    fill.position = Point(x: 0, y: bounds.midY)
    fill.bounds.size.height = bounds.height
    rim.path = BezierPath(roundedRect: bounds, cornerRadius: cornerRadius).cgPath
    transactions.commit()  // CATransaction.commit()
  }

  func setProgress(_ share: Double) {  // share: CGFloat
    let growth = BasicAnimation(keyPath: "bounds.size.width")
    growth.fromValue = fill.presentationValue(of: .boundsWidth)  // fill.presentation()?.bounds.width
    growth.toValue = bounds.width * share
    growth.duration = 1
    growth.timingFunction = MediaTimingFunction(name: .easeInEaseOut)
    growth.delegate = share >= 1 ? self : nil
    fill.bounds.size.width = bounds.width * share
    fill.add(growth, forKey: "bounds")
  }

  func animationDidStop(_ anim: Animation, finished flag: Bool) {
    if flag { onFull?() }
  }
}

struct PortingTests {
  @Test func thePortedControlFillsAndSaysSo() throws {
    let control = ProgressControl()
    var isFull = false
    control.onFull = { isFull = true }
    let stage = try Stage(control, on: .init(width: 200, height: 20))
    control.setProgress(1)
    try stage.advance(to: 0.5)
    #expect(abs(try #require(control.sublayers[0].presentationValue(of: .boundsWidth)) - 100) < 1e-6 && !isFull)
    try stage.advance(to: 1.1)
    #expect(isFull)
  }

  @Test func keyPathAnimationsTakeValuesAsCoreAnimationDoes() throws {
    let layer = GradientLayer()
    let stage = try Stage(layer)
    let fade = BasicAnimation(keyPath: "opacity")
    fade.fromValue = 0
    fade.toValue = Float(1)
    let shimmer = BasicAnimation(keyPath: "locations")
    shimmer.fromValue = [-1, 0]
    shimmer.toValue = [0, 0.5]
    let tint = KeyframeAnimation(keyPath: "backgroundColor")
    tint.values = [Color.red.cgColor, Color.blue.cgColor]
    let own = BasicAnimation(keyPath: "level")
    own.fromValue = 2
    own.toValue = 4
    let bounce = SpringAnimation(keyPath: "position")
    bounce.fromValue = Point(x: 3, y: 4)
    for animation in [fade, shimmer, tint, own, bounce] as [Animation] {
      animation.duration = 1
      layer.add(animation)
    }
    try stage.advance(to: 0.5)
    #expect(layer.presentationValue(of: .opacity) == 0.5 && layer.presentationValue(of: .locations) == [-0.5, 0.25])
    #expect(layer.presentationValue(of: .backgroundColor) == Color(red: 0.5, green: 0, blue: 0.5))
    #expect(layer.presentationValue(of: Property<Double>(custom: "level")) == 3)
    #expect(layer.presentationValue(of: .position) != layer.position)
  }

  @Test func aValueOfTheWrongTypeStopsTheProgram() async {
    await #expect(processExitsWith: .failure) { BasicAnimation(keyPath: "position").toValue = 3 }
    await #expect(processExitsWith: .failure) { _ = BasicAnimation(keyPath: "transform.rotation.x") }
  }

  @Test func transactionsNestAndTheNextFrameCommitsThoseLeftOpen() throws {
    let layer = Layer()
    let stage = try Stage(layer)
    var completions = 0
    layer.transactions.begin()
    layer.transactions.setAnimationDuration(2)
    layer.transactions.setAnimationTimingFunction(.linear)
    layer.transactions.setCompletionBlock { completions += 1 }
    layer.transactions.begin()
    layer.transactions.setDisableActions(true)
    layer.cornerRadius = 8
    layer.transactions.commit()
    layer.opacity = 0
    try stage.advance(to: 1)
    #expect(layer.presentationValue(of: .cornerRadius) == 8 && layer.presentationValue(of: .opacity) == 0.5)

    layer.transactions.commit()
    layer.borderWidth = 4
    try stage.advance(to: 1.3)
    #expect(layer.presentationValue(of: .borderWidth) == 4 && completions == 0)
    try stage.advance(to: 2.1)
    #expect(completions == 1)
  }

  @Test func textWithNoFontIsDrawnInTheDefaultOne() throws {
    let pictures = try [nil, FontList()].map { font in
      let text = TextLayer()
      text.font = font
      text.string = "Hello"
      return try Stage(text, on: .init(width: 100, height: 50)).image().withUnsafePixels { Array($0) }
    }
    #expect(pictures[0] == pictures[1] && Set(pictures[0]).count > 10)
  }
}
