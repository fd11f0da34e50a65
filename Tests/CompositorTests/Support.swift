import VitrineCompositor
import VitrineModel

func rect(_ x: Double, _ y: Double, _ width: Double, _ height: Double) -> Rect {
  Rect(x: x, y: y, width: width, height: height)
}

func make<Kind: Layer>(_ layer: Kind, _ frame: Rect, _ configure: (Kind) -> Void = { _ in }) -> Kind {
  layer.frame = frame
  configure(layer)
  return layer
}

/// A tree and a compositor that follows it.
final class Rendering {
  let tree = LayerTree(root: Layer())
  let compositor: Compositor

  init(_ compositor: Compositor, _ layers: [Layer] = []) {
    self.compositor = compositor
    tree.traits.isMonochrome = compositor.format.isMonochrome
    tree.resize(to: compositor.sceneSize)
    tree.root.sublayers = layers
  }

  convenience init(width: Int = 160, height: Int = 120, background: Color = .clear, _ layers: Layer...) {
    self.init(Compositor(width: width, height: height), layers)
    compositor.background = background
  }

  /// Makes unanimated changes and returns their damage.
  @discardableResult func step(_ changes: () -> Void = {}) -> [PixelRect] {
    tree.transaction(disableActions: true, changes)
    tree.advance(to: tree.time + 16_000_000)
    compositor.update(from: tree)
    defer { compositor.clearDamage() }
    return compositor.damage(limit: 1000)
  }

  func picture() -> Image {
    step()
    return compositor.snapshot()
  }
}

extension Image {
  var pixels: [UInt32] { withUnsafePixels { Array($0) } }
}

/// How far two pictures are apart, in levels of the channel that differs most.
struct Difference: CustomStringConvertible {
  var largest = 0
  /// The mean over the pixels that either picture has painted.
  var mean = 0.0
  /// How many pixels are more than 32 levels apart, which is enough to see.
  var outliers = 0

  init(_ first: Image, _ second: Image) {
    var total = 0
    var painted = 0
    first.withUnsafePixels { a in
      second.withUnsafePixels { b in
        var index = -1
        while index + 1 < a.count {
          index += 1
          if a[index] | b[index] != 0 { painted += 1 }
          guard a[index] != b[index] else { continue }
          let gap = [0, 8, 16, 24].map { abs(Int(a[index] >> $0 & 255) - Int(b[index] >> $0 & 255)) }.max()!
          largest = max(largest, gap)
          total += gap
          if gap > 32 { outliers += 1 }
        }
      }
    }
    mean = Double(total) / Double(max(painted, 1))
  }

  var description: String { "largest \(largest), mean \(mean), \(outliers) outliers" }
}
