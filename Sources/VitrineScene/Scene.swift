import VitrineAssets
import VitrineModel
import VitrineSystem

/// A description of a screen, and its named values. It makes a layer tree for each output, and keeps them all in step.
///
/// Its pictures and fonts are read before its first instance is made, and never later. Its time is what
/// `refresh(at:)` is given, and starts at zero.
public final class Scene {
  /// How to load a scene. The defaults give the same picture on every machine.
  public struct Options {
    /// Whether a font that cannot be read is a warning and not an error. The default font then stands in, if it can.
    public var toleratesMissingFonts = false
    /// Where fonts that are given by name are looked for.
    public var fontFinder = FontFinder()
    /// Whether built-in values start as fixed samples. Otherwise they are stale until they are given a reading.
    package var usesSamples = true

    /// Built-in values are fixed samples.
    public init() {}

    /// For a screen that must come up: built-in values wait for readings, and missing fonts are tolerated.
    public static var live: Options {
      var options = Options()
      options.usesSamples = false
      options.toleratesMissingFonts = true
      return options
    }
  }

  /// A setting that a change of values has touched.
  struct Update {
    let setting: Setting
    let easing: Easing
    var changedVariants: [Int] = []
  }

  /// The names of the scenes that are built in.
  public static var themes: [String] { Theme.allCases.map { $0.rawValue } }

  /// Every file that was read: the scene, those that it extends, pictures and fonts.
  public var sourceFiles: [String] { documentFiles + reader.assets.files }
  /// Problems that do not keep the scene from being shown.
  public var warnings: [String] { reader.report.warnings.map { $0.description } }

  private let documentFiles: [String]
  private let table: ValueTable
  private let blueprint: Blueprint
  private let stage: Stage?
  private let reader: Reader
  private var schedule: Schedule
  private var instances: [SceneInstance] = []

  /// Loads a theme, a scene file, or a PNG or JPEG picture, which is centred and shrunk to fit.
  public static func load(_ nameOrPath: String, options: Options = Options()) throws(SceneError) -> Scene {
    let report = Report()
    let scene = report.attempt { () throws(Problem) in try Scene(nameOrPath, options: options, report: report) }
    guard let scene, report.errors.isEmpty else { throw report.failure }
    if options.usesSamples {
      for (name, source) in scene.sources { try? scene.take(reading: source.sampleReading, for: name) }
    }
    scene.refresh(at: 0)
    return scene
  }

  private init(_ nameOrPath: String, options: Options, report: Report) throws(Problem) {
    let document = try Document(nameOrPath, report: report)
    reader = Reader(assets: Assets(options: options, report: report), report: report)
    table = ValueTable(document, reader: reader)
    stage = Stage(document.root, reader)
    blueprint = try LayerReader(document, table: table, hasStage: stage != nil, reader: reader).read()
    table.reportUnusedAdditions()
    schedule = Schedule(table.all, shiftInterval: stage?.shiftInterval)
    documentFiles = document.files
  }

  /// Each value as it was last given.
  public var values: [(name: String, text: String)] { table.all.map { ($0.name, $0.listedText) } }

  /// Whether `set` knows this name.
  public func declares(_ name: String) -> Bool { table[name] != nil }

  /// Changes all of the values or none, in every instance. A built-in value that is set is no longer read.
  ///
  /// Starting values, which are those set unanimated before the first instance is made, may name pictures and fonts.
  public func set(_ assignments: [(name: String, text: String)], animated: Bool) throws(ValueError) {
    let values = try assignments.map { assignment throws(ValueError) in
      if let value = table[assignment.name] { return value }
      let advice = assignment.name.advice(among: table.all.map { $0.name })
      throw ValueError(description: "the scene has no value \(assignment.name.quoted)" + advice)
    }
    if animated { reader.assets.isSealed = true }
    try change(values, animated: animated) { index throws(Problem) in
      try values[index].assign(assignments[index].text)
      values[index].state.isSet = true
    }
    for value in values { schedule.noteSetting(of: value) }
  }

  /// For a reload, once the values have been set again: they keep their histories, and go stale when they would have.
  package func takeOverPast(of old: Scene) {
    schedule.takeOverExpiries(of: old.schedule)
    for value in table.all where value.historyLimit > 0 {
      guard let past = old.table[value.name], past.historyLimit > 0, past.state.isSet || past.source != nil else {
        continue
      }
      // The edited scene may have no use for the old entries.
      try? change([value], animated: false) { _ in
        value.state.history = Array(past.state.history.suffix(value.historyLimit))
      }
    }
  }

  /// Makes the layers for one screen, as the values stand now.
  public func makeInstance(size: Size) -> SceneInstance {
    reader.assets.isSealed = true
    let circumstances = Circumstances(state: state, screen: size)
    let instance = SceneInstance(
      blueprint, stage: stage, circumstances: circumstances, shiftStep: schedule.shiftStep, reader: reader)
    instances = instances.filter { !$0.isClosed } + [instance]
    return instance
  }

