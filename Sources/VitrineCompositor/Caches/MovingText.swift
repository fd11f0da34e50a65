import VitrineModel
import VitrineRaster

/// The coverage of one text that keeps moving, so that its glyphs are not stamped again for each frame.
///
/// It holds a map for each quarter pixel at which the text has been. A map covers what showed when it was made, and a
/// margin for what may come into view.
final class MovingText {
  /// The memory that all of one compositor's moving texts share.
  final class Budget {
    var bytes: Int
    fileprivate(set) var claimedBytes = 0

    init(bytes: Int) { self.bytes = bytes }
  }

  /// Both are measured from the whole pixel that the text is moved to.
  private struct Phase {
    let ink: PixelRect
    var sprite: Sprite?
  }

  private let budget: Budget
  private var phases = [Phase?](repeating: nil, count: 4)

  init(budget: Budget) { self.budget = budget }

  deinit { for phase in phases { budget.claimedBytes -= phase?.sprite?.map.byteCount ?? 0 } }

  /// Whether the second figure is stamped text, and is the first in another place.
  static func follows(_ old: Figure?, _ new: Figure) -> Bool {
    guard case .text(let layout, let transform) = new, case .text(layout, let before) = old else { return false }
    return transform.differsOnlyInTranslation(from: before) && layout.isStamped(under: transform)
  }

  /// A figure with the same coverage within `area`. It lasts until the next call.
  func standIn(for figure: Figure, within area: TileArea, resources: RenderResources) -> Figure {
    guard case .text(let layout, let transform) = figure, max(abs(transform.tx), abs(transform.ty)) < 1e6 else {
      return figure
    }
    let x = transform.tx.floored()
    let y = transform.ty.floored()
    let local = transform.moved(x: -Double(x), y: -Double(y))
    let quarter = Int(4 * local.tx)
    var phase = phases[quarter] ?? Phase(ink: Self.ink(of: layout, local, resources: resources))
    let visible = area.pixels.offsetBy(dx: -x, dy: -y)
    let needed = phase.ink.intersection(visible)
    defer { phases[quarter] = phase }
    guard !needed.isEmpty else { return .box(RoundedBox(minX: 0, minY: 0, maxX: 0, maxY: 0, radius: 0)) }
    if phase.sprite?.rect.intersection(needed) != needed {
      budget.claimedBytes -= phase.sprite?.map.byteCount ?? 0
      phase.sprite = nil
      let window = phase.ink.intersection(visible.outset(x: visible.width / 4, y: visible.height / 4))
      if Int64(window.width) * Int64(window.height) < budget.bytes - budget.claimedBytes {
        let placed = local.moved(x: -Double(window.minX), y: -Double(window.minY))
        let map = resources.alphaMap(of: .text(layout, placed), width: window.width, height: window.height)
        map.survey()
        budget.claimedBytes += map.byteCount
        phase.sprite = Sprite(map: map, x: window.minX, y: window.minY)
      }
    }
    return phase.sprite.map { .sprite(Sprite(map: $0.map, x: $0.x + x, y: $0.y + y)) } ?? figure
  }

  private static func ink(of layout: TextLayout, _ transform: AffineTransform, resources: RenderResources) -> PixelRect
  {
    var ink = PixelRect.empty
    resources.forEachSprite(of: layout, transform) { ink = ink.union($0.rect) }
    return ink
  }
}
