/// What the rows of a list agree on for their members at one position.
struct Column: Equatable {
  var width: Double
  var flexibility: Flexibility
  var flex: Double?

  /// Columns that suit both rows. Nil stands where no row has a member.
  static func merging(_ a: [Column?], _ b: [Column?]) -> [Column?] {
    var merged = a.count >= b.count ? a : b
    for (index, other) in (a.count >= b.count ? b : a).enumerated() {
      guard let other else { continue }
      var column = merged[index] ?? other
      column.width = max(column.width, other.width)
      column.flexibility = max(column.flexibility, other.flexibility)
      column.flex = column.flex ?? other.flex
      if column != merged[index] { merged[index] = column }
    }
    return merged
  }
}
