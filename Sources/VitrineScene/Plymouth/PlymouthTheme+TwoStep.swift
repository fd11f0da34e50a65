// The layout of Plymouth's two-step module, with the defaults of its version 22. Pictures keep their own pixels.

import VitrineAssets
import VitrineModel
import VitrineSystem

extension PlymouthTheme {
  /// Debian's initramfs gives a two-step theme this as its watermark.
  private static var distributionLogo: String { "/usr/share/desktop-base/debian-logos/logo-text-version-64.png" }
  /// The progress at which the end animation takes over.
  private var ending: Double { (number("ShowAnimationPercent") ?? 0.9).clamped(to: 0.001...1) }

  /// The settings of one of Plymouth's modes, and the states of a scene that stand for it.
  private struct Mode {
    let group: String
    let states: String

    static var boot: Mode { Mode(group: "boot-up", states: "[booting, stalled, failed, ready]") }
    static var update: Mode { Mode(group: "updates", states: "[updating]") }
  }

  mutating func twoStepScene() throws(VitrineError) -> String {
    if pictures("*.png").isEmpty {
      warnings.append("the theme has no pictures in " + FilePath.join(folder, imageFolder))
    }
    let font = font("Font")
    var layers = try background()
    let own = imageFolder + "/watermark.png"
    let watermark = Files.kind(at: FilePath.join(folder, own)) == nil ? Self.distributionLogo : own
    if let size = try size(of: watermark) {
      let place = aligned(size, by: alignment("Watermark", or: Point(x: 1, y: 0.5)))
      layers.append("name: watermark, contents: \(watermark.asSceneText), \(place)")
    }
    for mode in [Mode.boot, .update] {
      let members = try indicators(of: mode, font: font) + titles(of: mode, font: font)
      guard !members.isEmpty else { continue }
      layers.append(
        "name: \(mode.group), visibleIn: \(mode.states), sublayers: [{\(members.joined(separator: "}, {"))}]")
    }
    if let (corner, size) = try picture("corner-image.png") {
      layers.append("name: corner, \(corner), \(aligned(size, by: Point(x: 1, y: 1), shift: Point(x: -20, y: -20)))")
    }
    if let (header, size) = try picture("header-image.png") {
      let rise = max(try frames("throbber-")?.size.height ?? 0, try frames("progress-")?.size.height ?? 0) / 2
      let corner = Point(x: -size.width / 2, y: -rise - size.height)
      layers.append("name: header, \(header), \(placed(size, at: Point(x: 0.5, y: center.y), shift: corner))")
    }
    return """
      values: {progress: {default: 0, min: 0, max: 1}, message: "", state: booting}
      transition: 0
      sublayers: [{\(layers.joined(separator: "}, {"))}]
      """
  }

  // MARK: Parts

  private mutating func background() throws(VitrineError) -> [String] {
    if keys.flag(Mode.boot.group, "UseFirmwareBackground") == true {
      let fallback = try picture("bgrt-fallback.png").map { contents, size in
        ", fallback: [{\(contents), \(centered(size, on: Point(x: 0.5, y: 0.382)))}]"
      }
      return ["name: background, backgroundColor: black", "name: firmware, type: firmwareLogo" + (fallback ?? "")]
    }
    let (top, bottom) = (color("BackgroundStartColor", or: 0x807C71), color("BackgroundEndColor", or: 0x3A362F))
    let fill =
      "name: background, " + (top == bottom ? "backgroundColor: \(top)" : "type: gradient, colors: [\(top), \(bottom)]")
    guard let (contents, tile) = try picture("background-tile.png") else { return [fill] }
    // The tiles cover a screen of up to 4K, either way up.
    let (columns, rows) = (Int((4096 / tile.width).rounded(.up)), Int((4096 / tile.height).rounded(.up)))
    guard columns * rows <= 20_000 else {
      warnings.append("background-tile.png is too small to be repeated, and is left out")
      return [fill]
    }
    let one = "\(contents), frame: [0, 0, \(tile.width), \(tile.height)]"
    let row = "type: replicator, instanceCount: \(columns), instanceTransform: [1, 0, 0, 1, \(tile.width), 0]"
    let all = "type: replicator, instanceCount: \(rows), instanceTransform: [1, 0, 0, 1, 0, \(tile.height)]"
    return [fill, "name: tiles, \(all), sublayers: [{\(row), sublayers: [{\(one)}]}]"]
  }

