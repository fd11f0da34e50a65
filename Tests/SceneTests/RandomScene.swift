import TestSupport

@testable import VitrineScene

/// Writes a random scene file over every key of every type. It goes by the key tables, so a new key joins by itself,
/// and a new kind of value only needs its examples in `examples(of:)`.
struct RandomScene {
  static let states = ["calm", "busy", "alarm"]

  private(set) var text = ""
  /// What each value may be set to.
  private(set) var choices: [(name: String, texts: [String])] = []
  /// As `type.key`, or for a key of every layer `key`.
  private(set) var usedKeys: Set<String> = []

  /// Whether the layer being written lies in a list's template.
  private var isInTemplate = false
  private var random: Seeded
  private var declarations: [String] = []
  /// An animation's progress is history by nature, if its layer's clock can stop or jump. So a scene has either keys
  /// that play animations or keys that move clocks.
  private let avoidedKeys: Set<String>

  init(seed: Int) {
    random = Seeded(state: UInt64(seed))
    avoidedKeys = random.chance(0.7) ? ["speed", "timeOffset", "beginTime"] : ["animations", "frames"]
    declare("level", default: "0.3", texts: ["0", "0.25", "60%", "1", Scene.staleText])
    if random.chance(0.3) {
      declarations.append("state: {default: {value: $level, steps: {0: calm, 0.5: busy, 0.9: alarm}}}")
    } else {
      choices += Array(repeating: ("state", Self.states), count: 3)
    }
    var lines = ["states: [\(Self.states.joined(separator: ", "))]"]
    if random.chance(0.15) { lines.append("designSize: [90, 70]\ndesignFit: " + random.pick(["fit", "expand"])) }
    let type = random.chance(0.7) ? random.pick(["layer", "layer", "stack", "hstack"]) : nil
    lines += keys(ofType: type, depth: 0, isPlaced: false)
    text = (lines + ["values:"] + declarations.map { "  " + $0 }).joined(separator: "\n")
  }

  /// Every key that `usedKeys` can have.
  static var allKeys: Set<String> {
    let own = LayerTypes.builtIn.flatMap { type in type.ownKeys().map { "\(type.names[0]).\($0.name)" } }
    return Set(LayerKeys.common().map(\.name) + own)
  }

  private mutating func declare(_ name: String, default first: String, texts: [String]) {
    declarations.append("\(name): \(first)")
    choices.append((name, texts))
  }

  private mutating func layer(ofType type: String? = nil, depth: Int, isPlaced: Bool = true) -> String {
    "{" + keys(ofType: type, depth: depth, isPlaced: isPlaced).joined(separator: ", ") + "}"
  }

  private mutating func keys(ofType name: String?, depth: Int, isPlaced: Bool) -> [String] {
    let wanted = name ?? (random.chance(0.45) ? random.pick(["layer", "stack", "hstack", "text", "list"]) : nil)
    let type = LayerTypes.builtIn.first { $0.names[0] == wanted } ?? random.pick(LayerTypes.builtIn)
    let own = type.ownKeys()
    let common = LayerKeys.common().filter { key in
      (isPlaced || !key.traits.contains(.places)) && !own.contains { $0.names.contains(key.name) }
    }
    // Keys that share storage are the likeliest to undo each other.
    let chosen =
      common.filter { random.chance($0.name == "backgroundColor" ? 0.7 : $0.storage == nil ? 0.05 : 0.11) }
      + own.filter { random.chance(["text", "path", "colors"].contains($0.name) ? 0.9 : 0.4) }
    var keys = ["type: " + type.names[0]]
    if type.traits.contains(.isList) { keys += listKeys(depth: depth) }
    var variants: [String: [String]] = [:]
    for key in chosen where !avoidedKeys.contains(key.name) && !Self.listKeys.contains(key.name) {
      usedKeys.insert(own.contains { $0 === key } ? "\(type.names[0]).\(key.name)" : key.name)
      let isConditional = random.chance(0.3)
      if !isConditional || random.chance(0.5) { keys.append("\(key.name): \(value(for: key))") }
      if isConditional { variants[condition(), default: []].append("\(key.name): \(value(for: key))") }
    }
    if !variants.isEmpty {
      let whens = variants.sorted { $0.key < $1.key }.map { "'\($0)': {\($1.joined(separator: ", "))}" }
      keys.append("when: {\(whens.joined(separator: ", "))}")
    }
    if depth > 0 && random.chance(0.08) { keys.append("visibleIn: [calm, \(random.pick(Self.states))]") }
    return keys + children(of: type, depth: depth)
  }

