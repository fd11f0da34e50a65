import VitrineModel
import VitrineWidgets

/// The types of layer that one scene can name. A type's keys are built when the scene first uses it.
final class LayerTypes {
  static var builtIn: [LayerType.Definition] {
    typealias Definition = LayerType.Definition
    return [
      Definition("layer", [.canBePoint, .isBackdrop], make: { Layer() }),
      Definition("spacer", .isAlwaysPlaced, make: { Spacer() }),
      Definition("image picture", .isBackdrop, make: makeImage, keys: PlaybackKeys.image),
      Definition("gradient", .isBackdrop, make: { GradientLayer() }, keys: LayerKeys.gradient),
      Definition("shape", [.canBePoint, .drawsFromOrigin], make: { ViewBoxShapeLayer() }, keys: LayerKeys.shape),
      Definition("text label", .hasOwnSize, make: { TextLayer() }, keys: LayerKeys.text),
      Definition("replicator", .canBePoint, make: { ReplicatorLayer() }, keys: LayerKeys.replicator),
      Definition(
        "stack vstack column", [.isStack, .hasOwnSize], make: { StackLayer(.vertical) }, keys: LayerKeys.stack),
      Definition("hstack row", [.isStack, .hasOwnSize], make: { StackLayer(.horizontal) }, keys: LayerKeys.stack),
      Definition("zstack", [.isStack, .hasOwnSize], make: { StackLayer(.overlay) }, keys: LayerKeys.stack),
      Definition("list", [.isStack, .hasOwnSize, .isList], make: { RecordList() }, keys: LayerKeys.list),
      Definition("retroProgressBar", make: { RetroProgressBar() }, keys: WidgetKeys.retroProgressBar),
      Definition("circularLoader", make: { CircularLoader() }, keys: WidgetKeys.circularLoader, members: loaderContent),
      Definition("progressRing ring", .isRound, make: { ProgressRing() }, keys: WidgetKeys.progressRing),
      Definition(
        "activityRings", .isRound, make: { ActivityRings(rings: []) }, keys: WidgetKeys.activityRings, members: rings),
      Definition("spinner", .isRound, make: { Spinner() }, keys: WidgetKeys.spinner),
      Definition("gauge", .isRound, make: { Gauge() }, keys: WidgetKeys.gauge),
      Definition("bar progressBar", .isThinInStack, make: { ProgressBar() }, keys: WidgetKeys.bar),
      Definition("sparkline", make: { Sparkline() }, keys: WidgetKeys.sparkline),
      Definition("valueRow", .hasOwnSize, make: { ValueRow() }, keys: WidgetKeys.valueRow),
      Definition("statusLight", .isRound, make: { StatusLight() }, keys: WidgetKeys.statusLight),
      Definition("log scrollingLog", make: { ScrollingLog() }, keys: WidgetKeys.log),
      Definition("qrCode qr", .isSquare, make: { QRCodeLayer() }, keys: WidgetKeys.qrCode),
      Definition(FirmwareLogoLayer.typeName, make: { FirmwareLogoLayer() }, members: FirmwareLogoLayer.members),
    ]
  }

  /// The type of a layer that names none.
  let plain: LayerType

  private let definitions: [LayerType.Definition]
  private let commonKeys = LayerKeys.common()
  private var byName: [String: LayerType] = [:]

  init(adding widgets: [WidgetType] = []) {
    let builtIn = Self.builtIn
    definitions = widgets.map { $0.definition } + builtIn
    plain = LayerType(builtIn[0], commonKeys: commonKeys)
  }

  func type(named name: Value) throws(Problem) -> LayerType {
    if let known = byName[name.text] { return known }
    guard name.isScalar else { throw name.expected("a type of layer") }
    // The class names `ShapeLayer` and `CAShapeLayer` are `shape`.
    let word = name.text.folded
    let definition =
      definitions.first { $0.names.contains(name.text) }
      ?? definitions.first { definition in
        definition.names.map { $0.folded }.contains {
          [$0, $0 + "layer", "ca" + $0 + "layer", "ca" + $0].contains(word)
        }
      }
    guard let definition else { throw name.unknown("type", among: definitions.map { $0.names[0] }) }
    let type = LayerType(definition, commonKeys: commonKeys)
    byName[name.text] = type
    return type
  }

  /// The problem that `type` has no such key, with the nearest that it has or else the types that have it.
  func unknownKey(_ key: Value, of type: LayerType, orOf others: [String]) -> Problem {
    let known = type.spellings + others
    let owners = definitions.filter { $0.ownKeys().contains { $0.name == key.text } }.map { $0.names[0] }
    let hint = owners.isEmpty ? "" : " (it is a key of type " + owners.joined(separator: ", ") + ")"
    let advice = Guesses.advice(for: key.text, among: known).map { "; " + $0 } ?? hint + key.text.advice(among: known)
    return key.problem("unknown key \(key.text.quoted) for type \(type.name)" + advice)
  }

  private static func makeImage() -> Layer {
    let layer = Layer()
    layer.contentsGravity = .resizeAspect
    return layer
  }

  private static var loaderContent: LayerType.Members {
    LayerType.Members(key: "content") { loader, layer in (loader as? CircularLoader)?.content.addSublayer(layer) }
  }

  private static var rings: LayerType.Members {
    LayerType.Members(key: "rings", arrangedType: "progressRing") { nest, ring in
      guard let nest = nest as? ActivityRings, let ring = ring as? ProgressRing else { return }
      ring.takePaletteColors(at: nest.rings.count)
      nest.rings.append(ring)
    }
  }
}
