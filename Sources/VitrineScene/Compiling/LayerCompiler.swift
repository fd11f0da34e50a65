import VitrineAssets
import VitrineModel

/// Compiles the layers of a document into templates, and reports every problem that it meets.
final class LayerCompiler {
  /// What a layer needs to know of the one that holds it.
  private struct Parent {
    let type: LayerType
    let site: Site
    let geometry: [Clause]
  }

  /// A layer's keys, sorted by what they mean.
  private struct LayerFields {
    var given: [GivenKey] = []
    var members, sublayers, mask: Value?
    /// Those among `LayerType.listKeys`.
    var list: [Value.Field] = []
  }

  let replication = Replication()

  private let document: Document
  private let table: ValueTable
  private let bindings: BindingCompiler
  private let reader: Reader
  private let types: LayerTypes
  private let visibility = LayerKeys.visibility()
  private let defaultFont: Value
  /// By the name of the layer that they change, oldest first.
  private var overrides: [String: [Value]] = [:]
  private var layerNames: [String] = []
  /// With the copies that replicators make.
  private var layerCount = 0

  private var report: Report { reader.report }

  init(_ document: Document, table: ValueTable, bindings: BindingCompiler, reader: Reader) {
    self.document = document
    self.table = table
    self.bindings = bindings
    self.reader = reader
    types = LayerTypes(adding: reader.assets.widgets)
    defaultFont = document.root["font"] ?? Value(FontList.defaultName, at: document.root.place)
  }

  /// The font of the text inside a program's own widgets. A scene with none of those loads no font for them.
  func widgetFont() throws(Problem) -> FontList? {
    guard !reader.assets.widgets.isEmpty else { return nil }
    let followsValue = defaultFont.asList.contains { $0.text.utf8.contains(UInt8(ascii: "$")) }
    let font = followsValue ? Value(FontList.defaultName, at: defaultFont.place) : defaultFont
    return try reader.assets.font(font, report: report)
  }

  /// Returns the root's template. It throws only for a limit, past which nothing more is read.
  func compile(hasViewport: Bool) throws(Problem) -> Template {
    readOverrides()
    let documentKeys = Document.keys
    var root = Value(
      record: document.root.fields.filter { !documentKeys.contains($0.key.text) }, at: document.root.place)
    if hasViewport {
      let type = try? root["type"].map { name throws(Problem) in try types.type(named: name) }
      root = DesignViewport.insert(into: root, isBackdrop: (type ?? types.plain).traits.contains(.isBackdrop))
    }
    // The root and the viewport's layers do not count towards the limits.
    let extraDepth = hasViewport ? DesignViewport.layerCount : 0
    layerCount = -1 - extraDepth
    replication.own.layers = layerCount
    let template = try compile(root, as: .root, in: nil, depth: -extraDepth, copies: 1, replication)
    if replication.isOverLimit(in: table.scope) { throw root.problem(Replication.tooManyLayers) }

    let named = Set(layerNames)
    for (key, _) in document.overrides.flatMap({ $0.fields }) where !named.contains(key.text) && !report.isFull {
      report.add(key.unknown("layer", among: layerNames))
    }
    return template ?? Template(type: types.plain, role: .root, place: root.place)
  }

  private func readOverrides() {
    for group in document.overrides {
      if !group.isRecord { report.add(group.expected("a mapping from the names of layers to their keys")) }
      for (name, keys) in group.fields {
        if !keys.isRecord { report.add(keys.expected("keys and values")) }
        overrides[name.text, default: []].append(keys)
      }
    }
  }

  /// - Parameter copies: How many times the replicators around the layer draw it.
  private func compile(
    _ written: Value, as role: Site.Role, in parent: Parent?, depth: Int, copies: Int, _ replication: Replication
  ) throws(Problem) -> Template? {
    guard depth <= Limits.nesting else { throw written.problem("nesting is over the limit of \(Limits.nesting)") }
    layerCount += copies
    guard layerCount <= Limits.layers else { throw written.problem(Replication.tooManyLayers) }
    guard let (template, fields, own, counts) = compileKeys(of: written, as: role, in: parent) else {
      return nil
    }
    replication.own.layers += 1
    replication.own.parts += own.type.partCount
    var result = template
    func compileChildren(_ children: Value?, as role: Site.Role, copies: Int, _ replication: Replication)
      throws(Problem)
    {
      guard let children, !children.isNone else { return }
      let list = children.asList
      result.children.reserveCapacity(result.children.count + list.count)
      for child in list {
        guard let child = try compile(child, as: role, in: own, depth: depth + 1, copies: copies, replication) else {
          continue
        }
        result.children.append(child)
      }
    }
    try compileChildren(fields.members, as: .member, copies: copies, replication)
    if counts.isEmpty {
      try compileChildren(fields.sublayers, as: .sublayer, copies: copies, replication)
    } else {
      let inner = Replication(counts: counts)
      replication.nested.append(inner)
      let product = min(Int64(copies) * Int64(inner.copies(in: table.scope)), Int64(Limits.layers + 1))
      try compileChildren(fields.sublayers, as: .sublayer, copies: Int(product), inner)
    }
    try compileChildren(fields.mask, as: .mask, copies: copies, replication)
    if own.type.traits.contains(.isList) {
      result.list = try compileList(fields, at: written) { member throws(Problem) in
        try compile(member, as: .sublayer, in: own, depth: depth + 1, copies: copies, replication)
      }
    }
    return result
  }

