extension Color {
  /// The colour `progress` of the way to `end`. Each counts in proportion to its alpha, as in CSS, so that a fade to
  /// `clear` does not pass through grey.
  func mixed(with end: Color, progress: Double) -> Color {
    let mixedAlpha = alpha + (end.alpha - alpha) * progress
    let share = alpha == end.alpha || abs(mixedAlpha) < 1e-9 ? progress : end.alpha * progress / mixedAlpha
    return Color(
      red: red + (end.red - red) * share, green: green + (end.green - green) * share,
      blue: blue + (end.blue - blue) * share, alpha: mixedAlpha)
  }
}

extension [Color] {
  /// Mixes each colour with the one at the same index of `end`, which is as long.
  func mixed(with end: [Color], progress: Double) -> [Color] {
    indices.map { self[$0].mixed(with: end[$0], progress: progress) }
  }
}
