extension Color {
  /// The colour with `amount` added to its red, green and blue.
  public func lightened(by amount: Double) -> Color { mappingComponents { $0 + amount } }

  /// The colour with the share `amount` taken from its red, green and blue.
  public func darkened(by amount: Double) -> Color { mappingComponents { $0 * (1 - amount) } }

  private func mappingComponents(_ change: (Double) -> Double) -> Color {
    Color(
      red: change(red).clamped(to: 0...1), green: change(green).clamped(to: 0...1),
      blue: change(blue).clamped(to: 0...1), alpha: alpha)
  }
}
