// One import for a program that shows layers or scenes. The parts are products too, and compile sooner.

@_exported import VitrineArtwork
@_exported import VitrineAssets
import VitrineDaemon
@_exported import VitrineModel
@_exported import VitrinePlayer
@_exported import VitrineRuntime
@_exported import VitrineScene
@_exported import VitrineWidgets

extension ScenePlayer {
  /// Shows a scene on the machine's screens, with the built-in values and the buttons that `vitrine show` gives it.
  ///
  ///     let player = try ScenePlayer(showing: "status.yaml")
  ///     try player.set("message", to: "Ready")
  ///     player.runtime.run()
  ///
  /// - Parameters:
  ///   - scene: A theme's name, or the path of a scene file or a picture.
  ///   - values: Starting values, which may name pictures and fonts.
  ///   - widgets: Types of layer of your own that the scene names.
  ///   - options: Which screens to use, and how.
  public convenience init(
    showing scene: String, values: [String: String] = [:], widgets: [WidgetType] = [],
    options: DisplayOptions = DisplayOptions()
  ) throws(VitrineError) {
    var request = SceneRequest(name: scene, values: values.sorted { $0.key < $1.key }.map { ($0.key, $0.value) })
    request.options = .live
    request.options.widgets = widgets
    self.init(try VitrineError.wrapping(request.load)) { Runtime(options: options, content: $0) }
    attachDevice()
  }
}
