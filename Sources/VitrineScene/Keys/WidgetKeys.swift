import VitrineArtwork
import VitrineAssets
import VitrineModel
import VitrineWidgets

/// The keys of the widgets.
enum WidgetKeys {
  private static var optionalBreadth: Kind<Double?> { Kind<Double>.breadth.optional }
  private static var optionalColor: Kind<Color?> { Kind<Color>.color.optional }
  private static var optionalNumber: Kind<Double?> { Kind<Double>.number.optional }
  private static var capacity: Kind<Int> { .count(2...Limits.history) }

  static func retroProgressBar() -> [SceneKey] {
    var table = KeyTable<RetroProgressBar>()
    table.addReading("value progress", .share, get: { $0.value }) { ($0.value, $0.isStale) = ($1, $2) }
      .animating(Property.barValue.key, .number)
    table.add("progressColor color", .color, get: { $0.progressColor }, set: { $0.progressColor = $1 })
    table.add("borderColors", Kind<Color>.color.list, get: { $0.borderColors }, set: { $0.borderColors = $1 })
    table.add("shimmerPause", .duration, get: { $0.shimmerPause }, set: { $0.shimmerPause = $1 })
    return table.keys
  }

  static func circularLoader() -> [SceneKey] {
    var table = KeyTable<CircularLoader>()
    table.add(
      "image contents", Kind<Artwork>.picture.optional, get: { $0.content.shownArtwork }, set: { $0.content.show($1) })
    table.add(
      "imageGravity", LayerKeys.gravity, get: { $0.content.contentsGravity }, set: { $0.content.contentsGravity = $1 })
    table.add("ringColor color", .color, get: { $0.ringColor }, set: { $0.ringColor = $1 })
    table.add("ringRadius", .breadth, get: { $0.ringRadius }, set: { $0.ringRadius = $1 })
    table.add("ringWidth", .breadth, get: { $0.ringWidth }, set: { $0.ringWidth = $1 })
    table.add("revealDuration", .duration, get: { $0.revealDuration }, set: { $0.revealDuration = $1 })
    table.add("progress value", .share, get: { $0.progress }, set: { $0.progress = $1 })
    table.add("isRevealed revealed", .flag, get: { _ in false }, change: { $0.setRevealed($1, animated: $2) })
    return table.keys
  }

  private static func ring() -> [SceneKey] {
    var table = KeyTable<RingLayer>()
    table.add("diameter", .breadth, to: .geometry) { $0.diameter = $1 }.with(.isSetByArranger)
    table.add("thickness", optionalBreadth, get: { $0.thickness }, set: { $0.thickness = $1 }).with(.isSetByArranger)
    return table.keys
  }

  static func progressRing() -> [SceneKey] {
    var table = KeyTable<ProgressRing>()
    table.add("animationDuration", .duration, get: { $0.animationDuration }, set: { $0.animationDuration = $1 })
    table.addReading("progress value", .share, get: { $0.progress }) { ($0.progress, $0.isStale) = ($1, $2) }
      .animating(Property.ringProgress.key, .number)
    table.add("gradient colors", .gradient, get: { $0.gradient }, set: { $0.gradient = $1 })
    table.add("startAngle", .angle, get: { $0.startAngle }, set: { $0.startAngle = $1 })
    table.add("trackColor", optionalColor, get: { $0.trackColor }, set: { $0.trackColor = $1 })
    return ring() + table.keys
  }

  static func activityRings() -> [SceneKey] {
    var table = KeyTable<ActivityRings>()
    table.add("spacing", optionalBreadth, get: { $0.spacing }, set: { $0.spacing = $1 })
    return ring() + table.keys
  }

  private static func arc() -> [SceneKey] {
    var table = KeyTable<ArcLayer>()
    table.add("color", .color, get: { $0.color }, set: { $0.color = $1 })
    table.add("trackColor", optionalColor, get: { $0.trackColor }, set: { $0.trackColor = $1 })
    return ring() + table.keys
  }

  static func spinner() -> [SceneKey] {
    var table = KeyTable<Spinner>()
    table.add("period", .interval, get: { $0.period }, set: { $0.period = $1 })
    return arc() + table.keys
  }

  static func gauge() -> [SceneKey] {
    var table = KeyTable<Gauge>()
    table.add("minimumValue min", .number, get: { $0.minimumValue }, set: { $0.minimumValue = $1 })
    table.add("maximumValue max", .number, get: { $0.maximumValue }, set: { $0.maximumValue = $1 })
    table.addReading("value progress", .number, get: { $0.value }) { ($0.value, $0.isStale) = ($1, $2) }
      .animating(Property.barValue.key, .number)
    table.add("sweep", .angle, get: { $0.sweep }, set: { $0.sweep = $1 })
    return arc() + table.keys
  }

  static func bar() -> [SceneKey] {
    var table = KeyTable<ProgressBar>()
    table.addReading("value progress", .share, get: { $0.value }) { ($0.value, $0.isStale) = ($1, $2) }
      .animating(Property.barValue.key, .number)
    table.add("progressColor color", .color, get: { $0.progressColor }, set: { $0.progressColor = $1 })
    table.animatable("trackColor", optionalColor, keyPath: "backgroundColor")
    table.add("shimmers", .flag, get: { $0.shimmers }, set: { $0.shimmers = $1 })
    return table.keys
  }