  /// Compiles a list's template, with its item among the values.
  @inline(never)
  private func compileList(
    _ fields: LayerFields, at site: Value, compileMember: (Value) throws(Problem) -> Template?
  ) throws(Problem) -> ListTemplate? {
    let keys = Value(record: fields.list, at: site.place)
    guard let items = fields.given.first(where: { $0.key.traits.contains(.listsItems) })?.value,
      let template = keys["template"]
    else {
      report.add(site.problem("a list needs `items`, and a `template` for each"))
      return nil
    }
    let name = Kind<String>.text.requiring("the name of a field, with no $") { !$0.isEmpty && !$0.hasPrefix("$") }
    func read(_ key: String) -> String? {
      keys[key].flatMap { written in report.attempt { () throws(Problem) in try name.readFixed(written, reader) } }
    }
    var expressions = ExpressionCompiler(table: table, reader: Reader(assets: reader.assets, report: Report()))
    let samples = (try? expressions.read(items).evaluate(in: table.scope)) ?? items
    let firstBinding = bindings.all.count
    return try table.withItem(named: read("as") ?? "item", samples: samples) { item, position throws(Problem) in
      guard let member = try compileMember(template) else { return nil }
      var keyPath = read("key")?.words(separatedBy: ".") ?? []
      if keyPath.count > 1 && keyPath[0] == item.name { keyPath.removeFirst() }
      return ListTemplate(
        member: member, item: item, position: position, keyPath: keyPath,
        bindingNumbers: firstBinding..<bindings.all.count)
    }
  }

  /// Compiles one layer without its children. It is a function of its own to keep the recursion's frames small.
  @inline(never)
  private func compileKeys(of written: Value, as role: Site.Role, in parent: Parent?)
    -> (template: Template, fields: LayerFields, asParent: Parent, counts: [Expression])?
  {
    guard !report.isFull else { return nil }
    guard written.isRecord else {
      report.add(written.expected("a layer, such as {type: text, text: Hello}"))
      return nil
    }
    let layer = overridden(written)
    let arrangedType = role == .member ? parent?.type.definition.members?.arrangedType : nil
    guard let type = report.attempt({ () throws(Problem) in try self.type(of: layer, required: arrangedType) }) else {
      return nil
    }
    let site = Site(
      traits: type.traits, role: role, hasStackParent: parent?.type.traits.contains(.isStack) == true,
      isArranged: arrangedType != nil)
    var fields = sortFields(of: layer, type: type, isRoot: role == .root)
    if role == .root || site.isArranged { dropKeysThatTheParentSets(from: &fields.given, in: parent) }

    var template = Template(type: type, role: role, place: written.place)
    let (geometry, counts) = bindings.compile(fields.given, into: &template, at: site) {
      // What a widget holds lies in a layer of the widget's own, which has no size at first.
      guard let parent, role != .member else { return { _ in .zero } }
      return bindings.startingSize(of: parent.type, geometry: parent.geometry, at: parent.site)
    }
    return (template, fields, Parent(type: type, site: site, geometry: geometry), counts)
  }

  private func overridden(_ layer: Value) -> Value {
    guard !overrides.isEmpty, let name = layer["name"]?.text else { return layer }
    layerNames.append(name)
    return (overrides[name] ?? []).reduce(layer) { $0.overlaid(with: $1) }
  }

  private func type(of layer: Value, required: String?) throws(Problem) -> LayerType {
    guard let name = layer["type"] ?? required.map({ Value($0, at: layer.place) }) else { return types.plain }
    let type = try types.type(named: name)
    if let required, type.name != required { throw name.expected(required) }
    if type.name == FirmwareLogoLayer.typeName { reader.assets.readFirmwareLogo(for: name, report: report) }
    try layer.checkLocations()
    return type
  }

