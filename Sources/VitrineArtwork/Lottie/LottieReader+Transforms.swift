import VitrineModel
import VitrineSystem

/// The parts of a transform at one instant, in the order in which they apply. Angles are in radians.
struct Pose {
  var anchor = Point.zero
  var scale = Point(x: 1, y: 1)
  var skew = 0.0
  var skewAxis = 0.0
  var rotation = 0.0
  var position = Point.zero

  var transform: AffineTransform {
    var result = AffineTransform(scaleX: scale.x, y: scale.y).translatedBy(x: -anchor.x, y: -anchor.y)
    if skew != 0 {
      let slant = Point(angle: -skew)
      result = result.concatenating(AffineTransform(rotationAngle: skewAxis))
        .concatenating(AffineTransform(a: 1, b: 0, c: slant.y / slant.x, d: 1, tx: 0, ty: 0))
        .concatenating(AffineTransform(rotationAngle: -skewAxis))
    }
    if rotation != 0 { result = result.concatenating(AffineTransform(rotationAngle: rotation)) }
    result.tx += position.x
    result.ty += position.y
    return result
  }
}

extension LottieReader {
  /// The transform of a layer or a group. Each part has its own keyframes, so a rotation may run through many turns.
  func transform(_ parts: JSON, orientsAlongPath: Bool = false) -> Varying<AffineTransform> {
    let anchor = point(parts["a"])
    let scale = point(parts["s"], or: Point(x: 1, y: 1), divisor: 100)
    let skew = angle(parts["sk"])
    let skewAxis = angle(parts["sa"])
    let position = point(parts["p"])
    let isSpatial = !parts["r"].exists && (parts["rz"].exists || layer["ddd"].isSet)
    let rotation = angle(isSpatial ? parts["rz"] : parts["r"])
    let heading = orientsAlongPath ? heading(of: position, parts["p"]) : .always(0)
    let flat = Varying { moment in
      Pose(
        anchor: anchor.value(at: &moment), scale: scale.value(at: &moment), skew: skew.value(at: &moment),
        skewAxis: skewAxis.value(at: &moment), rotation: rotation.value(at: &moment) + heading.value(at: &moment),
        position: position.value(at: &moment)
      ).transform
    }
    return isSpatial ? flat.followed(by: tilt(parts, about: position)) : flat
  }

  /// What is left of a layer's turns in space when they are seen straight on.
  private func tilt(_ parts: JSON, about position: Varying<Point>) -> Varying<AffineTransform> {
    let aboutX = angle(parts["rx"])
    let aboutY = angle(parts["ry"])
    let orientation = varying(parts["or"], or: []) { $0.elements.prefix(3).map { ($0.scalar ?? 0) / 180 * .pi } }
    let depth = parts["p"]["s"].isSet ? number(parts["p"]["z"]) : varying(parts["p"], or: 0.0) { $0[2].scalar }
    let isLevel = aboutX.constant == 0 && aboutY.constant == 0 && orientation.constant?.allSatisfy({ $0 == 0 }) == true
    if !isLevel || depth.constant != 0 { omit("3D layers are drawn flat, without perspective") }
    if isLevel { return .always(.identity) }
    return Varying { moment in
      let turns = orientation.value(at: &moment) + [0, 0, 0]
      let x = Point(angle: aboutX.value(at: &moment) + turns[0])
      let y = Point(angle: aboutY.value(at: &moment) + turns[1])
      let center = position.value(at: &moment)
      return AffineTransform(a: y.x, b: y.y * x.y, c: 0, d: x.x, tx: center.x, ty: center.y).rotated(by: turns[2])
        .translatedBy(x: -center.x, y: -center.y)
    }
  }

  /// The direction in which a position moves. Outside its keyframes it is that at the nearer end.
  private func heading(of position: Varying<Point>, _ property: JSON) -> Varying<Double> {
    let parts = property["s"].isSet ? [property["x"], property["y"]] : [property]
    let times = parts.flatMap { keyframes(of: $0).map { time($0["t"].scalar ?? 0) } }
    let step = time(0.01)
    guard let first = times.min(), let last = times.max(), last > first + step else { return .always(0) }
    return Varying { moment in
      let now = !moment.hasReached(first + step) ? first + step : moment.hasReached(last) ? last : moment.readSeconds()
      return (position.value(atTime: now) - position.value(atTime: now - step)).angle
    }
  }
}