  static func sparkline() -> [SceneKey] {
    var table = KeyTable<Sparkline>()
    table.add("capacity", capacity, get: { $0.capacity }, set: { $0.capacity = $1 }).with(.limitsHistory)
    table.add("samples value", Kind<Double>.number.list, get: { $0.samples }, set: { $0.samples = $1 })
      .taking(.history(.samples))
    table.add("minimumValue min", optionalNumber, get: { $0.minimumValue }, set: { $0.minimumValue = $1 })
    table.add("maximumValue max", optionalNumber, get: { $0.maximumValue }, set: { $0.maximumValue = $1 })
    table.add("color", .color, get: { $0.color }, set: { $0.color = $1 })
    table.add("fillOpacity", .number, get: { $0.fillOpacity }, set: { $0.fillOpacity = $1 })
    table.add("lineWidth", .breadth, get: { $0.lineWidth }, set: { $0.lineWidth = $1 })
    return table.keys
  }

  static func valueRow() -> [SceneKey] {
    var table = KeyTable<ValueRow>()
    table.add("label", .text, get: { $0.label.string }, set: { $0.show($1, in: $0.label) })
      .taking(.text).with(.isDrawnText)
    table.add("value text", .text, get: { $0.value.string }, set: { $0.show($1, in: $0.value) })
      .taking(.text).with(.isDrawnText)
    table.add("font", .font, get: { _ in nil }, set: { $0.font = $1 }).with(.isFont)
    table.add("fontSize", .fontSize, get: { $0.fontSize }, set: { $0.fontSize = $1 })
    table.add("labelColor", .color, get: { $0.label.foregroundColor ?? .clear }, set: { $0.label.foregroundColor = $1 })
    table.add(
      "valueColor color", .color, get: { $0.value.foregroundColor ?? .clear }, set: { $0.value.foregroundColor = $1 })
    return table.keys
  }

  static func statusLight() -> [SceneKey] {
    var table = KeyTable<StatusLight>()
    table.add("okColor", .color, get: { $0.okColor }, set: { $0.okColor = $1 })
    table.add("warningColor", .color, get: { $0.warningColor }, set: { $0.warningColor = $1 })
    table.add("errorColor", .color, get: { $0.errorColor }, set: { $0.errorColor = $1 })
    table.add("unknownColor", .color, get: { $0.unknownColor }, set: { $0.unknownColor = $1 })
    table.add("status value", status, get: { $0.status }, set: { $0.status = $1 }).taking(.text)
    return table.keys
  }

  /// The words that feeders use for health, such as those of `ip link` and `systemctl is-active`.
  static var statusWords: [(String, StatusLight.Status)] {
    [
      ("ok up on true yes 1 active ready", .ok), ("warning warn degraded stalled", .warning),
      ("error down false no 0 failed", .error), ("unknown off inactive stale " + Value.unknownText, .unknown),
    ]
  }

  private static var status: Kind<StatusLight.Status> {
    let words = Kind.choice(statusWords)
    return Kind(
      words.name,
      fixed: { value, reader throws(Problem) in
        value.isScalar && value.text.isEmpty ? .unknown : try words.readFixed(value, reader)
      })
  }

  static func log() -> [SceneKey] {
    var table = KeyTable<ScrollingLog>()
    table.add("capacity", capacity, get: { $0.capacity }, set: { $0.capacity = $1 }).with(.limitsHistory)
    table.add("lines text value", Kind<String>.text.list, get: { $0.lines }, set: { $0.lines = $1 })
      .taking(.history(.lines)).with(.isDrawnText)
    table.add("font", .font, get: { _ in nil }, set: { $0.font = $1 }).with(.isFont)
    table.add("fontSize", .fontSize, get: { $0.fontSize }, set: { $0.fontSize = $1 })
    table.add("foregroundColor color", .color, get: { $0.foregroundColor }, set: { $0.foregroundColor = $1 })
    return table.keys
  }

  static func qrCode() -> [SceneKey] {
    var table = KeyTable<QRCodeLayer>()
    let code = Kind<[[Bool]]>("text", expecting: "text of at most 2,331 bytes, which is all that a QR code holds") {
      $0.text.isEmpty ? [] : QRCode($0.text)?.modules
    }
    table.add("text value", code, get: { $0.modules }, set: { $0.modules = $1 }).taking(.text)
    table.add("foregroundColor color", .color, get: { $0.foregroundColor }, set: { $0.foregroundColor = $1 })
    table.add("quietZone", .count(0...16), get: { $0.quietZone }, set: { $0.quietZone = $1 })
    return table.keys
  }
}

extension KeyTable {
  /// Adds the key for what a bar or a dial shows, which must not look like zero when it is stale.
  fileprivate mutating func addReading(
    _ names: String, _ kind: Kind<Double>, get: @escaping (Target) -> Double,
    set: @escaping (Target, Double, _ isStale: Bool) -> Void
  ) -> SceneKey {
    let reading = Kind<Double?>(
      kind.name,
      fixed: { value, reader throws(Problem) in
        value.isUnknown || value.isExplicitNull ? nil : try kind.readFixed(value, reader)
      })
    return add(names, reading, get: get, set: { set($0, $1 ?? 0, $1 == nil) }).taking(.reading)
  }
}

extension CircularLoader {
  /// Opens or closes the loader, and keeps its other properties.
  fileprivate func setRevealed(_ isRevealed: Bool, animated: Bool) {
    if isRevealed {
      let duration = revealDuration
      revealDuration = animated ? duration : 0
      reveal()
      revealDuration = duration
    } else if state != .loading {
      let kept = progress
      reset()
      progress = kept
    }
  }
}

extension ValueRow {
  /// The text may have another number of lines, and so change the row's height.
  fileprivate func show(_ text: String, in part: TextLayer) {
    part.string = text
    invalidatePreferredSize()
  }
}
