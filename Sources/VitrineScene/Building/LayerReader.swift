import VitrineAssets
import VitrineModel

/// Reads the layers of a document into a blueprint, and reports every problem that it meets.
final class LayerReader {
  /// A key as a layer gives it, perhaps under a condition.
  private struct Given {
    let index: Int
    let key: Node
    let value: Node
    let condition: Condition?
  }

  private var blueprint = Blueprint()
  private let reader: Reader
  private let table: ValueTable
  private let types = LayerTypes()
  private let document: Document
  private let defaultFont: Node
  private let plainType: Node
  private let hasStage: Bool
  /// By the name of the layer that they change, oldest first.
  private var overrides: [String: [Node.Entry]] = [:]
  private var layerNames: [String] = []
  /// With the copies that replicators make.
  private var layerCount = 0

  private var report: Report { reader.report }

  init(_ document: Document, table: ValueTable, hasStage: Bool, reader: Reader) {
    (self.document, self.table, self.hasStage, self.reader) = (document, table, hasStage, reader)
    defaultFont = document.root["font"] ?? Node(FontList.defaultName, at: document.root.place)
    plainType = Node("layer", at: document.root.place)
  }

  /// Throws only for a limit, past which nothing more is read.
  func read() throws(Problem) -> Blueprint {
    for group in document.overrides {
      if group.form != .mapping { report.add(group.expected("a mapping from the names of layers to their keys")) }
      for entry in group.entries {
        if entry.value.form != .mapping { report.add(entry.value.expected("keys and values")) }
        overrides[entry.key.text, default: []].append(entry)
      }
    }
    var root = Node(
      mapping: document.root.entries.filter { !Document.keys.contains($0.key.text) }, at: document.root.place)
    if hasStage {
      let type = report.attempt { () throws(Problem) in try types.type(named: root["type"] ?? plainType) }
      root = Stage.insert(into: root, isBackdrop: ["layer", "image", "gradient"].contains(type?.name ?? ""))
      layerCount = -2
    }
    try readLayer(root, parent: nil, role: .sublayer, depth: hasStage ? -2 : 0, copies: 1)

    let named = Set(layerNames)
    for (key, _) in document.overrides.flatMap({ $0.entries }) where !named.contains(key.text) && !report.isFull {
      report.add(key.unknown("layer", among: layerNames))
    }
    return blueprint
  }

  private func readLayer(_ written: Node, parent: Int?, role: Blueprint.Role, depth: Int, copies: Int) throws(Problem) {
    guard depth <= Limits.nesting else { throw written.problem("nesting is over the limit of \(Limits.nesting)") }
    if parent != nil { layerCount += copies }
    guard layerCount <= Limits.layers else {
      throw written.problem(Blueprint.tooManyLayers)
    }
    guard !report.isFull else { return }
    guard written.form == .mapping else {
      return report.add(written.expected("a layer, such as {type: text, text: Hello}"))
    }
    var node = written
    if let name = written["name"]?.text {
      layerNames.append(name)
      for (_, keys) in overrides[name] ?? [] { node = node.overlaid(with: keys) }
    }
    guard let type = readType(of: node, role: role) else { return }

    let given = keys(of: node, type: type, isRoot: parent == nil)
    func gives(_ names: String...) -> Bool { given.contains { names.contains(type.keys[$0.index].name) } }
    // With only a position, these are an origin for their path or sublayers. The others need a size to show.
    let canBePoint = ["layer", "shape", "replicator"].contains(type.name) && !gives("contents", "frames", "viewBox")
    let isPlacedByHand = gives("frame", "bounds") || (canBePoint && gives("position"))
    let placing = given.first { type.keys[$0.index].isPlacement }
    if parent == nil || role == .ring, let key = (placing ?? given.first { type.keys[$0.index].name == "frame" })?.key {
      report.add(
        key.problem(parent == nil ? "the root layer always fills the screen" : "activityRings places its rings"))
    }
    let index = blueprint.layers.count
    let isPlaced = parent != nil && role != .ring && (placing != nil || !isPlacedByHand)
    // A round widget with no side given may fill the room, since it draws nothing outside its circle.
    let isRound = ["progressRing", "activityRings", "spinner", "gauge", "statusLight"].contains(type.name)
    let sides = [gives("width"), gives("height")].count { $0 }
    let isSquare = !isPlacedByHand && (type.name == "qrCode" ? sides < 2 : isRound && sides == 1 && !gives("flex"))
    blueprint.layers.append(
      Blueprint.Entry(type: type, parent: parent, role: role, isPlaced: isPlaced, isSquare: isSquare))
    addSettings(given, of: node, type: type, layer: index)

    let count = type.name == "replicator" ? instanceCount(ofLayer: index) : 1
    func readChildren(_ key: String, as role: Blueprint.Role, copies: Int) throws(Problem) {
      guard let children = node[key] else { return }
      if role == .mask && children.form == .list { return report.add(children.expected("one layer")) }
      if role == .ring && children.items.count > Limits.members {
        throw children.problem("the rings are over the limit of \(Limits.members)")
      }
      for child in children.isNone ? [] : children.asList {
        try readLayer(child, parent: index, role: role, depth: depth + 1, copies: copies)
      }
    }
    if let key = type.entry.childKey { try readChildren(key, as: key == "rings" ? .ring : .content, copies: copies) }
    try readChildren("sublayers", as: .sublayer, copies: copies * count)
    try readChildren("mask", as: .mask, copies: copies)
  }