  private static let listKeys = ["items", "pageInterval"]

  /// Pages never settle, so they turn too seldom for a test to see.
  private mutating func listKeys(depth: Int) -> [String] {
    usedKeys.formUnion(Self.listKeys.map { "list." + $0 })
    let name = "v\(declarations.count)"
    let lists = (0..<5).map { _ in
      let records = (0..<random.whole(0...5)).map { _ in
        #"{"id": \#(random.whole(0...5)), "n": \#(random.pick(["0", "1", "2", "null"]))}"#
      }
      return "[" + records.joined(separator: ", ") + "]"
    }
    declare(name, default: lists[0], texts: lists)
    choices.append((name, lists))
    let wasInTemplate = isInTemplate
    isInTemplate = true
    defer { isInTemplate = wasInTemplate }
    let template = layer(ofType: depth > 2 ? "text" : random.chance(0.5) ? "hstack" : nil, depth: depth + 1)
    return ["items: $" + name, "template: " + template, "pageInterval: " + random.pick(["none", "1h"])]
      + (random.chance(0.7) ? ["key: id"] : [])
  }

  private mutating func children(of type: LayerType.Definition, depth: Int) -> [String] {
    guard depth < 3 else { return [] }
    func list(_ count: Int, of type: String? = nil) -> String {
      "["
        + (0..<count).map { _ in layer(ofType: type, depth: depth + 1, isPlaced: type == nil) }.joined(separator: ", ")
        + "]"
    }
    var keys: [String] = []
    if let members = type.members { keys.append("\(members.key): \(list(2, of: members.arrangedType))") }
    if depth == 0 || random.chance(type.traits.isDisjoint(with: [.isStack, .canBePoint]) ? 0.15 : 0.7) {
      keys.append("sublayers: " + list(random.whole(1...3)))
    }
    if depth > 0 && random.chance(0.04) { keys.append("mask: " + layer(depth: 3)) }
    return keys
  }

  private mutating func condition() -> String {
    random.pick(
      Self.states + ["busy, alarm", "portrait", "landscape", "small", "alarm portrait", "level > 0.5"]
        + (isInTemplate ? ["item.n == 1", "index > level"] : []))
  }

  /// A constant, or one of the ways of following a value.
  private mutating func value(for key: SceneKey) -> String {
    let examples = examples(of: key)
    let picks = (0..<3).map { _ in random.pick(examples) }
    let name = "v\(declarations.count)"
    let isScalar = examples.allSatisfy { !$0.contains("[") && !$0.contains("{") }
    if isInTemplate && random.chance(0.5) {
      return "{value: '${item.n}', cases: {0: \(picks[0]), 1: \(picks[1]), 2: \(picks[2])}}"
    }
    switch random.whole(0...5) {
    case 4 where random.chance(0.5):
      return "{value: '${0.25 / level < 1}', cases: {true: \(picks[0]), false: \(picks[1])}}"
    case 0 where isScalar && key.kindName != "picture or none" && key.kindName != "font" && key.kindName != "frames":
      let texts = examples.map { $0.replacing("'", with: "") }
      declare(name, default: "{default: \(picks[0]), type: text}", texts: texts)
      return "$" + name
    case 1:
      declare(name, default: "a", texts: ["a", "b", "c"])
      return "{value: $\(name), cases: {a: \(picks[0]), b: \(picks[1]), default: \(picks[2])}}"
    case 2:
      let easing = random.pick(["", ", duration: 0", ", duration: 2s"])
      return "{value: $level, steps: {0: \(picks[0]), 0.2: \(picks[1]), 0.5: \(picks[2])}\(easing)}"
    case 3 where ["number", "colour", "angle"].contains(key.kindName):
      return "{value: $level, to: [\(picks[0]), \(picks[1])]}"
    default: return picks[0]
    }
  }

