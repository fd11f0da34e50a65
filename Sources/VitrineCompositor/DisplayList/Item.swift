import VitrineRaster

// What the painter reads. These hold no references, so painting does no reference counting and can be shared among
// threads. `Element`, `Group` and `DisplayList` own them.

/// One shape with one fill.
struct Item {
  var stencil = Stencil()
  var fill = Fill.pattern(origin: UnsafeMutableRawPointer(bitPattern: 64).unsafelyUnwrapped, tileStep: 0, rowStep: 0)
  /// Whether every pixel of the fill has alpha 255.
  var hasOpaqueFill = true
  var alpha: UInt8 = 255
  var group: UnsafePointer<GroupEffect>?
  /// Items paint in rising order.
  var order = 0

  /// Whether the stencil's full tiles hide what lies below.
  var isOpaque: Bool { hasOpaqueFill && alpha == 255 }
}

/// Where an item's colours come from.
enum Fill {
  /// A solid colour or an upright gradient, ready-made; `origin` is where the canvas's first tile would be.
  case pattern(origin: UnsafeMutableRawPointer, tileStep: Int, rowStep: Int)
  /// Pixels that fall exactly on the canvas's, with the first at (`x`, `y`).
  case pixels(UnsafePointer<UInt32>, x: Int, y: Int, width: Int, height: Int)
  case gradient(GradientField)
  case texture(Texture)
}

/// Opacity and a mask over consecutive items.
///
/// The items paint straight onto their backdrop, and the result is then mixed with the backdrop as it was. For
/// source-over that equals flattening the group first, but needs no work where the group is opaque and unmasked.
struct GroupEffect {
  var parent: UnsafePointer<GroupEffect>?
  /// 1 for an outermost group.
  var depth: Int
  var alpha: UInt8
  var mask: UnsafePointer<Bins>?
}

/// A display list's items, filed by the runs that they may touch.
struct Bins {
  struct Entry: BitwiseCopyable {
    var item: UnsafeMutablePointer<Item>
    /// Holds every tile of the run that the item touches.
    var tiles: TileSet
  }

  /// The runs that have a bin each; nil if one bin serves all.
  let area: TileArea?
  /// Each is in painting order.
  var lists: Buffer<Buffer<Entry>>

  @inline(__always) func entries(in run: Run) -> Buffer<Entry> { lists[area?.position(of: run) ?? 0] }
}
