import VitrineModel
import VitrineSystem

extension LottieReader {
  /// The colour or gradient of a fill or a stroke, which lies in the groups that `names` lists.
  func paint(_ item: JSON, within names: [String]) -> PaintPlan {
    let ink: PaintPlan.Ink = item["g"].exists ? .gradient(gradient(item)) : .color(color(item["c"], scale: colorScale))
    var names = names.adding(nameOf: item)
    if let slot = item["c"]["sid"].string { names.append(slot) }
    return PaintPlan(ink, opacity: share(item["o"]), names: names)
  }

  func stroke(_ item: JSON, within names: [String]) -> StrokePlan {
    let stroke = StrokePlan(paint(item, within: names), width: number(item["w"]))
    let (cap, join) = (item["lc"].integer, item["lj"].integer)
    stroke.cap = cap == 1 ? .butt : cap == 3 ? .square : .round
    stroke.join = join == 1 ? .miter : join == 3 ? .bevel : .round
    let miterLimit = item["ml"].scalar ?? number(item["ml2"], or: 4).value(atTime: 0)
    if miterLimit >= 1 { stroke.miterLimit = miterLimit }

    var lengths: [Varying<Double>] = []
    var phase = Varying.always(0.0)
    for part in item["d"].elements where check(lengths.count, atMost: LottieLimits.listLength, "dashes in one pattern")
    {
      if part["n"].equals("o") { phase = number(part["v"]) } else { lengths.append(number(part["v"])) }
    }
    if !lengths.isEmpty { stroke.dashes = (Varying { moment in lengths.map { $0.value(at: &moment) } }, phase) }
    return stroke
  }

  private func gradient(_ item: JSON) -> Varying<Gradient> {
    let colorCount = item["g"]["p"].integer ?? 0
    if link(of: item["g"]["k"]) != nil { omitExpression() }
    let numbers = varying(item["g"]["k"], or: []) { list -> [Double]? in
      let numbers = list.elements.compactMap { $0.scalar }
      return check(numbers.count / 6, atMost: LottieLimits.listLength, "stops in one gradient") && list.exists
        ? numbers : nil
    }
    let stops = numbers.map { Self.stops($0, colorCount: colorCount) }
    let start = point(item["s"])
    let end = point(item["e"])
    let isRadial = item["t"].integer == 2
    // The focus lies this share of the radius from the centre, at this angle from the end.
    let highlight = share(item["h"], or: 0)
    let highlightAngle = angle(item["a"])
    return Varying { moment in
      var gradient = stops.value(at: &moment)
      gradient.startPoint = start.value(at: &moment)
      gradient.endPoint = end.value(at: &moment)
      let reach = gradient.endPoint - gradient.startPoint
      if reach == .zero, let last = gradient.colors.last { return Gradient(colors: [last, last]) }
      guard isRadial else { return gradient }
      gradient.type = .radial
      gradient.endPoint = gradient.startPoint + Point(x: reach.length, y: reach.length)
      let distance = highlight.value(at: &moment).clamped(to: -0.99...0.99) * reach.length
      if distance != 0 {
        gradient.focalPoint =
          gradient.startPoint + Point(angle: reach.angle + highlightAngle.value(at: &moment)) * distance
      }
      return gradient
    }
  }

  /// The numbers are a location and a colour for each of `colorCount` stops, and then a location and an opacity for
  /// each of any number of others.
  private static func stops(_ numbers: [Double], colorCount: Int) -> Gradient {
    typealias Stop = (location: Double, color: Color)
    let split = 4 * max(0, min(colorCount, numbers.count / 4))
    let colors: [Stop] = stride(from: 0, to: split, by: 4).map {
      (numbers[$0], Color(red: numbers[$0 + 1], green: numbers[$0 + 2], blue: numbers[$0 + 3]))
    }
    let opacities: [Stop] = stride(from: split, to: numbers.count - 1, by: 2).map {
      (numbers[$0], Color(white: 0, alpha: numbers[$0 + 1]))
    }
    guard !colors.isEmpty else { return Gradient(colors: []) }
    /// The colour at a location that lies just before the stop `next`.
    func color(of stops: [Stop], at location: Double, before next: Int) -> Color {
      guard next > 0, next < stops.count else { return (next == 0 ? stops.first : stops.last)?.color ?? .black }
      let (from, to) = (stops[next - 1], stops[next])
      return from.color.blended(
        with: to.color, ((location - from.location) / (to.location - from.location)).clamped(to: 0...1))
    }
    var merged: [Stop] = []
    var (nextColor, nextOpacity) = (0, 0)
    while nextColor < colors.count || nextOpacity < opacities.count {
      let colorPlace = nextColor < colors.count ? colors[nextColor].location : .infinity
      let opacityPlace = nextOpacity < opacities.count ? opacities[nextOpacity].location : .infinity
      let location = min(colorPlace, opacityPlace)
      let hue = colorPlace == location ? colors[nextColor].color : color(of: colors, at: location, before: nextColor)
      let cover =
        opacityPlace == location
        ? opacities[nextOpacity].color : color(of: opacities, at: location, before: nextOpacity)
      merged.append((location.clamped(to: (merged.last?.location ?? 0)...1), hue.withAlphaComponent(cover.alpha)))
      if colorPlace == location { nextColor += 1 }
      if opacityPlace == location { nextOpacity += 1 }
    }
    if merged.count == 1 { merged += merged }
    return Gradient(colors: merged.map { $0.color }, locations: merged.map { $0.location }, interpolation: .straight)
  }
}
