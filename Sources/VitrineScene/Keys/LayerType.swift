import VitrineModel
import VitrineWidgets

/// What `type:` can name, with all its keys in the order in which they are applied.
final class LayerType {
  /// A row of the table of types.
  struct Entry {
    /// Its name, and then other spellings.
    let names: [String]
    let make: () -> Layer
    /// Built only for the types that a scene uses.
    let ownKeys: () -> [Key]
    /// The key that holds layers besides `sublayers` and `mask`, if any.
    let childKey: String?

    init(_ names: String, _ make: @escaping () -> Layer, _ ownKeys: @escaping () -> [Key], childKey: String? = nil) {
      (self.names, self.make, self.ownKeys, self.childKey) = (names.words(), make, ownKeys, childKey)
    }
  }

  static var table: [Entry] {
    [
      Entry("layer", { Layer() }, { [] }),
      Entry("spacer", { Spacer() }, { [] }),
      Entry("image picture", makeImage, { [] }),
      Entry("gradient", { GradientLayer() }, LayerKeys.gradient),
      Entry("shape", { FigureLayer() }, LayerKeys.shape),
      Entry("text label", { TextLayer() }, LayerKeys.text),
      Entry("replicator", { ReplicatorLayer() }, LayerKeys.replicator),
      Entry("stack vstack column", { StackLayer(.vertical) }, LayerKeys.stack),
      Entry("hstack row", { StackLayer(.horizontal) }, LayerKeys.stack),
      Entry("zstack", { StackLayer(.overlay) }, LayerKeys.stack),
      Entry("retroProgressBar", { RetroProgressBar() }, WidgetKeys.retroProgressBar),
      Entry("circularLoader", { CircularLoader() }, WidgetKeys.circularLoader, childKey: "content"),
      Entry("progressRing ring", { ProgressRing() }, WidgetKeys.progressRing),
      Entry("activityRings", { ActivityRings(rings: []) }, WidgetKeys.activityRings, childKey: "rings"),
      Entry("spinner", { Spinner() }, WidgetKeys.spinner),
      Entry("gauge", { Gauge() }, WidgetKeys.gauge),
      Entry("bar progressBar", { ProgressBar() }, WidgetKeys.bar),
      Entry("sparkline", { Sparkline() }, WidgetKeys.sparkline),
      Entry("valueRow", { ValueRow() }, WidgetKeys.valueRow),
      Entry("statusLight", { StatusLight() }, WidgetKeys.statusLight),
      Entry("log scrollingLog", { ScrollingLog() }, WidgetKeys.log),
      Entry("qrCode qr", { QRCodeLayer() }, WidgetKeys.qrCode),
    ]
  }

  /// The keys of every layer that are not properties.
  static var structuralKeys: [String] { ["type", "sublayers", "mask", "placement", "when", "visibleIn"] }

  let entry: Entry
  let keys: [Key]
  private var indices: [String: Int] = [:]

  init(_ entry: Entry, commonKeys: [Key]) {
    self.entry = entry
    keys = commonKeys + entry.ownKeys()
    // A type's own spelling wins over a common one.
    for (index, key) in keys.enumerated() { for name in key.names { indices[name] = index } }
  }

  var name: String { entry.names[0] }

  func index(ofKey name: String) -> Int? { indices[name] }
  func key(named name: String) -> Key? { indices[name].map { keys[$0] } }

  private static func makeImage() -> Layer {
    let layer = Layer()
    layer.contentsGravity = .resizeAspect
    return layer
  }
}

/// The layer types that one scene uses.
final class LayerTypes {
  private let table = LayerType.table
  private let commonKeys = LayerKeys.common()
  private var byName: [String: LayerType] = [:]

  func type(named node: Node) throws(Problem) -> LayerType {
    if let known = byName[node.text] { return known }
    guard node.isScalar else { throw node.expected("a type of layer") }
    // `CAShapeLayer` and `ShapeLayer` are `shape`.
    let word = node.text.folded
    let entry = table.first { entry in
      entry.names.contains {
        [$0.folded, $0.folded + "layer", "ca" + $0.folded + "layer", "ca" + $0.folded].contains(word)
      }
    }
    guard let entry else { throw node.unknown("type", among: table.map { $0.names[0] }) }
    let type = LayerType(entry, commonKeys: commonKeys)
    byName[node.text] = type
    return type
  }

  /// The problem that `type` has no such key, with the nearest that it has or else the types that have it.
  func unknownKey(_ key: Node, of type: LayerType, orOf others: [String]) -> Problem {
    let known =
      type.keys.flatMap { $0.names } + LayerType.structuralKeys + others + (type.entry.childKey.map { [$0] } ?? [])
    let owners = table.filter { $0.ownKeys().contains { $0.name == key.text } }.map { $0.names[0] }
    let hint = owners.isEmpty ? "" : " (it is a key of type " + owners.joined(separator: ", ") + ")"
    let advice = Guesses.advice(for: key.text, among: known).map { "; " + $0 } ?? hint + key.text.advice(among: known)
    return key.problem("unknown key \(key.text.quoted) for type \(type.name)" + advice)
  }
}
