import VitrineAssets
import VitrineModel
import VitrineSystem

/// A description of a screen, and its named values. It makes a layer tree for each output, and keeps them all in step.
/// Once its animations have ended, an output's picture follows from the file, the values and the output's size alone.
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
    public var usesSamples = true
    /// Where sysfs is, from which a `firmwareLogo` layer gets its picture. With nil, it shows its fallback.
    public var sysfsFolder: String?
    /// Further types of layer that the scene can name.
    public var widgets: [WidgetType] = []

    /// Built-in values are fixed samples.
    public init() {}

    /// For a screen that must come up: built-in values await readings, and missing fonts are tolerated.
    public static var live: Options {
      var options = Options()
      options.usesSamples = false
      options.sysfsFolder = "/sys"
      options.toleratesMissingFonts = true
      return options
    }
  }

  /// The names of the scenes that are built in.
  public static var themes: [String] { Theme.allCases.map { $0.rawValue } }

  /// Every file that was read: the scene, those that it extends, pictures and fonts.
  public var sourceFiles: [SourceFile] { program.assets.files }

  /// Problems that do not keep the scene from being shown. They include text that no font covers, as the values stand.
  public var warnings: [String] {
    var seen = Set<Problem>()
    let ofItems = instances.flatMap { $0.isClosed ? [] : $0.itemProblems }
    let all = (report.warnings + textWarnings.all + current.bindingWarnings + ofItems).filter {
      seen.insert($0).inserted
    }
    return all.prefix(Limits.problems).map { $0.description }
  }

  /// It changes when a frame may have added to `warnings`.
  package var lateWarningCount: Int { current.itemProblemCount }

  let program: Program
  private let current: SharedEvaluation
  let report: Report
  var cycles: Cycles
  private var textWarnings = TextWarnings()
  private var expiries: Expiries
  private var time: Nanoseconds = 0
  private var instances: [SceneInstance] = []

  /// Loads a theme, a scene file, or a picture, which is centred and shrunk to fit.
  public static func load(_ nameOrPath: String, options: Options = Options()) throws(SceneError) -> Scene {
    let reader = Reader(assets: Assets(options: options), report: Report())
    let compiled = reader.report.attempt { () throws(Problem) in try Program.compile(nameOrPath, reader) }
    guard let (program, evaluation) = compiled, reader.report.errors.isEmpty else { throw reader.report.failure }
    let scene = Scene(program, evaluation, report: reader.report)
    if options.usesSamples {
      // A file's sample is its default, which need not be a reading that the scene can use.
      for (name, source) in scene.sources { try? scene.take(reading: source.sample, for: name) }
    }
    scene.readFilesOfItems()
    return scene
  }

  private init(_ program: Program, _ evaluation: Evaluation, report: Report) {
    self.program = program
    self.report = report
    current = SharedEvaluation(evaluation)
    expiries = Expiries(program.declarations)
    cycles = Cycles(program.declarations)
    for index in program.textChecks.indices { textWarnings.review(index, of: program, in: scope) }
  }

  /// Makes the layers for one screen, as the values stand now.
  public func makeInstance(size: Size) -> SceneInstance {
    program.assets.isSealed = true
    let instance = SceneInstance(program, current, size: size, shiftStep: shiftStep)
    instances = instances.filter { !$0.isClosed } + [instance]
    return instance
  }

  /// What did not fit on any of its screens at their last frames.
  public var layoutProblems: [Problem] { instances.flatMap { $0.isClosed ? [] : $0.layoutProblems } }

  /// What would not fit on a screen of this size, as the values stand now.
  public func layoutProblems(onScreenOf size: Size) -> [Problem] {
    guard program.root.hasStack || !program.replication.nested.isEmpty else { return [] }
    let instance = SceneInstance(program, current, size: size, shiftStep: shiftStep)
    instance.tree.advance(to: 0)
    return instance.layoutProblems + instance.itemProblems
  }

  /// Decodes every frame of its animated pictures, and returns a message for each that is damaged.
  package func findDamagedFrames() -> [String] { program.assets.findDamagedFrames() }

  // MARK: Values

  /// Each value as it was last given.
  public var values: [(name: String, text: String)] { program.declarations.map { ($0.name, scope.listedText(of: $0)) } }

  /// One of `values`, or nil if the scene has none of this name.
  public func value(of name: String) -> String? { program[name].map(scope.listedText) }

  var valueNames: [String] { program.declarations.map { $0.name } }

  /// Whether `set` knows this name.
  public func declares(_ name: String) -> Bool { program[name] != nil }

  /// Changes all of the values or none, in every instance. A built-in value that is set is no longer read.
  ///
  /// A value that holds a list or a record is given JSON.
  ///
  /// Starting values, which are those set unanimated before the first instance is made, may name pictures and fonts.
  ///
  /// - Parameters:
  ///   - assignments: Each value, written as for `vitrine set`.
  ///   - animated: Whether the changes are eased.
  ///   - folder: Where relative paths in these values start. By default each starts where its default does.
  public func set(_ assignments: [(name: String, text: String)], animated: Bool, from folder: String? = nil)
    throws(VitrineError)
  {
    let edited = try assignments.map { assignment throws(VitrineError) in try declaration(named: assignment.name) }
    if animated { program.assets.isSealed = true }
    try change(edited, animated: animated) { index, state throws(Problem) in
      let declaration = edited[index]
      let origin = folder.map {
        program.assets.keep(Origin(name: declaration.initial.place.origin.name, folder: $0, reach: .folder($0)))
      }
      if assignments[index].text.equals(Self.staleText) {
        state.isStale = true
      } else {
        state.take(try declaration.value(of: assignments[index].text, from: origin), for: declaration)
      }
      state.isSet = true
    }
    for declaration in edited {
      expiries.renew(declaration)
      cycles.restart(declaration)
    }
    readFilesOfItems()
  }

  /// Members are made only as their pages come up, and by then no file may be read.
  private func readFilesOfItems() {
    guard !program.assets.isSealed else { return }
    program.root.readFilesOfItems(
      in: LiveContext(program, current, screen: Metrics.Screen(output: .zero, design: .zero)))
  }

  /// Has a value that has just been set go stale as if that had been `age` ago.
  package func backdate(_ name: String, by age: Nanoseconds) { expiries.backdate(name, by: age) }

  /// From now on, values can only choose among the pictures and fonts that have been read.
  package func stopReadingFiles() { program.assets.isSealed = true }

  /// For a reload, once the values have been set again: they keep their histories, and go stale when they would have.
  package func takeOverPast(of old: Scene) {
    takeOverCycles(of: old)
    expiries.takeOver(from: old.expiries) { old.program[$0]?.staleAfter != nil }
    for declaration in program.declarations where declaration.sampleLimit + declaration.lineLimit > 0 {
      guard let past = old.program[declaration.name], old.scope[past].isSet || past.source != nil else { continue }
      let kept = old.scope[past]
      // The old values' places go with the old scene.
      func moved(_ values: ArraySlice<Value>) -> [Value] {
        values.map { Value($0.text, at: declaration.initial.place) }
      }
      // The edited scene may have no use for the old entries.
      try? change([declaration], animated: false) { _, state in
        if past.sampleLimit > 0 { state.samples = moved(kept.samples.suffix(declaration.sampleLimit)) }
        if past.lineLimit > 0 { state.lines = moved(kept.lines.suffix(declaration.lineLimit)) }
      }
    }
  }

  // MARK: Sources

  /// The values that await readings from the device: those that have a source, and have not been set.
  package var sources: [(name: String, declaration: SourceDeclaration)] {
    program.declarations.compactMap { declaration in
      declaration.source.flatMap { scope[declaration].isSet ? nil : (declaration.name, $0.fitted(to: declaration)) }
    }
  }

  /// Gives a value a reading from its source. With none it goes stale, as it does if the scene cannot use the reading.
  package func take(reading: String?, for name: String) throws(VitrineError) {
    let declaration = try declaration(named: name)
    guard let reading else { return makeStale(declaration) }
    do {
      try change([declaration], animated: true) { _, state throws(Problem) in
        state.take(try declaration.value(of: reading), for: declaration, isReading: true)
        // A source that a program has attached stands in for a feeder.
        if declaration.source == nil { state.isSet = true }
      }
    } catch {
      makeStale(declaration)
      throw error
    }
    if scope[declaration].isSet { expiries.renew(declaration) }
  }

  // MARK: Time

  /// When `refresh(at:)` is next needed, or nil for never. A time that has passed means at once.
  public var nextRefresh: Nanoseconds? {
    let shift = program.viewport?.shiftInterval.map { (time / $0 + 1) * $0 }
    let tick = sampledClock.map { _ in (time / second + 1) * second }
    return [expiries.next(after: time), cycles.next(after: time), shift, tick].compactMap { $0 }.min()
  }

  /// Lets values go stale and cycle, and moves the pixel shift.
  public func refresh(at now: Nanoseconds) {
    let step = shiftStep
    time = max(time, min(now, .max / 2))
    if let (name, clock) = sampledClock {
      try? take(
        reading: clock.time(at: SourceDeclaration.sampleTime + time / second, isLocal: false), for: name)
    }
    for declaration in expiries.advance(to: time) { makeStale(declaration) }
    for (declaration, steps) in cycles.advance(to: time) { turn(declaration, by: steps) }
    if shiftStep != step { for instance in instances where !instance.isClosed { instance.shift(to: shiftStep) } }
  }

  // MARK: Changing

  var scope: Scope { current.evaluation.scope }
  private var second: Nanoseconds { Nanoseconds.seconds(1) }

  /// Where values are samples, the clock of countdowns runs on from its sample with the scene's time.
  private var sampledClock: (name: String, clock: SourceDeclaration)? {
    guard !program.assets.isLive, let declaration = program[Instant.clockName], !scope[declaration].isSet else {
      return nil
    }
    return declaration.source.flatMap { $0.isTime ? (declaration.name, $0) : nil }
  }

  /// How many times the pixel shift has moved.
  private var shiftStep: Int64 { program.viewport?.shiftInterval.map { time / $0 } ?? 0 }

  func declaration(named name: String) throws(VitrineError) -> Declaration {
    if let declaration = program[name] { return declaration }
    throw VitrineError(
      "the scene has no value \(name.quoted)" + name.advice(among: program.declarations.map { $0.name }))
  }

  private func makeStale(_ declaration: Declaration) {
    guard !scope[declaration].isStale else { return }
    do { try change([declaration], animated: true) { _, state in state.isStale = true } } catch {
      report.warn(declaration.initial.problem("a value cannot go stale: " + error.description))
    }
  }

  /// Has `edit` change the state of each of `edited`, and shows the result; or, if anything objects, changes nothing.
  func change(
    _ edited: [Declaration], animated: Bool, edit: (_ index: Int, inout ValueState) throws(Problem) -> Void
  ) throws(VitrineError) {
    let change = try evaluate(edited, edit)
    current.evaluation.apply(change)
    if instances.contains(where: { $0.isClosed }) { instances.removeAll { $0.isClosed } }
    for instance in instances { instance.show(change, animated: animated) }

    change.report.warnings.forEach(report.warn)
    for (formula, edited) in change.texts {
      guard let index = formula.textCheck else { continue }
      if formula.key.traits.contains(.isFont) {
        textWarnings.review(index, of: program, in: scope)
      } else {
        textWarnings.follow(edited, in: index, of: program, in: scope)
      }
    }
  }

  /// The trial scope shares the scene's storage, and so must be gone before the change is applied.
  @inline(never)
  private func evaluate(_ edited: [Declaration], _ edit: (Int, inout ValueState) throws(Problem) -> Void)
    throws(VitrineError) -> Change
  {
    var trial = scope
    for (index, declaration) in edited.enumerated() {
      do { try edit(index, &trial[declaration]) } catch { throw error.refusing(declaration) }
    }
    return try Change(editing: edited, in: trial, of: program, from: current.evaluation)
  }
}
