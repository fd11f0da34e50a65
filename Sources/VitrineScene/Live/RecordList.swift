import VitrineModel

/// The layer of `type: list`. It makes its members from the scene's template.
final class RecordList: ListLayer {
  var items: [Value] = [] { didSet { reloadItems() } }
  /// The items of the lists that it lies in.
  var outerItems: [ListItem] = []
  private(set) var template: ListTemplate?

  private var context: LiveContext?
  private var live: [ObjectIdentifier: LiveLayers] = [:]

  init() { super.init() }

  func start(with template: ListTemplate, in context: LiveContext, outerItems: [ListItem]) {
    self.template = template
    self.context = context
    self.outerItems = outerItems
  }

  /// In the order in which they are drawn.
  var members: [LiveLayers] { sublayers.compactMap { live[ObjectIdentifier($0)] } }

  /// A problem if its `key` seems to be misspelt.
  var keyProblem: Problem? {
    guard let template, let field = template.keyPath.first else { return nil }
    return items.first?.slip(inField: field, at: template.member.place)
  }

  override var itemCount: Int { template == nil ? 0 : items.count }

  override func key(ofItemAt index: Int) -> String {
    let item = items[index]
    let path = template?.keyPath ?? []
    let key = path.isEmpty ? nil : item.isScalar ? item : path.reduce(Optional(item)) { $0?[$1] }
    // No key of an item's own starts with a NUL.
    return key.flatMap { $0.isUnknown ? nil : $0.dataText } ?? "\0\(index)"
  }

  override func makeMember() -> Layer { template?.member.type.definition.make() ?? Layer() }

  override func configure(_ member: Layer, forItemAt index: Int) {
    guard let template, let context else { return }
    let all = outerItems + [ListItem(list: template, record: items[index], index: index)]
    if let known = live[ObjectIdentifier(member)] { return known.show(all, animated: member.allowsActions) }
    live[ObjectIdentifier(member)] = LiveLayers(member, from: template.member, in: context, item: ItemOutcomes(all))
  }

  override func didRemove(_ member: Layer) { live[ObjectIdentifier(member)] = nil }
}
