import VitrineAssets
import VitrineModel
import VitrineWidgets

/// The keys of the widgets.
enum WidgetKeys {
  private static var optionalExtent: Kind<Double?> { Kind<Double>.extent.optional }
  private static var capacity: Kind<Int> { .count(2...Limits.history) }

  static func retroProgressBar() -> [Key] {
    var keys = Keys<RetroProgressBar>()
    keys.add("value progress", .share) { $0.value = $1 }
    keys.markAnimatable(Property.barValue.key, .number)
    keys.add("progressColor color", .color) { $0.progressColor = $1 }
    keys.add("borderColors", Kind<Color>.color.list) { $0.borderColors = $1 }
    keys.add("shimmerPause", .duration) { $0.shimmerPause = $1 }
    return keys.all
  }

  static func circularLoader() -> [Key] {
    var keys = Keys<CircularLoader>()
    keys.add("image contents", Kind<Image>.picture.optional) { $0.image = $1 }
    keys.add("imageGravity", LayerKeys.gravity) { $0.content.contentsGravity = $1 }
    keys.add("ringColor color", .color) { $0.ringColor = $1 }
    keys.add("ringRadius", .extent) { $0.ringRadius = $1 }
    keys.add("ringWidth", .extent) { $0.ringWidth = $1 }
    keys.add("revealDuration", .duration) { $0.revealDuration = $1 }
    keys.add("progress value", .share) { $0.progress = $1 }
    keys.add("isRevealed revealed", .flag) { loader, isRevealed, reader in
      let (progress, duration) = (loader.progress, loader.revealDuration)
      if isRevealed {
        loader.revealDuration = reader.isAnimated ? duration : 0
        loader.reveal()
        loader.revealDuration = duration
      } else if loader.state != .loading {
        loader.reset()
        loader.progress = progress
      }
    }
    return keys.all
  }

  private static func ring() -> [Key] {
    var keys = Keys<RingLayer>()
    keys.add("diameter", .extent) { ring, diameter in
      ring.diameter = diameter
      ring.placement?.width = Length(pixels: diameter)
      ring.placement?.height = Length(pixels: diameter)
    }
    keys.add("thickness", optionalExtent) { $0.thickness = $1 }
    return keys.all
  }

  static func progressRing() -> [Key] {
    var keys = Keys<ProgressRing>()
    keys.add("animationDuration", .duration) { $0.animationDuration = $1 }
    keys.add("progress value", .share) { $0.progress = $1 }
    keys.markAnimatable(Property.ringProgress.key, .number)
    keys.add("gradient colors", .gradient) { $0.gradient = $1 }
    keys.add("startAngle", .angle) { $0.startAngle = $1 }
    keys.add("trackColor", Kind<Color>.color.optional) { $0.trackColor = $1 }
    return ring() + keys.all
  }

  static func activityRings() -> [Key] {
    var keys = Keys<ActivityRings>()
    keys.add("spacing", optionalExtent) { $0.spacing = $1 }
    return ring() + keys.all
  }

  private static func arc() -> [Key] {
    var keys = Keys<ArcLayer>()
    keys.add("color", .color) { $0.color = $1 }
    keys.add("trackColor", Kind<Color>.color.optional) { $0.trackColor = $1 }
    return ring() + keys.all
  }

  static func spinner() -> [Key] {
    var keys = Keys<Spinner>()
    keys.add("period", .interval) { $0.period = $1 }
    return arc() + keys.all
  }

  static func gauge() -> [Key] {
    var keys = Keys<Gauge>()
    keys.add("minimumValue min", .number) { $0.minimumValue = $1 }
    keys.add("maximumValue max", .number) { $0.maximumValue = $1 }
    keys.add("value progress", .number) { $0.value = $1 }
    keys.markAnimatable(Property.barValue.key, .number)
    keys.add("sweep", .angle) { $0.sweep = $1 }
    return arc() + keys.all
  }

  static func bar() -> [Key] {
    var keys = Keys<ProgressBar>()
    keys.add("value progress", .share) { $0.value = $1 }
    keys.markAnimatable(Property.barValue.key, .number)
    keys.add("progressColor color", .color) { $0.progressColor = $1 }
    keys.add("trackColor", Kind<Color>.color.optional) { $0.backgroundColor = $1 }
    keys.add("shimmers", .flag) { $0.shimmers = $1 }
    return keys.all
  }

  static func sparkline() -> [Key] {
    var keys = Keys<Sparkline>()
    keys.add("capacity", capacity) { $0.capacity = $1 }
    keys.add("samples value", Kind<Double>.number.list, feed: .history) { $0.samples = $1 }
    keys.add("minimumValue min", Kind<Double>.number.optional) { $0.minimumValue = $1 }
    keys.add("maximumValue max", Kind<Double>.number.optional) { $0.maximumValue = $1 }
    keys.add("color", .color) { $0.color = $1 }
    keys.add("fillOpacity", .number) { $0.fillOpacity = $1 }
    keys.add("lineWidth", .extent) { $0.lineWidth = $1 }
    return keys.all
  }

  static func valueRow() -> [Key] {
    var keys = Keys<ValueRow>()
    keys.add("label", .text, feed: .shownText) { $0.label.string = $1 }
    keys.add("value text", .text, feed: .shownText) { $0.value.string = $1 }
    keys.add("font", .font) { $0.font = $1 }
    keys.add("fontSize", .fontSize) { $0.fontSize = $1 }
    keys.add("labelColor", .color) { $0.label.foregroundColor = $1 }
    keys.add("valueColor color", .color) { $0.value.foregroundColor = $1 }
    return keys.all
  }

  static func statusLight() -> [Key] {
    var keys = Keys<StatusLight>()
    keys.add("okColor", .color) { $0.okColor = $1 }
    keys.add("warningColor", .color) { $0.warningColor = $1 }
    keys.add("errorColor", .color) { $0.errorColor = $1 }
    keys.add("unknownColor", .color) { $0.unknownColor = $1 }
    let statuses: [(String, StatusLight.Status)] = [
      ("ok up on true yes 1 active ready", .ok), ("warning warn degraded stalled", .warning),
      ("error down false no 0 failed", .error), ("unknown off inactive stale " + NamedValue.unknownText, .unknown),
    ]
    keys.add("status value", .choice(statuses), feed: .text) { $0.status = $1 }
    return keys.all
  }

  static func log() -> [Key] {
    var keys = Keys<ScrollingLog>()
    keys.add("capacity", capacity) { $0.capacity = $1 }
    keys.add("lines text value", Kind<String>.text.list, feed: .history) { $0.lines = $1 }
    keys.add("font", .font) { $0.font = $1 }
    keys.add("fontSize", .fontSize) { $0.fontSize = $1 }
    keys.add("foregroundColor color", .color) { $0.foregroundColor = $1 }
    return keys.all
  }

  static func qrCode() -> [Key] {
    var keys = Keys<QRCodeLayer>()
    let code = Kind<[[Bool]]>("text", expecting: "text of at most 2,331 bytes, which is all that a QR code holds") {
      $0.isEmpty ? [] : QRCode($0)?.modules
    }
    keys.add("text value", code, feed: .text) { $0.modules = $1 }
    keys.add("foregroundColor color", .color) { $0.foregroundColor = $1 }
    keys.add("quietZone", .count(0...16)) { $0.quietZone = $1 }
    return keys.all
  }
}
