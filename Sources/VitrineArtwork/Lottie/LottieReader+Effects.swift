import VitrineModel
import VitrineSystem

extension LottieReader {
  /// `content` under a layer's effects, in their order. An effect's settings have no names, only places in a list.
  func withEffects(_ content: [LayerPlan], of json: JSON) -> [LayerPlan] {
    var content = content
    for effect in json["ef"].elements where effect["en"].integer != 0 && spend() {
      let settings = effect["ef"]
      let plan = LayerPlan(sublayers: content)
      switch effect["ty"].integer {
      case 20: plan.filters = tint(settings)
      case 21:
        let names = [].adding(nameOf: json).adding(nameOf: effect)
        plan.fill = LayerPlan.Fill(
          names: names, color: color(settings[2]["v"]), opacity: number(settings[6]["v"], or: 1))
        plan.filters = plan.fill?.filters(substitute: nil)
      case 23: plan.filters = tritone(settings)
      case 25: plan.shadow = shadow(settings)
      case 29: plan.filters = blur(settings)
      default:
        // Sliders and the like only feed expressions.
        let kind = effect["mn"].string?.lowercased() ?? ""
        if !kind.hasSuffix(" control") && !kind.hasPrefix("pseudo") {
          omit("the effect \"\(effect["nm"].string ?? kind)\" is not drawn")
        }
        continue
      }
      content = checkSize(of: plan) ? [plan] : []
    }
    return content
  }

  private func tint(_ settings: JSON) -> Varying<[Filter]> {
    let dark = color(settings[0]["v"])
    let light = color(settings[1]["v"])
    let amount = share(settings[2]["v"])
    return Varying { [Self.duotone(dark.value(at: &$0), light.value(at: &$0), amount: amount.value(at: &$0))] }
  }

  private func tritone(_ settings: JSON) -> Varying<[Filter]> {
    let tones = [2, 1, 0].map { color(settings[$0]["v"]) }
    return Varying { moment in
      let colors = tones.map { $0.value(at: &moment) }
      return [
        Self.duotone(.black, .white, amount: 1),
        .colorCurves(
          red: colors.map { $0.red }, green: colors.map { $0.green }, blue: colors.map { $0.blue }, alpha: []),
      ]
    }
  }

  /// Moves each pixel `amount` of the way to the colour that its brightness picks between `dark` and `light`.
  private static func duotone(_ dark: Color, _ light: Color, amount: Double) -> Filter {
    let ends = [(dark.red, light.red), (dark.green, light.green), (dark.blue, light.blue)]
    let rows = ends.enumerated().flatMap { channel, end in
      var row = [0.299, 0.587, 0.114].map { $0 * (end.1 - end.0) * amount } + [0, end.0 * amount]
      row[channel] += 1 - amount
      return row
    }
    return .colorMatrix(rows + [0, 0, 0, 1, 0])
  }

  private func shadow(_ settings: JSON) -> LayerPlan.Shadow {
    let color = color(settings[0]["v"])
    let opacity = number(settings[1]["v"], or: 0.5, divisor: 255)
    // The direction is clockwise from straight up.
    let direction = angle(settings[2]["v"])
    let distance = number(settings[3]["v"])
    return LayerPlan.Shadow(
      color: Varying { color.value(at: &$0).withAlphaComponent(opacity.value(at: &$0)) },
      offset: Varying { moment in
        let offset = Point(angle: direction.value(at: &moment) - .pi / 2) * distance.value(at: &moment)
        return Size(width: offset.x, height: offset.y)
      }, radius: number(settings[4]["v"], divisor: 4))
  }

  private func blur(_ settings: JSON) -> Varying<[Filter]> {
    let deviation = number(settings[0]["v"], divisor: 10 / 3)
    // One is both ways, two across and three down.
    let direction = number(settings[1]["v"], or: 1)
    return Varying { moment in
      let deviation = deviation.value(at: &moment)
      let direction = direction.value(at: &moment)
      let radius = Size(width: direction == 3 ? 0 : deviation, height: direction == 2 ? 0 : deviation)
      return deviation > 0 ? [.gaussianBlur(radius: radius)] : []
    }
  }
}

extension LayerPlan {
  /// The Fill effect, which paints all that is in a layer in one colour.
  struct Fill {
    let names: [String]
    let color: Varying<Color>
    let opacity: Varying<Double>

    func filters(substitute: Color?) -> Varying<[Filter]> {
      Varying { moment in
        let color = substitute ?? color.value(at: &moment)
        let rows: [Double] = [color.red, color.green, color.blue].flatMap { [0, 0, 0, 0, $0] }
        return [.colorMatrix(rows + [0, 0, 0, opacity.value(at: &moment) * (substitute?.alpha ?? 1), 0])]
      }
    }
  }
}