  /// The bar and the animations, and the message that may stand below the last of them.
  private func indicators(of mode: Mode, font: String) throws(VitrineError) -> [String] {
    var layers: [String] = []
    var bottom = (share: 0.0, pixels: 0.0)
    let hasBar = keys.flag(mode.group, "UseProgressBar") ?? false
    if hasBar {
      let share = alignment("ProgressBar", or: center)
      let size = Size(width: number("ProgressBarWidth") ?? 400, height: max(1, number("ProgressBarHeight") ?? 5))
      let width = size.width < 0 ? "100%" : "\(size.width)"
      let fill = color("ProgressBarForegroundColor", or: 0)
      layers.append(
        """
        backgroundColor: \(color("ProgressBarBackgroundColor", or: 0xFFFFFF)), align: [\(share.x), \(share.y)], \
        width: \(width), height: \(size.height), \
        sublayers: [{backgroundColor: \(fill), align: left, width: {value: $progress, to: [0%, 100%]}}]
        """)
      bottom = (share.y, (1 - share.y) * size.height)
      if keys.flag(mode.group, "ProgressBarShowPercentComplete") == true {
        layers.append(line("'${progress:0%}'", font: font, below: bottom))
        bottom.pixels += 30
      }
    }
    if keys.flag(mode.group, "UseAnimation") ?? !hasBar {
      let (animations, height) = try animations(of: mode)
      layers += animations
      if let height { bottom = (center.y, height / 2) }
    }
    guard keys.flag(mode.group, "SuppressMessages") != true else { return layers }
    let inCorner = "type: text, text: $message, \(font), align: topLeft, offsetX: 10, offsetY: 10"
    let isBelow = keys.flag(module, "MessageBelowAnimation") == true
    return layers + [isBelow ? line("$message", font: font, below: bottom) : inCorner]
  }

  /// The throbber, the frames that follow the progress, and the end animation, which takes the place of both.
  private func animations(of mode: Mode) throws(VitrineError) -> (layers: [String], height: Double?) {
    var throbber = try frames("throbber-")
    var end: Frames?
    // An update's progress is its own to finish.
    if mode.group == Mode.boot.group && keys.flag(mode.group, "UseEndAnimation") ?? true {
      end = try frames("startup-animation-")
      if end == nil { end = try frames("animation-") }
      // In the oldest themes, that is what the throbber's files are.
      if end == nil { swap(&end, &throbber) }
    }
    func byProgress(_ before: String, _ after: String) -> String {
      "{value: $progress, steps: {0: \(before), \(ending): \(after)}}"
    }
    let hiding = end == nil ? "" : ", isHidden: " + byProgress("false", "true")
    var layers: [String] = []
    var height: Double?
    func add(_ frames: Frames, _ keys: String) {
      layers.append("type: image, \(keys), \(centered(frames.size, on: center))")
      height = height ?? frames.size.height
    }
    if let steps = try frames("progress-") {
      let whole = mode.group == Mode.boot.group ? ending : 1
      add(steps, "contents: \(steps.pattern), progress: {value: $progress, from: [0, \(whole)], to: [0, 1]}" + hiding)
    }
    // A throbber goes round in two seconds, however many frames it has.
    if let throbber {
      add(throbber, "frames: {folder: \(throbber.pattern), fps: \(Double(throbber.count) / 2)}" + hiding)
    }
    if let end { add(end, "play: once, contents: " + byProgress("none", end.pattern)) }
    return (layers, height)
  }

  private mutating func titles(of mode: Mode, font plain: String) -> [String] {
    var lines: [String] = []
    if let title = keys[mode.group, "Title"] {
      lines.append("{type: text, text: \(title.asSceneText), \(font("TitleFont"))}")
    }
    if let subtitle = keys[mode.group, "SubTitle"] {
      lines.append("{type: text, text: \(subtitle.asSceneText), \(plain)}")
    }
    let share = alignment("Title", or: Point(x: 0.5, y: 0.5))
    let stack =
      "type: stack, align: [\(share.x), \(share.y)], spacing: 20, sublayers: [\(lines.joined(separator: ", "))]"
    return lines.isEmpty ? [] : [stack]
  }

