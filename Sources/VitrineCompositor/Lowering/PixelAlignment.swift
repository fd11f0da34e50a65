// Under a scale that is not whole, boxes that touch would share a pixel, and the backdrop would show between them. So
// below a layer that `alignsToPixels`, an edge at a whole coordinate of that layer moves to the nearest whole pixel. Any
// other edge keeps its place between two such coordinates, so that moving boxes do not jump.
//
// In black and white there is nothing between two pixels, so there every edge moves to the nearest.

import VitrineModel

extension DrawingContext {
  /// Follows the step from a layer's parent to the layer.
  @inline(__always) mutating func followAlignment(into layer: PresentedLayer) {
    if layer.style.alignsToPixels {
      gridPhase = .zero
      return
    }
    guard let phase = gridPhase else { return }
    let step = layer.toParent
    let moved = Point(x: phase.x + step.tx, y: phase.y + step.ty)
    let onlyMoves = step.a == 1 && step.b == 0 && step.c == 0 && step.d == 1 && moved.isFinite
    gridPhase = onlyMoves ? Point(x: moved.x - moved.x.rounded(.down), y: moved.y - moved.y.rounded(.down)) : nil
  }

  /// A box as it is drawn. A circle stays as it is, since it touches nothing along a side and must stay round.
  @inline(__always) func aligned(_ box: Box) -> Box {
    guard gridPhase != nil || isMonochrome else { return box }
    if box.rect.width == 2 * box.radius && box.rect.height == 2 * box.radius {
      return isMonochrome ? Box(onWholePixels(box.rect, keepsSize: true), radius: .infinity) : box
    }
    return Box(aligned(box.rect), radius: box.radius, curve: box.curve)
  }

  func aligned(_ rect: Rect) -> Rect {
    if isMonochrome { return onWholePixels(rect) }
    guard let phase = gridPhase, transform.b == 0, transform.c == 0, rect.isFinite else { return rect }
    let across = Axis(scale: transform.a, offset: transform.tx, phase: phase.x).aligned(rect.minX, rect.maxX)
    let down = Axis(scale: transform.d, offset: transform.ty, phase: phase.y).aligned(rect.minY, rect.maxY)
    return Rect(minX: across.start, minY: down.start, maxX: across.end, maxY: down.end)
  }

  /// A border's width as it is drawn, which is the same on all four sides.
  func aligned(width: Double) -> Double {
    if isMonochrome { return wholePixels(width) }
    return gridPhase == nil || transform.a == 0
      ? width : Axis(scale: transform.a, offset: 0, phase: 0).aligned(0, width).end
  }
}

/// One axis of a layer. Pixels are at coordinate · `scale` + `offset`, and whole coordinates of the aligning layer are
/// where coordinate + `phase` is whole.
private struct Axis {
  let scale, offset, phase: Double

  /// A stretch of less than a pixel stays as it is, because it could vanish.
  func aligned(_ start: Double, _ end: Double) -> (start: Double, end: Double) {
    abs((end - start) * scale) < 1 ? (start, end) : (aligned(start), aligned(end))
  }

  private func aligned(_ coordinate: Double) -> Double {
    // The bias settles a tie the same way for two neighbours, whose sums may differ in the last digit.
    func pixel(nearest coordinate: Double) -> Double { (coordinate * scale + offset + 0.5001).rounded(.down) }
    let before = (coordinate + phase).rounded(.down) - phase
    let first = pixel(nearest: before)
    return (first + (pixel(nearest: before + 1) - first) * (coordinate - before) - offset) / scale
  }
}
