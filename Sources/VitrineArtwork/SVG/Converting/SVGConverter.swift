import VitrineAssets
import VitrineModel
import VitrineSystem

/// Turns a document's elements into a `Drawing`. This file has the structure: groups, references and viewports.
///
/// Every function returns nil for what draws nothing, and soon does so once the document has passed a limit.
final class SVGConverter {
  let document: SVGDocument
  /// Whether any paint has taken the tint.
  private(set) var usesTint = false
  /// Whether shapes are being drawn for a `clipPath`, where only their outlines count.
  var isClipping = false
  /// What each `image` element holds. A file is read only once, however often it is drawn.
  var pictures: [ObjectIdentifier: (drawing: Drawing, size: Size)?] = [:]
  var pixelCount = 0
  /// Whether this is the picture of another file's `image` element, in which case it cannot hold SVG itself.
  let isEmbedded: Bool

  private let styleWork: Int64
  private var tint = Color.black
  private var rootStyle = SVGStyle()
  private var depth = 0

  init(_ document: SVGDocument, isEmbedded: Bool = false) {
    self.document = document
    self.isEmbedded = isEmbedded
    styleWork = document.work
  }

  /// The whole picture, which fills the rectangle of `size` at the origin.
  func convert(tint: Color) throws(AssetError) -> (drawing: Drawing?, size: Size) {
    self.tint = tint
    let root = document.elements[0]
    let stated = statedSize(of: root)
    // A file that states no size ends where its content does, and its percentages are then shares of that size.
    let extent = stated == nil ? try content(of: root, viewport: SVGStyle().viewport)?.boundingBox : nil
    let size = stated ?? Size(width: extent?.maxX ?? 0, height: extent?.maxY ?? 0)
    let box = Rect(origin: .zero, size: size)
    guard size.width > 0, size.height > 0, box.isFinite else {
      throw document.source.error("The SVG has no size: it needs a viewBox, or a width and a height above zero")
    }
    var drawing = try content(of: root, viewport: root.viewBox?.size ?? size)
    if let viewBox = root.viewBox {
      drawing = drawing?.transformed(AffineTransform(fitting: viewBox, in: box, rule: root[.preserveAspectRatio]))
    }
    // The root is transformed as a box on a page is, about its middle.
    if let transform = root[.transform]?.transform { drawing = drawing?.transformed(transform.about(box.center)) }
    if let background = (root[.backgroundColor] ?? root[.background]).flatMap({ Color(css: $0.text) }) {
      drawing = Drawing([Drawing(filling: box, with: background), drawing?.isolated()].compactMap { $0 })
    }
    return (drawing?.isolated(), size)
  }

  private func content(of root: SVGElement, viewport: Size) throws(AssetError) -> Drawing? {
    // A file may be converted several times, and each has the same allowance.
    document.work = styleWork
    rootStyle.viewport = viewport
    let style = rootStyle.inherited(by: root, in: document)
    let drawing = isDisplayed(root) ? withEffects(of: root, style, members(of: root, style)) : nil
    if let failure = document.failure { throw failure }
    return drawing
  }

  private func statedSize(of root: SVGElement) -> Size? {
    func side(_ name: SVGName) -> Double? {
      // A style that fits the picture to a web page says nothing of its own size.
      let lengths = root.declarations.compactMap { $0.name == name ? $0.value.length : nil }
      return lengths.last { $0.unit != .percent }?.resolved(of: 0, em: rootStyle.text.size)
    }
    let (width, height) = (side(.width), side(.height))
    guard let box = root.viewBox else {
      return width.flatMap { width in height.map { Size(width: width, height: $0) } }
    }
    if let width, let height, width > 0, height > 0 { return Size(width: width, height: height) }
    let scales = [width.map { $0 / box.width }, height.map { $0 / box.height }]
    let scale = scales.compactMap { $0 }.first { $0 > 0 } ?? 1
    return Size(width: box.width * scale, height: box.height * scale)
  }

  // MARK: Elements

  /// Draws an element in its parent's coordinates. `user` is the `use` element that refers to it.
  func drawing(of element: SVGElement, in parent: SVGStyle, for user: SVGElement? = nil) -> Drawing? {
    switch element.tag {
    case .svg, .g, .a, .switch, .use, .path, .rect, .circle, .ellipse, .line, .polyline, .polygon, .image, .text: break
    case .symbol where user != nil: break
    case .unknown where isDisplayed(element):
      document.omit("<\(element.name)> is not drawn", at: element)
      return nil
    default: return nil
    }
    guard isDisplayed(element) else { return nil }
    if isClipping && [.g, .a, .switch, .svg, .symbol, .image].contains(element.tag) {
      // Inkscape allows these, so its files can be blank everywhere else.
      document.omit("<\(element.name)> cannot be part of a clipPath, so it lets nothing through", at: element)
      return nil
    }
    return inside(element) {
      let style = parent.inherited(by: element, in: document)
      let content =
        switch element.tag {
        case .g, .a: members(of: element, style)
        case .switch: element.children.first(where: passesConditions).flatMap { drawing(of: $0, in: style) }
        case .svg, .symbol: viewport(of: element, style, for: user)
        case .use: target(of: element, style)
        case .image: picture(of: element, style)
        case .text: text(of: element, style)
        default: shape(of: element, style)
        }
      return withEffects(of: element, style, content)
    }
  }

