import VitrineModel

/// One widget in the middle of a screen, on a clock in seconds.
struct Screen<Widget: Layer> {
  let tree = LayerTree(root: Layer())
  let widget: Widget

  init(_ widget: Widget, width: Double, height: Double) {
    self.widget = widget
    tree.resize(to: Size(width: width, height: height))
    tree.root.backgroundColor = .white
    widget.frame = Rect(x: 0, y: 0, width: width, height: height)
    tree.root.addSublayer(widget)
    run(to: 0)
  }

  /// Shows a frame at each time. Changes start with the first frame after them.
  func run(to times: Double...) {
    for seconds in times {
      tree.advance(to: Nanoseconds((seconds * 1e9).rounded()))
      tree.deliverCompletions()
    }
  }
}

func close(_ a: Double?, _ b: Double) -> Bool { a.map { abs($0 - b) < 1e-5 } ?? false }

/// A point on the ease-in-ease-out curve, where its parameter is a quarter.
let eased = (time: 0.274375, progress: 0.15625)