  private func sortFields(of layer: Value, type: LayerType, isRoot: Bool) -> LayerFields {
    var sorted = LayerFields()
    var when: Value?
    var visibleIn: Value?
    func give(_ index: Int, _ value: Value, at place: Place, _ condition: Condition?) {
      let rank = (type.storageIndex(of: index), index)
      let one = GivenKey(key: type.keys[index], rank: rank, place: place, value: value, condition: condition)
      guard condition == nil, let rival = sorted.given.firstIndex(where: { $0.rank.key == index }) else {
        return sorted.given.append(one)
      }
      // A scene that extends another may spell a key differently.
      if sorted.given[rival].place.origin === place.origin {
        report.add(place.problem("the key \(one.key.name.quoted) is given twice"))
      }
      sorted.given[rival] = one
    }
    func sort(_ fields: [Value.Field], under condition: Condition?) {
      for (key, value) in fields {
        switch type.meaning(of: key.text) {
        case .property(let index)?: give(index, value, at: key.place, condition)
        case .placement?: sort(placementFields(value, type: type), under: condition)
        case nil: if !report.isFull { report.add(unknownKey(key, value, of: type, isRoot: isRoot)) }
        case _? where condition != nil:
          report.add(key.problem("\(key.text.quoted) cannot be changed by `when`; show and hide layers instead"))
        case .members?: sorted.members = value
        case .sublayers?: sorted.sublayers = value
        case .mask?: sorted.mask = value
        case .list?: sorted.list.append((key, value))
        case .when?: when = value
        case .visibleIn?: visibleIn = value
        default: break
        }
      }
    }
    sorted.given.reserveCapacity(layer.fields.count + 1)
    sort(layer.fields, under: nil)
    let plainCount = sorted.given.count
    if let when { for (condition, fields) in variants(in: when) { sort(fields, under: condition) } }
    let needsFont = sorted.given.contains { $0.key.traits.contains(.needsFont) }
    if let font = needsFont ? type.keys.firstIndex(where: { $0.name == "font" }) : type.fontIndex,
      !sorted.given[..<plainCount].contains(where: { $0.rank.key == font })
    {
      // It goes before what `when` gives, which then wins.
      let rank = (type.storageIndex(of: font), font)
      sorted.given.insert(
        GivenKey(key: type.keys[font], rank: rank, place: layer.place, value: defaultFont, condition: nil),
        at: plainCount)
    }
    if let visibleIn, let hidden = hiding(outside: visibleIn) { sorted.given.append(hidden) }
    sorted.given.sort { $0.rank < $1.rank }
    checkChildren(&sorted, of: type)
    return sorted
  }

  private func checkChildren(_ fields: inout LayerFields, of type: LayerType) {
    if let mask = fields.mask, mask.isList {
      report.add(mask.expected("one layer"))
      fields.mask = nil
    }
    if let members = fields.members, let rule = type.definition.members, rule.arrangedType != nil,
      members.items.count > Limits.members
    {
      report.add(members.problem("the \(rule.key) are over the limit of \(Limits.members)"))
      fields.members = nil
    }
  }

  private func variants(in when: Value) -> [(Condition, [Value.Field])] {
    if !when.isRecord { report.add(when.expected("a mapping from states to keys")) }
    return when.fields.compactMap { label, keys in
      if !keys.isRecord { report.add(keys.expected("keys and values")) }
      return report.attempt { () throws(Problem) in
        (try Condition([label], table: table, compile: bindings.test), keys.fields)
      }
    }
  }

  private func hiding(outside states: Value) -> GivenKey? {
    report.attempt { () throws(Problem) in
      GivenKey(
        key: visibility, rank: (.max, .max), place: states.place, value: Value(number: 0, at: states.place),
        condition: try Condition(states.asList, isNegated: true, table: table, compile: bindings.test))
    }
  }

  /// The screen sets the root's frame, and a widget those of the layers that it arranges.
  private func dropKeysThatTheParentSets(from given: inout [GivenKey], in parent: Parent?) {
    let arranger = parent.map { "\($0.type.name) places its \($0.type.definition.members?.key ?? "")" }
    if let placing = given.first(where: { $0.key.traits.contains(.places) }) {
      report.add(placing.place.problem(arranger ?? "the root layer always fills the screen"))
    }
    guard let arranger else { return }
    for one in given where one.key.traits.contains(.isSetByArranger) {
      report.warn(one.place.problem("\(arranger), so \(one.key.name.quoted) has no effect here"))
    }
    given.removeAll { $0.key.traits.contains(.isSetByArranger) }
  }

  private func unknownKey(_ key: Value, _ value: Value, of type: LayerType, isRoot: Bool) -> Problem {
    if isRoot && table[key.text] != nil {
      return key.problem("\(key.text.quoted) is a value, and not a key; indent it under `values`")
    }
    // In `{text: Hello, world}`, YAML takes what follows the comma for a key.
    if value.isNull && type.fontIndex != nil {
      return key.problem(
        "unknown key \(key.text.quoted) with no value; inside { }, put text that has a comma in quotes")
    }
    return types.unknownKey(key, of: type, orOf: isRoot ? Document.keys : [])
  }

  /// `placement` is another way to write the keys that are its parts.
  private func placementFields(_ placement: Value, type: LayerType) -> [Value.Field] {
    if !placement.isRecord { report.add(placement.expected("a mapping such as {width: 50%, alignment: top}")) }
    let renamed = ["x": "offsetX", "y": "offsetY", "alignment": "align"]
    let parts = type.keys.filter { $0.traits == .places }.map { $0.name }
    return placement.fields.compactMap { key, value in
      let name = renamed[key.text] ?? key.text
      if parts.contains(name) { return (Value(name, at: key.place), value) }
      report.add(key.unknown("key", among: ["x", "y", "alignment"] + parts))
      return nil
    }
  }
}
