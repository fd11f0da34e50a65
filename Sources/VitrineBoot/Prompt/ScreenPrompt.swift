import VitrineAssets
import VitrineModel
import VitrinePlayer
import VitrineRuntime
import VitrineScene

/// The prompt on the screens: the scene's own if it has the values `prompt` and `answer`, or else a panel over it.
final class ScreenPrompt {
  private let player: ScenePlayer
  /// Each hangs from a layer of no size, so that a root that is a stack or has padding makes no difference.
  private var panels: [(hook: Layer, panel: PromptPanel)] = []
  private var defaultFont: FontList?
  private var isShown = false

  init(player: ScenePlayer) { self.player = player }

  /// Nil takes it down. Returns false if there is no font to write the question in.
  @discardableResult
  func show(_ content: PromptContent?) -> Bool {
    guard content != nil || isShown else { return true }
    isShown = content != nil
    let isOwn = player.value(of: "prompt") != nil && player.value(of: "answer") != nil
    if isOwn { setValues(content) }
    let roots = content == nil || isOwn ? [] : player.runtime.screens.map { $0.tree.root }
    for (hook, _) in panels where !roots.contains(where: { $0 === hook.superlayer }) { hook.removeFromSuperlayer() }
    panels.removeAll { $0.hook.superlayer == nil }
    guard let content else { return true }
    for root in roots where !panels.contains(where: { $0.hook.superlayer === root }) {
      guard let font = font(for: content.question) else { return false }
      let (hook, panel) = (Layer(), PromptPanel(font: font))
      (hook.zPosition, hook.disablesActions) = (1e9, true)
      hook.addSublayer(panel)
      root.addSublayer(hook)
      root.layoutIfNeeded()
      panels.append((hook, panel))
    }
    for (hook, panel) in panels {
      panel.frame = Rect(origin: .zero - hook.position, size: hook.superlayer?.bounds.size ?? .zero)
      panel.show(content)
    }
    return true
  }

  func preload() { _ = font(for: "Password") }

  /// Past the player, so that not even the length of a password is recorded.
  private func setValues(_ content: PromptContent?) {
    let values = [
      ("prompt", content?.question ?? ""), ("answer", content?.typed(mask: "•") ?? ""),
      ("prompting", "\(content != nil)"), ("capsLock", "\(content?.hasCapsLock ?? false)"),
    ]
    for (name, text) in values where player.value(of: name) ?? text != text {
      try? player.scene.set([(name, text)], animated: true)
    }
  }

  /// One of the scene's fonts costs no memory, and is likely to suit the device's language.
  private func font(for text: String) -> FontList? {
    var fonts: [FontList] = []
    var layers = player.runtime.screens.map { $0.tree.root }
    while let layer = layers.popLast() {
      if let font = (layer as? TextLayer)?.font as? FontList { fonts.append(font) }
      layers += layer.sublayers
    }
    if let font = fonts.first(where: { $0.missingCharacters(in: text).isEmpty }) { return font }
    defaultFont = defaultFont ?? (try? FontList())
    return defaultFont ?? fonts.first
  }
}
