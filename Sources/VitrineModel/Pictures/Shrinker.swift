/// Shrinks a picture that it is given row by row, so the whole of it need never be in memory. Each new pixel is the
/// mean of the area that it covers.
package final class Shrinker {
  /// It is complete once every row has been added.
  package let result: PixelBuffer

  /// One old column's part in a new one.
  private struct Tap {
    var column: Int32
    var weight: UInt16
    var isLast: Bool
  }

  private let oldSize: PixelSize
  private var taps: [Tap] = []
  /// Each channel of each old column, summed down the rows that lie under the new row.
  private let sums: UnsafeMutableBufferPointer<UInt32>
  private var oldRow = 0
  private var newRow = 0
  /// How much of the new row's weight is in `sums`.
  private var spent = 0

  /// The weights of the old pixels under a new one total this, along each axis.
  private static var wholeWeight: Int { 1 << 12 }

  package init(from oldSize: PixelSize, to newSize: PixelSize) {
    self.oldSize = oldSize
    result = PixelBuffer(newSize)
    sums = .allocate(capacity: 4 * oldSize.width)
    for x in 0..<newSize.width {
      var old = x * oldSize.width / newSize.width
      var spent = 0
      while spent < Self.wholeWeight {
        let reached = Self.weight(through: old, of: oldSize.width, under: x, of: newSize.width)
        taps.append(Tap(column: Int32(old), weight: UInt16(reached - spent), isLast: reached == Self.wholeWeight))
        old += 1
        spent = reached
      }
    }
  }

  deinit { sums.deallocate() }

  /// Takes the next row from the top.
  package func add(_ row: UnsafePointer<UInt32>) {
    let newHeight = result.size.height
    while newRow < newHeight && newRow * oldSize.height / newHeight <= oldRow {
      let reached = Self.weight(through: oldRow, of: oldSize.height, under: newRow, of: newHeight)
      accumulate(row, weight: UInt16(truncatingIfNeeded: reached - spent))
      spent = reached
      guard spent == Self.wholeWeight else { break }
      sumColumns(into: result.row(newRow))
      newRow += 1
      spent = 0
    }
    oldRow += 1
  }

  /// The weight of all the old pixels up to and including `old` that lie under `new`.
  private static func weight(through old: Int, of oldCount: Int, under new: Int, of newCount: Int) -> Int {
    min((old + 1) * newCount - new * oldCount, oldCount) * wholeWeight / oldCount
  }

  private func accumulate(_ row: UnsafePointer<UInt32>, weight: UInt16) {
    let bytes = UnsafeRawPointer(row).assumingMemoryBound(to: UInt8.self)
    let sums = sums
    if spent == 0 {
      for index in 0..<sums.count { sums[index] = UInt32(bytes[index]) &* UInt32(weight) }
    } else {
      for index in 0..<sums.count { sums[index] &+= UInt32(bytes[index]) &* UInt32(weight) }
    }
  }

  private func sumColumns(into row: UnsafeMutablePointer<UInt32>) {
    // The weights total 2¹² each way, so the mean is sum / 2²⁴, and this rounds it.
    let half = SIMD4<UInt32>(repeating: 1 << 23)
    let columns = UnsafeRawBufferPointer(sums)
    var pixel = row
    var sum = half
    for tap in taps {
      sum &+= columns.loadUnaligned(fromByteOffset: 16 &* Int(tap.column), as: SIMD4<UInt32>.self) &* UInt32(tap.weight)
      guard tap.isLast else { continue }
      pixel.pointee = unsafeBitCast(SIMD4<UInt8>(truncatingIfNeeded: sum &>> 24), to: UInt32.self)
      pixel += 1
      sum = half
    }
  }
}
