import VitrineModel

/// The built-in prompt: a card over the dimmed scene. Its measures follow the screen's shorter side.
final class PromptPanel: Layer {
  private let card = Layer()
  private let question = TextLayer()
  private let field = Layer()
  private let typed = TextLayer()
  private let caret = Layer()
  private let note = TextLayer()
  private var dots: [Layer] = []
  private var dotCount = 0
  private var content: PromptContent?
  /// This is found again when the screen changes its size.
  private var survey: (screen: Size, placement: PromptPlacement)?

  init(font: any Font) {
    super.init()
    disablesActions = true
    backgroundColor = Color(hex: 0x000000, alpha: 0.6)
    card.backgroundColor = Color(hex: 0x1B1D26)
    card.borderColor = Color(hex: 0x363A4A)
    field.backgroundColor = Color(hex: 0x0D0E14)
    field.borderColor = Color(hex: 0x6C9EFF)
    caret.backgroundColor = Color(hex: 0x6C9EFF)
    note.foregroundColor = Color(hex: 0xF2C063)
    for text in [question, note] {
      text.isWrapped = true
      text.alignmentMode = .center
      text.truncationMode = .end
    }
    typed.truncationMode = .start
    typed.verticalAlignment = .center
    typed.alignmentMode = .left
    for text in [question, typed, note] { text.font = font }
    add([card], to: self)
    add([question, field, note], to: card)
    add([typed, caret], to: field)
  }

  func show(_ new: PromptContent) {
    guard new != content else { return }
    content = new
    question.string = new.question
    note.string = new.note
    switch new.entry {
    case .hidden(let count):
      dotCount = count
      typed.string = ""
    case .plain(let text):
      dotCount = 0
      typed.string = text
    }
    setNeedsLayout()
  }

  override func layoutSublayers() {
    let side = min(bounds.width, bounds.height)
    let em = max(side / 36, min(side / 8, 12), 8).rounded()
    let margin = min(1.5 * em, bounds.width / 20).rounded()
    let width = max(min(26 * em, bounds.width - 4 * margin), em).rounded()
    var bottom = margin
    func place(_ layer: Layer, height: Double) {
      layer.frame = Rect(x: margin, y: bottom, width: width, height: height.rounded(.up))
      if height > 0 { bottom += height.rounded(.up) + em }
    }
    func place(_ text: TextLayer, size: Double) {
      text.fontSize = size
      let room = Size(width: width, height: bounds.height / 3)
      place(text, height: text.string.isEmpty ? 0 : text.preferredSize(fitting: room)?.height ?? 0)
    }
    place(question, size: em)
    place(field, height: 2.4 * em)
    place(note, size: max(0.8 * em, min(em, 11)))

    let size = Size(width: width + 2 * margin, height: bottom - em + margin)
    if survey?.screen != bounds.size, let root = superlayer?.superlayer {
      survey = (bounds.size, PromptPlacement(over: root, except: self))
    }
    let top = survey?.placement.top(ofCard: size, on: bounds.size, gap: em / 2) ?? 0
    card.frame = Rect(origin: Point(x: ((bounds.width - size.width) / 2).rounded(), y: top), size: size)
    card.cornerRadius = 0.8 * em
    card.borderWidth = 1
    field.cornerRadius = 0.45 * em
    field.borderWidth = max(em / 15, 1).rounded()
    layOutEntry(em: em)
  }

  private func layOutEntry(em: Double) {
    let inset = (0.8 * em).rounded()
    let middle = field.bounds.height / 2
    let room = Size(width: max(field.bounds.width - 2 * inset, 0), height: field.bounds.height)
    typed.fontSize = em
    typed.frame = Rect(origin: Point(x: inset, y: 0), size: room)

    let diameter = (0.5 * em).rounded()
    let pitch = (0.85 * em).rounded()
    let count = Int(min(Double(dotCount), room.width / pitch))
    while dots.count > count { dots.removeLast().removeFromSuperlayer() }
    while dots.count < count {
      dots.append(Layer())
      add(dots.suffix(1), to: field)
    }
    for (index, dot) in dots.enumerated() {
      dot.frame = Rect(x: inset + Double(index) * pitch, y: middle - diameter / 2, width: diameter, height: diameter)
      dot.cornerRadius = diameter / 2
      dot.backgroundColor = .white
    }
    let end = typed.string.isEmpty ? Double(count) * pitch : (typed.preferredSize(fitting: room)?.width ?? 0) + 1
    caret.frame = Rect(x: inset + end, y: middle - 0.6 * em, width: field.borderWidth, height: 1.2 * em)
  }

  /// A key must show at once, so nothing here is animated.
  private func add(_ layers: ArraySlice<Layer>, to parent: Layer) {
    for layer in layers {
      layer.disablesActions = true
      parent.addSublayer(layer)
    }
  }
}