  private mutating func examples(of key: SceneKey) -> [String] {
    switch key.name {
    case "aspectRatio", "flex": ["none", "1", "2", "0.5"]
    case "opacity": ["0", "0.5", "1", "0.8"]
    case "isHidden": ["true", "false", "false"]
    case "capacity": ["2", "5"]
    case "period": ["1s", "2s"]
    case "speed": ["0", "1", "2"]
    case "playSpeed": ["1", "2"]
    case "fontSize": ["9", "14", "8vmin", "20%"]
    default: examples(of: key.kindName)
    }
  }

  private mutating func examples(of kind: String) -> [String] {
    func lists(_ count: Int, of items: [String]) -> [String] {
      (0..<4).map { _ in "[" + (0..<count).map { _ in random.pick(items) }.joined(separator: ", ") + "]" }
    }
    if kind.hasSuffix(" or none") { return ["none"] + examples(of: String(kind.dropLast(" or none".count))) }
    if kind.hasPrefix("list of ") { return lists(2, of: examples(of: String(kind.dropFirst("list of ".count)))) }
    let distances = ["0", "3", "10.5", "24", "40", "20vmin", "30vw", "25vh + 2"]
    let lengths = distances + ["10%", "50%", "100% - 8"]
    let colors = ["red", "lime", "'#08F'", "'#FFF8'", "gold"]
    switch kind {
    case "number": return ["0", "0.3", "0.75", "1", "1.5"]
    case "count": return ["1", "2", "3"]
    case "flag": return ["true", "false"]
    case "time": return ["0", "0.3s", "1s"]
    case "angle": return ["0deg", "30deg", "-100deg", "200deg"]
    case "distance": return distances
    case "length": return lengths
    case "[x, y]": return lists(2, of: lengths)
    case "[x, y, width, height]": return lists(4, of: lengths) + ["[0, 0, 30, 20]", "[8, 6, 50, 40]"]
    case "size": return lists(2, of: ["4", "20", "30vmin"])
    case "view box": return ["[20, 30]", "[-5, 8, 40, 30vmin]", "0 -10 24 24"]
    case "rectangle": return lists(4, of: distances)
    case "alignment", "unit point": return ["center", "topLeft", "bottom", "right", "[0.2, 0.7]"]
    case "padding": return ["4", "5%", "[2, 3vmin]", "{left: 10}"]
    case "colour": return colors
    case "gradient":
      return lists(2, of: colors) + ["{type: radial, colors: [red, blue], focalPoint: top, spread: reflect}"]
    case "filter":
      return [
        "{gaussianBlur: 2}", "{gaussianBlur: [3vmin, 0]}", "{morphology: -1}", "{colorCurves: {red: [1, 0]}}",
        "{innerShadow: {color: red, offset: [2, 1vh]}}",
      ]
    case "transform":
      return ["none", "{scale: 1.5}", "{rotation: 20deg, translation: [5vw, 3]}", "[1, 0, 0.4, 1, 2, 0]"]
    case "path": return ["M 0 0 L 30 8 L 10 30 Z", "{oval: [0, 0, 30vmin, 20]}", "{center: [15, 15], radius: 10vh}"]
    case "picture": return ["logo.png", "square.png", "icon.svg", "mark.svg"]
    case "frames": return ["{folder: ., fps: 4, repeatCount: 1}"]
    case "part": return ["loop", "[0, 1]"]
    case "colours by name": return ["{}", "{Ring: red}"]
    case "texts by name": return ["{}", "{Title: Hi}"]
    case "weight": return ["300", "regular", "bold"]
    case "axes": return ["{}", "{wght: 700}"]
    case "spacing": return ["0", "2", "0.1em", "-3%", "1vmin"]
    case "line height": return ["1", "1.6", "20px", "12vmin"]
    case "font": return ["DejaVu Sans", "DejaVu Sans Bold"]
    case "text": return ["''", "Hi", "Two words", #""Two\nlines""#, "A line that is long enough to wrap"]
    case "animation":
      let ends = [
        "opacity, to: 0.4", "position.x, from: 0, to: 50%", "translation, to: [20%, 5vmin]", "rotation, by: 30deg",
        "cornerRadius, values: [0, 40%]", "backgroundColor, from: blue",
      ]
      return ends.flatMap { ["{keyPath: \($0)}", "{keyPath: \($0), fillMode: both, removedOnCompletion: false}"] }
    default:
      precondition(kind.contains(", "), "RandomScene has no examples of the kind '\(kind)'")
      return kind.split(separator: ", ").map(String.init)
    }
  }
}
