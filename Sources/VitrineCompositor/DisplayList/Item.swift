// What the painter reads. These hold no references, so painting does no reference counting and can be shared among
// threads. `Element`, `Group` and `DisplayList` own them.

import VitrineModel
import VitrineRaster

/// One shape with one fill.
struct Item: ~Copyable {
  var stencil = Stencil()
  /// The item's colour as `0xFFRRGGBB`, if it has no `fill`.
  var color: UInt32 = 0xFF00_0000
  /// Whether every pixel of the colour or the fill has alpha 255.
  var hasOpaqueFill = true
  /// Whether the fill is a dithered gradient.
  var isDithered = false
  var alpha: UInt8 = 255
  var manner = Manner.smooth
  var fill: UnsafePointer<Fill>?
  var group: UnsafePointer<GroupEffect>?
  /// Items paint in rising order.
  var order: Int64

  /// Whether the stencil's full tiles hide what lies below.
  var isOpaque: Bool { hasOpaqueFill && alpha == 255 && !manner.isInked }

  /// Whether the item is in `outer`, or in a group within that.
  func lies(within outer: UnsafePointer<GroupEffect>) -> Bool {
    var inner = group
    while let next = inner, next.pointee.depth > outer.pointee.depth { inner = next.pointee.parent }
    return inner == outer
  }
}

/// Where an item's colours come from, if they vary.
enum Fill {
  /// An upright gradient, ready-made; the plane is that of the canvas's first run.
  case pattern(Plane, stripStep: Int)
  /// Pixels that fall exactly on the canvas's, with the first at (`x`, `y`).
  case pixels(UnsafePointer<UInt32>, x: Int, y: Int, width: Int, height: Int)
  case gradient(GradientField)
  case texture(Texture)
  /// A picture whose pixels are enlarged into blocks.
  case blocks(Texture)
}

/// An effect on consecutive items that needs no offscreen.
struct GroupEffect {
  enum Kind: Equatable {
    /// The items paint straight onto their backdrop, and the result is then mixed with the backdrop as it was. For
    /// source-over that equals flattening the group first, but needs no work where the group is opaque and unmasked.
    case mixed(alpha: UInt8, mask: MaskMode?)
    /// The items paint onto clear pixels, and the result is then blended with the backdrop.
    case isolated(BlendMode)

    var maskMode: MaskMode? { if case .mixed(_, let mask) = self { mask } else { nil } }
  }

  var parent: UnsafePointer<GroupEffect>?
  /// How many groups the items lie within, counting this one.
  var depth: Int
  var kind: Kind
  /// The mask's items, if `kind` has a mask.
  var mask: UnsafePointer<Bins>?

  /// The part of `area` that this group's mask, and those around it, may let through.
  ///
  /// It is safe to limit damage by this whether or not the masks have been updated yet: a mask that changes damages
  /// the difference itself.
  func visiblePart(of area: TileArea) -> TileArea {
    var visible = area
    // A mask has one bin for all runs. One with many items is not worth going through.
    if let entries = mask?.pointee.entries(in: Run(strip: 0, index: 0)), entries.count <= 4,
      kind.maskMode?.isInverted == false
    {
      visible = visible.intersection(entries.reduce(.empty) { $0.union($1.item.pointee.stencil.area) })
    }
    return parent?.pointee.visiblePart(of: visible) ?? visible
  }
}
