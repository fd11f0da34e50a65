import VitrineAssets
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// The prompt on the screens: the scene's own if it has the values `prompt` and `answer`, or else a panel over it.
final class ScreenPrompt {
  /// Is called when the default font has been read, or is missing or overdue.
  var onFontLoaded: () -> Void = {}

  private let player: ScenePlayer
  /// Each panel hangs from a layer of no size, so that a root that is a stack or has padding makes no difference.
  private var panels: [(hook: Layer, panel: PromptPanel)] = []
  private var defaultFont: FontList?
  private var fontJob: BackgroundJob?
  private var fontTimer: EventLoop.Timer?
  private var hasTriedDefaultFont = false
  private var waitingForFont: [() -> Void] = []
  private var isShown = false

  init(player: ScenePlayer) { self.player = player }

  /// Shows the prompt, or with nil takes it down. Returns false if there is no font to write the question in.
  @discardableResult
  func show(_ content: PromptContent?) -> Bool {
    guard content != nil || isShown else { return true }
    isShown = content != nil
    let isOwn = player.value(of: "prompt") != nil && player.value(of: "answer") != nil
    if isOwn { setValues(content) }
    if content == nil { hasTriedDefaultFont = false }
    let roots = content == nil || isOwn ? [] : player.runtime.screens.map { $0.tree.root }
    for (hook, _) in panels where !roots.contains(where: { $0 === hook.superlayer }) { hook.removeFromSuperlayer() }
    panels.removeAll { $0.hook.superlayer == nil }
    guard let content else { return true }
    for root in roots where !panels.contains(where: { $0.hook.superlayer === root }) {
      // The panel comes a moment later if its font has yet to be read.
      guard prepareFont(for: content.question) else { return true }
      guard let font = sceneFont(covering: content.question) ?? defaultFont ?? sceneFont(covering: "") else {
        return false
      }
      let hook = Layer()
      let panel = PromptPanel(font: font)
      hook.zPosition = 1e9
      hook.disablesActions = true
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

  /// Reads the font that a later prompt will need, if the scene has none to offer.
  func preload(completion: @escaping () -> Void) {
    if prepareFont(for: "Password") { completion() } else { waitingForFont.append(completion) }
  }

  /// The values bypass the player, so that not even the length of a password is recorded.
  private func setValues(_ content: PromptContent?) {
    let values = [
      ("prompt", content?.question ?? ""), ("answer", content?.typed(mask: "•") ?? ""),
      ("prompting", "\(content != nil)"), ("capsLock", "\(content?.hasCapsLock ?? false)"),
    ]
    for (name, text) in values where player.value(of: name) ?? text != text {
      try? player.scene.set([(name, text)], animated: true)
    }
  }

  /// Returns whether the choice of a font can be made now. Otherwise the default font is being read.
  private func prepareFont(for text: String) -> Bool {
    if defaultFont != nil || hasTriedDefaultFont || sceneFont(covering: text) != nil { return true }
    if fontTimer?.deadline == nil {
      // A question must not stay unseen for want of a font, so after this long the console shows it.
      fontTimer = EventLoop.Timer(on: player.runtime.loop) { [unowned(unsafe) self] in stopWaitingForFont() }
      fontTimer?.fire(after: .seconds(3))
    }
    guard fontJob?.isRunning != true else { return false }
    fontJob = BackgroundJob(on: player.runtime.loop) {
      try? FontList()
    } completion: { [unowned(unsafe) self] font in
      defaultFont = font
      stopWaitingForFont()
    }
    return fontJob?.isRunning == false
  }

  private func stopWaitingForFont() {
    fontTimer?.deadline = nil
    hasTriedDefaultFont = true
    onFontLoaded()
    while let completion = waitingForFont.popLast() { completion() }
  }

  /// One of the scene's fonts costs no memory, and is likely to suit the device's language.
  private func sceneFont(covering text: String) -> FontList? {
    var layers = player.runtime.screens.map { $0.tree.root }
    while let layer = layers.popLast() {
      if let font = (layer as? TextLayer)?.font as? FontList, font.missingCharacters(in: text).isEmpty { return font }
      layers += layer.sublayers
    }
    return nil
  }
}
