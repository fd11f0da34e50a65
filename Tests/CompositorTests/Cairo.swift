import CCairo
import VitrineModel

/// The independent renderer.
struct Cairo {
  let context: OpaquePointer

  /// Draws at `oversampling` times the size and averages, because Cairo samples only 15 rows in a pixel.
  static func picture(width: Int = 160, height: Int = 120, oversampling: Int = 1, _ draw: (Cairo) -> Void) -> Image {
    func render(width: Int, height: Int, _ draw: (OpaquePointer) -> Void) -> OpaquePointer {
      let surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(width), Int32(height))!
      let context = cairo_create(surface)!
      draw(context)
      cairo_destroy(context)
      cairo_surface_flush(surface)
      return surface
    }
    let large = render(width: width * oversampling, height: height * oversampling) {
      cairo_set_tolerance($0, 0.01)
      cairo_scale($0, Double(oversampling), Double(oversampling))
      draw(Cairo(context: $0))
    }
    let surface = render(width: width, height: height) {
      cairo_scale($0, 1 / Double(oversampling), 1 / Double(oversampling))
      cairo_set_source_surface($0, large, 0, 0)
      cairo_paint($0)
    }
    defer { [large, surface].forEach(cairo_surface_destroy) }
    return Image(width: width, height: height) {
      UnsafeMutableRawBufferPointer($0).copyMemory(
        from: .init(start: cairo_image_surface_get_data(surface), count: 4 * width * height))
    }
  }

  func transform(_ t: AffineTransform) {
    var matrix = cairo_matrix_t(xx: t.a, yx: t.b, xy: t.c, yy: t.d, x0: t.tx, y0: t.ty)
    cairo_transform(context, &matrix)
  }

  func add(_ path: Path) {
    var points = path.points[...]
    for verb in path.verbs {
      switch verb {
      case .move: { cairo_move_to(context, $0.x, $0.y) }(points.removeFirst())
      case .line: { cairo_line_to(context, $0.x, $0.y) }(points.removeFirst())
      case .curve:
        let a = points.removeFirst()
        let b = points.removeFirst()
        let c = points.removeFirst()
        cairo_curve_to(context, a.x, a.y, b.x, b.y, c.x, c.y)
      case .close: cairo_close_path(context)
      }
    }
  }

  func use(_ color: Color) { cairo_set_source_rgba(context, color.red, color.green, color.blue, color.alpha) }

  func use(_ pattern: OpaquePointer, colors: [Color], locations: [Double]) {
    for (color, location) in zip(colors, locations) {
      cairo_pattern_add_color_stop_rgba(pattern, location, color.red, color.green, color.blue, color.alpha)
    }
    cairo_set_source(context, pattern)
    cairo_pattern_destroy(pattern)
  }

  func fill(_ path: Path, _ color: Color = .white, rule: FillRule = .nonZero) {
    use(color)
    add(path)
    cairo_set_fill_rule(context, rule == .evenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
    cairo_fill(context)
  }

  func stroke(_ path: Path, _ style: StrokeStyle) {
    use(.white)
    add(path)
    cairo_set_line_width(context, style.lineWidth)
    cairo_set_line_cap(
      context,
      [.butt: CAIRO_LINE_CAP_BUTT, .round: CAIRO_LINE_CAP_ROUND, .square: CAIRO_LINE_CAP_SQUARE][style.lineCap]!)
    cairo_set_line_join(
      context,
      [.miter: CAIRO_LINE_JOIN_MITER, .round: CAIRO_LINE_JOIN_ROUND, .bevel: CAIRO_LINE_JOIN_BEVEL][style.lineJoin]!)
    cairo_set_miter_limit(context, style.miterLimit)
    cairo_set_dash(context, style.dashPattern, Int32(style.dashPattern.count), style.dashPhase)
    cairo_stroke(context)
  }

  /// Flattens what `draw` draws, and makes it the source.
  func group(_ draw: () -> Void) {
    cairo_push_group(context)
    draw()
    cairo_pop_group_to_source(context)
  }
}
