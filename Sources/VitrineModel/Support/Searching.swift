extension Array {
  /// The first index whose element passes a test that all later elements pass too; `count` if there is none.
  package func partitionPoint(where passes: (Element) -> Bool) -> Int {
    var low = 0
    var high = count
    while low < high {
      let middle = (low + high) / 2
      if passes(self[middle]) { high = middle } else { low = middle + 1 }
    }
    return low
  }
}
