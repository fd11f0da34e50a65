import VitrineModel

/// What one screen shows.
public struct ScreenContent {
  /// The layers.
  public let tree: LayerTree
  let resize: (Size) -> Void
  let close: () -> Void
  /// Is told how the output turns the picture, before the first frame on each output.
  package var noteRotation: (Rotation) -> Void = { _ in }

  /// - Parameters:
  ///   - tree: The layers.
  ///   - resize: Lays them out for a screen of another size, or after a change of the tree's `traits`. Left out, the root layer is made to fill the screen.
  ///   - close: Called once, when they will never be shown again.
  public init(tree: LayerTree, resize: ((Size) -> Void)? = nil, close: @escaping () -> Void = {}) {
    self.tree = tree
    self.resize = resize ?? { tree.resize(to: $0) }
    self.close = close
  }
}
