import VitrineAssets

/// A compiled scene file. Nothing in it changes once the file has been compiled, and it holds none of the document.
struct Program {
  let assets: Assets
  let root: Template
  let viewport: DesignViewport?
  /// In the order in which `vitrine status` lists them.
  let declarations: [Declaration]
  /// The value that conditions read, if any does.
  let state: Declaration?
  /// By their numbers.
  let bindings: [Binding]
  let textChecks: [TextCheck]
  let replication: Replication
  let keys: KeyMap
  let widgetFont: FontList?

  /// For each value, by its index: the values whose formulas name it, and the bindings whose clauses do.
  private(set) var followers: [[Declaration]] = []
  private(set) var dependents: [[Binding]] = []
  private var byName: [String: Declaration] = [:]

  subscript(name: String) -> Declaration? { byName[name] }

  /// Compiles a theme or a file, and evaluates it with its defaults. Problems go to the reader's report, and the
  /// result is of use only if there are none.
  static func compile(_ nameOrPath: String, _ reader: Reader) throws(Problem) -> (Program, Evaluation) {
    let document = try Document(nameOrPath, reader)
    let table = ValueTable(document, reader: reader)
    let viewport = DesignViewport(document.root, reader)
    let bindings = BindingCompiler(table: table, reader: reader)
    let layers = LayerCompiler(document, table: table, bindings: bindings, reader: reader)
    let root = try layers.compile(hasViewport: viewport != nil)
    let keys = KeyMap(document.root["keys"], table: table, reader)
    table.reportUnusedValues()
    var program = Program(
      assets: reader.assets, root: root, viewport: viewport, declarations: table.all, state: bindings.state,
      bindings: bindings.all, textChecks: bindings.textChecks, replication: layers.replication, keys: keys,
      widgetFont: try layers.widgetFont())
    if reader.report.errors.isEmpty { program.link(valueCount: table.scope.count) }
    return (program, bindings.finish())
  }

  private mutating func link(valueCount: Int) {
    followers = Array(repeating: [], count: valueCount)
    dependents = Array(repeating: [], count: valueCount)
    for declaration in declarations {
      byName[declaration.name] = declaration
      for input in declaration.formula?.inputs ?? [] where followers[input.index].last !== declaration {
        followers[input.index].append(declaration)
      }
    }
    for binding in bindings {
      func depend(on input: Declaration) {
        if dependents[input.index].last !== binding { dependents[input.index].append(binding) }
      }
      for formula in binding.formulas { formula.inputs.forEach(depend) }
      for clause in binding.clauses { clause.condition?.state.map(depend) }
    }
  }
}
