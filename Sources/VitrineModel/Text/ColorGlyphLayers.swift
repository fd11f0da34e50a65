// A colour glyph is drawn as layers of its own, below the text's sublayers. So the compositor needs to know nothing of
// it, and it is damaged, transformed, masked and shadowed like anything else.

extension PresentedLayer.Content {
  /// The text, if this is one with any colour glyphs.
  var textInColor: PresentedLayer.Text? {
    if case .text(let text) = self, !text.layout.colorGlyphs.isEmpty { text } else { nil }
  }
}

extension Presentation {
  /// Gives `owner` one child that holds the colour glyphs of `text`, or with nil takes that child away.
  func showColorGlyphs(of text: PresentedLayer.Text?, in owner: PresentedLayer) {
    let rank = Rank(zPosition: -.greatestFiniteMagnitude, label: .max)
    let existing = owner.children.first { $0.rank == rank }
    guard let text else { return existing.map(detach) ?? () }
    let holder = existing ?? PresentedLayer()
    holder.style.opacity = text.color.alpha.clamped(to: 0...1)
    holder.toParent = AffineTransform.identity.translatedBy(x: text.origin.x, y: text.origin.y)
    noteChange(of: holder)

    // Layers are used again in turn, so that only the glyphs which have changed are drawn again.
    var unused = holder.children[...]
    var count: Int64 = 0
    func addPart(_ style: LayerStyle, _ content: PresentedLayer.Content, _ toParent: AffineTransform) {
      let part = unused.popFirst() ?? PresentedLayer()
      part.style = style
      part.content = content
      part.toParent = toParent
      part.rank.label = count
      count += 1
      if part.parent == nil { attach(part, to: holder) } else { noteChange(of: part) }
    }
    let size = text.layout.fontSize
    for (glyph, pen) in text.layout.colorGlyphs where count < Self.maximumColorPartCount {
      let placed = AffineTransform(a: size, b: 0, c: 0, d: size, tx: pen.x, ty: pen.y)
      switch glyph {
      case .picture(let image, let rect):
        var style = LayerStyle()
        style.bounds = rect.applying(placed)
        style.contents = image
        addPart(style, .none, .identity)
      case .shapes(let shapes):
        for (outline, color) in shapes {
          var shape = PresentedLayer.Shape(path: outline)
          shape.fill = .color(color ?? text.color.withAlphaComponent(1))
          addPart(LayerStyle(), .shape(shape), placed)
        }
      }
    }
    unused.forEach(detach)
    guard existing == nil else { return }
    holder.rank = rank
    attach(holder, to: owner)
  }

  /// The most pictures and shapes that one text's colour glyphs are drawn with.
  private static var maximumColorPartCount: Int64 { 20_000 }
}