  private func readType(of node: Node, role: Blueprint.Role) -> LayerType? {
    report.attempt { () throws(Problem) in
      let name = node["type"] ?? (role == .ring ? Node("progressRing", at: node.place) : plainType)
      let type = try types.type(named: name)
      guard role != .ring || type.name == "progressRing" else { throw name.expected("progressRing") }
      try node.checkLocations()
      return type
    }
  }

  private func instanceCount(ofLayer layer: Int) -> Int {
    let setting = blueprint.settings.reversed().prefix { $0.layer == layer }.first { $0.key.name == "instanceCount" }
    return setting?.instanceCount ?? 1
  }

  /// The properties that a layer gives, in the order in which they apply.
  private func keys(of node: Node, type: LayerType, isRoot: Bool) -> [Given] {
    var given: [Given] = []
    func collect(_ key: Node, _ value: Node, _ condition: Condition?) {
      guard !report.isFull else { return }
      if let index = type.index(ofKey: key.text) {
        given.append(Given(index: index, key: key, value: value, condition: condition))
      } else if key.text == "placement" {
        for (key, value) in placementEntries(value, type: type) { collect(key, value, condition) }
      } else if !LayerType.structuralKeys.contains(key.text) && key.text != type.entry.childKey {
        report.add(unknownKey(key, value, of: type, isRoot: isRoot))
      } else if condition != nil {
        report.add(key.problem("\(key.text.quoted) cannot be changed by `when`; show and hide layers instead"))
      }
    }
    if type.index(ofKey: "font") != nil && node["font"] == nil {
      collect(Node("font", at: node.place), defaultFont, nil)
    }
    for (key, value) in node.entries { collect(key, value, nil) }

    if let when = node["when"], when.form != .mapping { report.add(when.expected("a mapping from states to keys")) }
    for (label, keys) in node["when"]?.entries ?? [] {
      if keys.form != .mapping { report.add(keys.expected("keys and values")) }
      guard let condition = report.attempt({ () throws(Problem) in try Condition([label], table: table) }) else {
        continue
      }
      for (key, value) in keys.entries { collect(key, value, condition) }
    }
    if let states = node["visibleIn"],
      let condition = report.attempt({ () throws(Problem) in try Condition(states.asList, isNegated: true, table: table)
      })
    {
      collect(Node("opacity", at: states.place), Node("0", at: states.place), condition)
    }
    return given.sorted { $0.index < $1.index }
  }

  private func unknownKey(_ key: Node, _ value: Node, of type: LayerType, isRoot: Bool) -> Problem {
    if isRoot && table[key.text] != nil {
      return key.problem("\(key.text.quoted) is a value, and not a key; indent it under `values`")
    }
    // In `{text: Hello, world}`, YAML takes what follows the comma for a key.
    if value.isNull && type.keys.contains(where: { $0.feed == .shownText }) {
      return key.problem(
        "unknown key \(key.text.quoted) with no value; inside { }, put text that has a comma in quotes")
    }
    return types.unknownKey(key, of: type, orOf: isRoot ? Document.keys : [])
  }

  /// `placement` is another way to write the keys that are its parts.
  private func placementEntries(_ node: Node, type: LayerType) -> [Node.Entry] {
    if node.form != .mapping { report.add(node.expected("a mapping such as {width: 50%, alignment: top}")) }
    let renamed = ["x": "offsetX", "y": "offsetY", "alignment": "align"]
    return node.entries.compactMap { key, value in
      let name = renamed[key.text] ?? key.text
      if type.key(named: name)?.isPlacement == true { return (Node(name, at: key.place), value) }
      report.add(
        key.unknown("key", among: ["x", "y", "alignment"] + type.keys.filter { $0.isPlacement }.map { $0.name }))
      return nil
    }
  }

