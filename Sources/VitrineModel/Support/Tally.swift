extension Int {
  /// Adds to a count that grows for as long as a device runs, and stops at the largest `Int`. With 32 bits, a count of
  /// frames gets there in 14 months.
  package mutating func tally(_ amount: Int = 1) {
    let (sum, overflows) = addingReportingOverflow(amount)
    self = overflows ? .max : sum
  }
}
