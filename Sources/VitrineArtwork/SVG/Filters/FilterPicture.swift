import VitrineModel

/// What one step of a filter makes. It is a description of layers, and has no pixels yet.
///
/// SVG filters work in linear light unless told otherwise. Changing a picture to that costs time and dark shades, so it
/// is done only where it makes a difference. For a picture of one colour it never does.
struct FilterPicture {
  /// This is nil for a clear picture.
  var drawing: Drawing?
  /// Whether its pixels hold linear light, and not sRGB.
  var isLinear = false
  /// The sRGB colour of every pixel that is not clear, if they all have one. Such a picture is never linear.
  var soleColor: Color?
  /// Whether each pixel is clear or opaque, but for those on edges.
  var isSolid = false

  static var clear: FilterPicture { FilterPicture(drawing: nil, soleColor: .black, isSolid: true) }

  /// The picture in linear light or in sRGB.
  func converted(toLinear wantsLinear: Bool) -> FilterPicture {
    guard isLinear != wantsLinear, soleColor != .black, soleColor != .white else { return self }
    let curve = wantsLinear ? Self.curveToLinear : Self.curveToSRGB
    return FilterPicture(
      drawing: drawing?.filtered(.colorCurves(red: curve, green: curve, blue: curve, alpha: [])), isLinear: wantsLinear,
      isSolid: isSolid)
  }

  private static let curveToLinear = (0...255).map { Color.linearLight(ofSRGB: Double($0) / 255) }
  private static let curveToSRGB = (0...255).map { Color.sRGB(ofLinearLight: Double($0) / 255) }

  /// The picture after a change that leaves its colours alone.
  func changed(staysSolid: Bool = true, _ change: (Drawing) -> Drawing?) -> FilterPicture {
    FilterPicture(
      drawing: drawing.flatMap(change), isLinear: isLinear, soleColor: soleColor, isSolid: isSolid && staysSolid)
  }

  func blurred(by radius: Size, inLinearLight: Bool) -> FilterPicture {
    guard radius.width >= 0, radius.height >= 0, radius != .zero else { return self }
    return (soleColor == nil ? converted(toLinear: inLinearLight) : self)
      .changed(staysSolid: false) { $0.filtered(.gaussianBlur(radius: radius)) }
  }

  func moved(by offset: Size) -> FilterPicture {
    changed { $0.transformed(AffineTransform(translationX: offset.width, y: offset.height)) }
  }

  /// The part of the picture that lies in `other`, or outside it.
  func masked(by other: FilterPicture, isInverted: Bool) -> FilterPicture {
    guard let mask = other.drawing else { return isInverted ? self : .clear }
    return changed(staysSolid: other.isSolid) { $0.masked(by: mask, isInverted ? .invertedAlpha : .alpha) }
  }

  /// The picture's alpha, in one colour.
  func silhouette(in color: Color) -> FilterPicture {
    let constants: [Double] = [0, 0, 0, 0, color.red, 0, 0, 0, 0, color.green, 0, 0, 0, 0, color.blue]
    let isDone = soleColor == color
    return FilterPicture(
      drawing: isDone ? drawing : drawing?.filtered(.colorMatrix(constants + [0, 0, 0, color.alpha, 0])),
      soleColor: color.withAlphaComponent(1), isSolid: isSolid && color.alpha >= 1)
  }

  /// Applies the twenty numbers of an `feColorMatrix`.
  func applying(matrix: [Double], inLinearLight: Bool) -> FilterPicture {
    let rows = (0..<4).map { Array(matrix[(5 * $0)..<(5 * $0 + 5)]) }
    let readsColor = rows.contains { $0[0] != 0 || $0[1] != 0 || $0[2] != 0 }
    guard let color = readsColor ? soleColor : .black, rows.prefix(3).allSatisfy({ $0[3] == 0 }) else {
      let source = converted(toLinear: inLinearLight)
      return FilterPicture(drawing: source.drawing?.filtered(.colorMatrix(matrix)), isLinear: inLinearLight)
    }
    // One colour goes in, so one comes out, and it can be found here.
    let input = [color.red, color.green, color.blue].map { inLinearLight ? Color.linearLight(ofSRGB: $0) : $0 }
    let sums = rows.map { row in (0..<3).reduce(row[4]) { $0 + row[$1] * input[$1] } }
    let output = sums.prefix(3).map { $0.clamped(to: 0...1) }.map { inLinearLight ? Color.sRGB(ofLinearLight: $0) : $0 }
    let constants = output.reduce([Double]()) { $0 + [0, 0, 0, 0, $1] } + [0, 0, 0, rows[3][3], sums[3]]
    // Figma makes a silhouette solid by multiplying its alpha by 127.
    return FilterPicture(
      drawing: drawing?.filtered(.colorMatrix(constants)),
      soleColor: Color(red: output[0], green: output[1], blue: output[2]), isSolid: rows[3][3] >= 127 && sums[3] == 0)
  }

  /// Some pictures from back to front, of which all but the first are blended in `mode`.
  static func stack(_ pictures: [FilterPicture], mode: BlendMode = .normal, inLinearLight: Bool) -> FilterPicture {
    let shown = pictures.filter { $0.drawing != nil }
    guard shown.count > 1 else { return shown.first ?? .clear }
    let hasOneColor = mode == .normal && shown.allSatisfy { $0.soleColor != nil && $0.soleColor == shown[0].soleColor }
    let onlyCovers = mode == .normal && shown.dropFirst().allSatisfy { $0.isSolid }
    let isLinear = inLinearLight && !hasOneColor && !onlyCovers
    let drawings = shown.enumerated().compactMap { index, picture in
      picture.converted(toLinear: isLinear).drawing?.blended(index == 0 ? .normal : mode)
    }
    return FilterPicture(
      drawing: Drawing(drawings)?.isolated(), isLinear: isLinear, soleColor: hasOneColor ? shown[0].soleColor : nil,
      isSolid: shown.allSatisfy { $0.isSolid })
  }

  /// The picture over its own shadow.
  func withShadow(_ color: Color, offset: Size, radius: Size, inLinearLight: Bool) -> FilterPicture {
    let shadow = silhouette(in: color).blurred(by: radius, inLinearLight: false).moved(by: offset)
    return .stack([shadow, self], inLinearLight: inLinearLight)
  }
}