  private func line(_ text: String, font: String, below edge: (share: Double, pixels: Double)) -> String {
    "type: text, text: \(text), \(font), alignmentMode: center, align: top, offsetY: \(length(edge.share, edge.pixels + 10))"
  }

  // MARK: Settings

  private func number(_ key: String) -> Double? { keys.number(module, key)?.clamped(to: -1e10...1e10) }

  /// Where the animations' centres are, as shares of the screen.
  private var center: Point { alignment("", or: Point(x: 0.5, y: 0.5)) }

  private func alignment(_ part: String, or fallback: Point) -> Point {
    Point(
      x: number(part + "HorizontalAlignment")?.clamped(to: 0...1) ?? fallback.x,
      y: number(part + "VerticalAlignment")?.clamped(to: 0...1) ?? fallback.y)
  }

  /// A setting is `0xRRGGBB`, or `0xRRGGBBAA` if it is too large for that.
  private func color(_ key: String, or fallback: UInt32) -> String {
    let stated = number(key).flatMap { UInt32(exactly: $0) } ?? fallback
    let packed = stated > 0xFFFFFF ? stated : stated << 8 | 0xFF
    return "'rgb(\(packed >> 24) \(packed >> 16 & 255) \(packed >> 8 & 255) / \(Double(packed & 255) / 255))'"
  }

  /// The keys for a font such as `Cantarell Light 30`, whose size is in points at 96 pixels an inch.
  private mutating func font(_ key: String) -> String {
    var words = keys[module, key]?.words(separatedBy: " ,") ?? []
    let points = words.last.flatMap { DecimalScanner.number($0) }
    if points != nil { words.removeLast() }
    let size = "fontSize: \((points ?? 12).clamped(to: 1...1000) * 96 / 72)"
    if words.first == "Sans" { words[0] = FontList.defaultName }
    let name = words.joined(separator: " ")
    guard !name.isEmpty && name != FontList.defaultName else { return size }
    guard (try? fontFinder.locate(name)) == nil else { return "font: \(name.asSceneText), " + size }
    warnings.append("the font \(name.quoted) is not installed, so \(FontList.defaultName) stands in")
    return size
  }

  // MARK: Pictures

  private struct Frames {
    /// As the scene writes it.
    let pattern: String
    let count: Int
    let size: Size
  }

  private func frames(_ prefix: String) throws(VitrineError) -> Frames? {
    let paths = pictures(prefix + "*.png")
    guard let first = paths.first, let size = try size(of: imageFolder + "/" + FilePath.name(of: first)) else {
      return nil
    }
    return Frames(pattern: (imageFolder + "/" + prefix + "*.png").asSceneText, count: paths.count, size: size)
  }

  private func picture(_ name: String) throws(VitrineError) -> (contents: String, size: Size)? {
    let path = imageFolder + "/" + name
    return try size(of: path).map { ("contents: " + path.asSceneText, $0) }
  }

  /// The size of the picture that the scene would name by `path`, or nil if there is no such file.
  private func size(of path: String) throws(VitrineError) -> Size? {
    let file = FilePath.join(folder, path)
    guard Files.kind(at: file) == .regular else { return nil }
    return try VitrineError.wrapping { () throws(AssetError) in try Image.load(file).size }
  }

  // MARK: Places

  /// The keys that put a picture's top left corner at a share of the screen and then `shift` pixels on.
  private func placed(_ size: Size, at share: Point, shift: Point) -> String {
    // Layout rounds to the nearest pixel, and Plymouth rounds down.
    let (x, y) = (length(share.x, shift.x - 0.499), length(share.y, shift.y - 0.499))
    return "align: topLeft, offsetX: \(x), offsetY: \(y), width: \(size.width), height: \(size.height)"
  }

  private func centered(_ size: Size, on share: Point) -> String {
    placed(size, at: share, shift: Point(x: size.width, y: size.height) * -0.5)
  }

  /// The picture has the same share of the spare room before it as `share` says.
  private func aligned(_ size: Size, by share: Point, shift: Point = .zero) -> String {
    placed(size, at: share, shift: shift - Point(x: size.width * share.x, y: size.height * share.y))
  }

  private func length(_ share: Double, _ pixels: Double) -> String {
    "\(share * 100)% \(pixels < 0 ? "-" : "+") \(abs(pixels))"
  }
}
