/// Drops the fraction bits of colours, after adding a half or a threshold that depends on the place in the tile.
///
/// A threshold's upper four bits are the 4x4 Bayer ranks of the pixel within its 4x4 block and of the block within the
/// tile, joined by exclusive or. So each block has all 16 values, and so has each place in a block. The second matters
/// to a 16-bit framebuffer, which dithers by that place and would otherwise bring the bands back. The next two bits
/// come from the block's rank alone. All of it splits into a column's part and a row's part.
struct Rounding {
  private let thresholds: UnsafeMutablePointer<Levels.Part>

  @inline(__always) init(in room: UnsafeMutablePointer<Levels.Part>, isDithered: Bool) {
    @inline(__always) func bit(_ index: Int, gives part: Int) -> Lanes {
      ((Lanes.indices >> index) & Lanes(1)) * Lanes(part)
    }
    let columns = bit(0, gives: 0x80) ^ bit(1, gives: 0x20) ^ bit(2, gives: 0x88) ^ bit(3, gives: 0x20) ^ Lanes(2)
    room[0] = isDithered ? Levels.Part(lowerHalvesOf: columns) : Levels.Part(128)
    @inline(__always) func repeatRows(_ count: Int, adding part: Int) {
      let flips = Levels.Part(isDithered ? part : 0)
      repeating(count) { room[count &+ $0] = room[$0] ^ flips }
    }
    repeatRows(1, adding: 0xC0)
    repeatRows(2, adding: 0x30)
    repeatRows(4, adding: 0xCC)
    repeatRows(8, adding: 0x30)
    thresholds = room
  }

  @inline(__always) func pixels(_ levels: Levels, row: Int) -> Pixels {
    (levels + Levels(thresholds[row])).highBytes
  }
}