  func members(of element: SVGElement, _ style: SVGStyle) -> Drawing? {
    var members: [Drawing] = []
    for child in element.children where document.spend(8, at: child) {
      if let member = drawing(of: child, in: style) { members.append(member) }
    }
    return checked(Drawing(members), at: element)
  }

  /// Runs `body` one level further in, unless that would be a circle or pass a limit.
  func inside(_ element: SVGElement, _ body: () -> Drawing?) -> Drawing? {
    if depth >= SVGLimits.nesting {
      document.fail("elements and references nest more than \(SVGLimits.nesting) deep", at: element.offset)
    }
    // An element's drawing takes some hundreds of bytes, so this also bounds memory.
    guard document.spend(400, at: element) else { return nil }
    guard !element.isOpen else {
      document.omit("<\(element.name)> refers to itself", at: element)
      return nil
    }
    element.isOpen = true
    depth += 1
    defer {
      element.isOpen = false
      depth -= 1
    }
    return checked(body(), at: element)
  }

  /// The drawing, unless its layers would pass a limit.
  func checked(_ drawing: Drawing?, at element: SVGElement) -> Drawing? {
    guard let cost = drawing?.cost else { return nil }
    if cost.layers > SVGLimits.layers {
      document.fail("it comes to more than \(SVGLimits.layers) shapes and groups", at: element.offset)
    } else if cost.points > SVGLimits.points {
      document.fail("its paths come to more than \(SVGLimits.points) points", at: element.offset)
    } else if cost.depth > SVGLimits.layerNesting {
      document.fail("its groups and effects nest more than \(SVGLimits.layerNesting) deep", at: element.offset)
    }
    return document.failure == nil ? drawing : nil
  }

  /// The style that an element has where it stands in the file, which is what masks and paints start from.
  func ownStyle(of element: SVGElement) -> SVGStyle {
    (element.parent.map(ownStyle) ?? rootStyle).inherited(by: element, in: document)
  }

  /// What `currentColor` means in this style.
  func currentColor(in style: SVGStyle) -> Color {
    usesTint = usesTint || style.color == nil
    return style.color ?? tint
  }

  func isDisplayed(_ element: SVGElement) -> Bool {
    element[.display]?.equals("none") != true && (element.tag == .unknown || passesConditions(element))
  }

  /// The reader has no extensions, and its language is English, whatever the machine's is.
  private func passesConditions(_ element: SVGElement) -> Bool {
    let languages = element[.systemLanguage]?.parts(separatedBy: ",")
    let isForReader = languages?.contains { $0.equals("en") || $0.prefix(3).equals("en-") } ?? true
    let isGraphic = element.tag != .unknown && element.tag != .title && element.tag != .desc
    return isGraphic && isForReader && element[.requiredExtensions] == nil
  }

  private func target(of use: SVGElement, _ style: SVGStyle) -> Drawing? {
    guard let address = use[.href], let target = document.element(at: address, for: use) else { return nil }
    if !use.variables.isEmpty { document.omit("custom properties do not pass through <use>", at: use) }
    return drawing(of: target, in: style, for: use)
  }

  /// Draws a `symbol`, or an `svg` inside another.
  private func viewport(of element: SVGElement, _ outer: SVGStyle, for user: SVGElement?) -> Drawing? {
    let width = outer.across(user?.length(.width) ?? element.length(.width)) ?? outer.viewport.width
    let height = outer.down(user?.length(.height) ?? element.length(.height)) ?? outer.viewport.height
    guard width > 0, height > 0 else { return nil }
    let frame = Rect(origin: outer.point(.x, .y, of: element), size: Size(width: width, height: height))
    let box = element.viewBox ?? Rect(origin: .zero, size: frame.size)
    var style = outer
    style.viewport = box.size
    let content = members(of: element, style)?
      .transformed(AffineTransform(fitting: box, in: frame, rule: element[.preserveAspectRatio]))
    let overflows = element[.overflow].map { $0.equals("visible") || $0.equals("auto") } ?? false
    return overflows ? content : content?.clipped(to: frame)
  }
}
