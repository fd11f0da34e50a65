/// Takes up the spare room along a row or a column, and none across it.
///
/// An empty layer would stretch both ways, and so make a row as tall as there is room for.
public final class Spacer: Layer {
  public override init() {
    super.init()
    placement = Placement()
  }

  public override func preferredSize(fitting available: Size) -> Size? { .zero }

  package override func flexibility(inRow isRow: Bool) -> Flexibility {
    (superlayer as? StackLayer)?.axis == (isRow ? .horizontal : .vertical) ? .unbounded : .fixed
  }
}