  private func addSettings(_ given: [Given], of node: Node, type: LayerType, layer: Int) {
    let first = blueprint.settings.count
    var rest = given[...]
    while let index = rest.first?.index {
      let group = rest.prefix { $0.index == index }
      rest = rest.dropFirst(group.count)
      let setting = Setting(number: blueprint.settings.count, layer: layer, type: type, keyIndex: index)
      setting.variants = [Setting.Variant()]
      var base: Given?
      for one in group {
        guard one.condition == nil else {
          setting.variants.append(variant(one, of: setting, in: node))
          continue
        }
        // A scene that extends another may spell a key differently.
        if base?.key.place.file == one.key.place.file {
          report.add(one.key.problem("the key \(setting.key.name.quoted) is given twice"))
        }
        base = one
      }
      if let base {
        setting.variants[0] = variant(base, of: setting, in: node)
      } else {
        addDefault(to: setting, at: group)
      }
      for variant in setting.variants where variant.binding != nil || variant.condition != nil {
        let inputs = (variant.binding?.inputs ?? []) + (variant.condition?.state.map { [$0] } ?? [])
        for input in inputs where input.dependents.last !== setting { input.dependents.append(setting) }
      }
      blueprint.settings.append(setting)
    }
    if type.index(ofKey: "font") != nil { checkCoverage(blueprint.settings[first...]) }
  }

  /// For a key that only `when` gives.
  private func addDefault(to setting: Setting, at group: ArraySlice<Given>) {
    guard let key = group.first?.key, setting.key.property == nil else { return }
    if setting.key.name == "animations" || setting.key.kind.hasSuffix(" or none") {
      setting.variants[0].node = Node("none", at: key.place)
    } else {
      report.add(key.problem("give the layer its own \(key.text.quoted) too, for when this condition does not hold"))
    }
  }

  private func variant(_ given: Given, of setting: Setting, in layer: Node) -> Setting.Variant {
    var variant = Setting.Variant(condition: given.condition, node: given.value)
    if given.value.mentionsValues {
      variant.node = report.attempt { () throws(Problem) in
        let binding = try binding(given.value, feed: setting.key.feed, in: layer)
        try setting.checkEveryBranch(of: binding, reader)
        for value in binding.inputs { try checkWhileStale(value, binding, setting) }
        variant.binding = binding
        return try binding.expression.evaluate()
      }
    }
    if let node = variant.node { variant.usesScreen = setting.check(node, reader) }
    return variant
  }

  /// Going stale cannot be refused later, so it must suit every key now.
  private func checkWhileStale(_ value: NamedValue, _ binding: Setting.Binding, _ setting: Setting) throws(Problem) {
    guard value.staleAfter != nil || value.source != nil, !value.state.isStale else { return }
    value.state.isStale = true
    defer { value.state.isStale = false }
    _ = setting.check(try binding.expression.evaluate(), reader)
  }

  private func binding(_ node: Node, feed: Key.Feed, in layer: Node) throws(Problem) -> Setting.Binding {
    var expressions = ExpressionReader(table: table, reader: reader)
    var expression = try expressions.read(node, asText: feed == .text || feed == .shownText)
    if feed == .history, case .reference(let value) = expression {
      guard value.formula == nil else { throw node.problem("a value that follows others keeps no history") }
      let capacity = layer["capacity"].map { Quantity($0.text)?.number ?? Double(Limits.history) } ?? 60
      let isFirst = value.historyLimit == 0
      value.historyLimit = max(value.historyLimit, Int(capacity.clamped(to: 1...Double(Limits.history))))
      // A number's default is not a measurement, and a source's is not a reading.
      if isFirst && !value.isNumber && value.source == nil { value.remember(value.state.node) }
      expression = .history(value, site: node)
    }
    return Setting.Binding(expression, easing: expressions.easing)
  }

  private func checkCoverage(_ settings: ArraySlice<Setting>) {
    guard let names = settings.first(where: { $0.key.name == "font" })?.variants[0].node,
      let font = try? reader.assets.font(names)
    else { return }
    for variant in settings.filter({ [.shownText, .history].contains($0.key.feed) }).flatMap({ $0.variants }) {
      let expression = variant.binding?.expression
      let branches = (0..<(expression?.branchCount ?? 0)).map { try? expression?.evaluate(branch: $0) }
      for node in (branches + [variant.node]).flatMap({ $0?.asList ?? [] }) {
        let missing = font.missingCharacters(in: node.text).prefix(8).map { scalar in
          let digits = String(scalar.value, radix: 16, uppercase: true)
          return "\(Character(scalar)) (U+" + String(repeating: "0", count: max(0, 4 - digits.count)) + digits + ")"
        }
        if missing.isEmpty { continue }
        report.warn(node.problem("no font covers " + missing.joined(separator: ", ") + "; add one that does to `font`"))
      }
    }
  }
}