  /// When `refresh(at:)` is next needed, or nil for never. A time that has passed means at once.
  public var nextRefresh: Nanoseconds? { schedule.next }

  /// Lets values go stale, and moves the pixel shift.
  public func refresh(at time: Nanoseconds) {
    let step = schedule.shiftStep
    for (value, text) in schedule.advance(to: time) {
      // A reading that the scene cannot use is no better than none.
      if let text, (try? change([value], animated: true) { _ throws(Problem) in try value.assign(text) }) != nil {
        continue
      }
      if !value.state.isStale { try? change([value], animated: true) { _ in value.state.isStale = true } }
    }
    if schedule.shiftStep != step {
      for instance in instances where !instance.isClosed { instance.shift(to: schedule.shiftStep) }
    }
  }

  /// The values that are read from the device. One that has been set no longer is.
  package var sources: [(name: String, declaration: SourceDeclaration)] {
    table.all.compactMap { value in value.state.isSet ? nil : value.source.map { (value.name, $0) } }
  }

  /// Gives a value a reading from its source. With none, or with one that the scene cannot use, it goes stale.
  package func take(reading: String?, for name: String) throws(ValueError) {
    guard let value = table[name] else { return }
    var isTaken = false
    defer {
      if !isTaken && !value.state.isStale { try? change([value], animated: true) { _ in value.state.isStale = true } }
    }
    guard let reading else { return }
    try change([value], animated: true) { _ throws(Problem) in try value.assign(reading) }
    isTaken = true
    if value.source == nil { schedule.noteSetting(of: value) }
  }

  private var state: String { (try? table["state"]?.text(format: nil)) ?? "" }

  /// Has `edit` change each of `values`, and shows the result; or, if anything bound to them objects, changes nothing.
  private func change(_ values: [NamedValue], animated: Bool, edit: (Int) throws(Problem) -> Void) throws(ValueError) {
    _ = reader.report.takeError()
    let states = values.map { $0.state }
    var updates = updates(for: values)
    let variants = updates.map { $0.setting.variants }
    for value in values { value.isChanging = true }
    defer { for value in values { value.isChanging = false } }

    var culprit = ""
    do throws(Problem) {
      for (index, value) in values.enumerated() {
        culprit = value.name
        try edit(index)
      }
      for index in updates.indices {
        let setting = updates[index].setting
        for (number, variant) in setting.variants.enumerated() {
          guard let binding = variant.binding, let cause = binding.inputs.first(where: { $0.isChanging }) else {
            continue
          }
          culprit = cause.name
          if try reevaluate(number, of: setting, by: binding) { updates[index].changedVariants.append(number) }
        }
      }
      if updates.contains(where: { $0.setting.key.name == "instanceCount" }) { try blueprint.checkReplication() }
    } catch {
      for (value, state) in zip(values, states) { value.state = state }
      for (update, variants) in zip(updates, variants) { update.setting.variants = variants }
      throw ValueError(description: "\(culprit): \(error.message)")
    }
    if instances.contains(where: { $0.isClosed }) { instances.removeAll { $0.isClosed } }
    let state = state
    for instance in instances { instance.show(updates, state: state, animated: animated) }
  }

  /// The settings that depend on `values`, each once and in order.
  private func updates(for values: [NamedValue]) -> [Update] {
    var seen = Set<ObjectIdentifier>()
    let distinct = values.count == 1 ? values : values.filter { seen.insert(ObjectIdentifier($0)).inserted }
    let all = distinct.flatMap { value in value.dependents.map { Update(setting: $0, easing: value.easing) } }
    guard distinct.count > 1 else { return all }
    var updates: [Update] = []
    for update in all.sorted(by: { $0.setting.number < $1.setting.number })
    where updates.last?.setting !== update.setting {
      updates.append(update)
    }
    return updates
  }

  /// Returns whether the variant has come out differently.
  private func reevaluate(_ variant: Int, of setting: Setting, by binding: Setting.Binding) throws(Problem) -> Bool {
    // A bad colour for a state that is not showing must be refused now, or else that state would be.
    if binding.branchCount > 1 && binding.inputs.contains(where: { $0.isChanging && $0.isFreeText }) {
      try setting.checkEveryBranch(of: binding, reader)
    }
    let node = try binding.expression.evaluate()
    let isNew = setting.variants[variant].node?.isSame(as: node) != true
    if isNew {
      setting.variants[variant].node = node
      setting.variants[variant].usesScreen = setting.check(node, reader)
    }
    if let problem = reader.report.takeError() { throw problem }
    return isNew
  }
}

extension Node {
  /// Whether reading the two is sure to give the same value.
  fileprivate func isSame(as other: Node) -> Bool {
    self === other
      || (isScalar && form == other.form && text.utf8.elementsEqual(other.text.utf8) && place.file == other.place.file)
  }
}
