import TestSupport
import Testing
import VitrineRaster

struct CoverageKernelTests {
  private func straightened(_ q: Int, bow: Int) -> Int { q - ((q * (256 - q)) >> 6 * bow) >> 10 }

  /// A trial of a kernel that combines a shape's coverage with what some tiles hold.
  private func combining(
    _ random: inout Seeded, _ patch: Patch, kernel: @escaping (KernelTable, CoverageTarget) -> Void,
    coverage: @escaping (_ tileX: Int, _ column: Int, _ row: Int) -> Int
  ) -> Trial {
    let operation = random.pick([CoverageTarget.Operation.intersect, .subtract, .unite])
    let unwritten = random.next()
    return Trial(memory: random.levels(256 * tileCount)) {
      kernel($0, CoverageTarget(base: $1, operation: operation, unwritten: unwritten))
    } definition: { tiles in
      patch.forEachPixel { tile, column, row in
        let index = 256 * tile + 16 * row + column
        let old = unwritten >> tile & 1 == 1 ? 255 : tiles[byte: index]
        let new = coverage(patch.x + 16 * tile, column, row)
        tiles[byte: index] = [.intersect: min(old, new), .subtract: max(0, old - new), .unite: max(old, new)][
          operation]!
      }
    }
  }

  @Test func box() {
    check(cases: 120) { random in
      let patch = random.patch(tiles: 8)
      let radius = random.pick([
        0, RoundedBox.minimumRadius, random.whole(384...9000), random.whole(9000...RoundedBox.maximumRadius),
        1 << random.whole(9...23),
      ])
      // The top left corner's curve crosses the patch.
      let left = patch.x << 8 + random.whole(0...9000) - radius * 29 / 100
      let top = patch.y << 8 + random.whole(-900...2000) - radius * 29 / 100
      let straight = random.pick([0, random.whole(1...9000)])
      let box = RoundedBox(
        minX: left, minY: top, maxX: left + 2 * radius + straight, maxY: top + 2 * radius + straight / 3, radius: radius
      )
      return combining(&random, patch) {
        $0.coverBox(box, $1, patch)
      } coverage: { x, column, row in
        let axes = [((x + column) << 8, box.minX, box.maxX), ((patch.y + row) << 8, box.minY, box.maxY)]
        let overlaps = axes.map { start, low, high in clamp(min(start + 256, high) - max(start, low), 0, 255) }
        guard radius > 0 else { return product255(overlaps[0], overlaps[1]) }
        let shift = 62 - radius.leadingZeroBitCount
        let falls = axes.map { start, low, high in
          let distance = clamp(max(low + radius - start - 128, start + 128 - high + radius), 0, radius + 256)
          return (((distance * (1 << (29 + shift) / radius)) >> shift * distance) >> 29 + 1) >> 1
        }
        let q = clamp(((radius + 128) * (radius + 128) + radius) / (2 * radius) - falls[0] - falls[1], 0, 256)
        return straight == 0 && radius >= 64 << 8
          ? min(q, 255) : min(straightened(q, bow: 32768 / radius), overlaps[0], overlaps[1])
      }
    }
  }

  @Test func wedge() {
    check(cases: 60) { random in
      let patch = random.patch(tiles: 8)
      let sides = (0..<2).map { _ in
        let perColumn = random.whole(-1 << 23...1 << 23)
        let perRow = random.whole(-1 << 24...1 << 24)
        return Ramp(-perColumn * (patch.x + 40) - perRow * (patch.y + 6), perColumn: perColumn, perRow: perRow)
      }
      let wedge = Wedge(rightAngles: random.whole(0...3), first: sides[0], second: sides[1])
      return combining(&random, patch) {
        $0.coverWedge(wedge, $1, patch)
      } coverage: { x, column, row in
        let inside = sides.map { clamp($0.stepped(x: x, y: patch.y, column: column, row: row) + 128, 0, 255) }
        return [max(0, inside[0] + inside[1] - 255), inside.min()!, inside.max()!, min(255, inside[0] + inside[1])][
          wedge.rightAngles]
      }
    }
  }

  @Test func capsule() {
    check { random in
      let a = random.whole(-1 << 27...1 << 27)
      let b = random.whole(-1 << 27...1 << 27)
      let height = random.whole(1...24)
      let capsule = Capsule(
        along: Ramp(-a * 115 - b * 59, perColumn: a, perRow: b),
        across: Ramp(b * 115 - a * 59, perColumn: -b, perRow: a),
        halfLength: random.whole(0...20_000), reach: random.whole(4100...8200), bow: random.whole(18...170))
      return Trial(memory: random.levels(40 * 24)) {
        $0.coverCapsule(capsule, ByteBlock(base: $1, pitch: 40, width: 32, height: height), 100, 50)
      } definition: { rows in
        for (x, y) in (0..<32 * height).map({ ($0 % 32, $0 / 32) }) {
          let distances = [capsule.along, capsule.across].map {
            abs($0.stepped(x: 100 + x & ~15, y: 50, column: x % 16, row: y))
          }
          let squares = [capsule.reach, distances[0] - capsule.halfLength, distances[1]].map {
            clamp($0, 0, capsule.reach)
          }.map { ($0 * $0) >> 16 }
          rows[byte: 40 * y + x] = max(
            rows[byte: 40 * y + x], straightened(clamp(squares[0] - squares[1] - squares[2], 0, 255), bow: capsule.bow))
        }
      }
    }
  }

  @Test func addCoverage() {
    check { random in
      let source = random.levels(33 * 9)
      let width = random.pick([16, 32])
      let height = random.whole(1...9)
      return Trial(memory: random.levels(40 * 9)) {
        $0.addCoverage(source.base, 33, ByteBlock(base: $1, pitch: 40, width: width, height: height))
      } definition: { rows in
        for (x, y) in (0..<width * height).map({ ($0 % width, $0 / width) }) {
          rows[byte: 40 * y + x] = min(255, rows[byte: 40 * y + x] + source.base[byte: 33 * y + x])
        }
      }
    }
  }

  private func fullness(_ levels: [Int]) -> Int {
    Int((levels.allSatisfy { $0 == 0 } ? Fullness.empty : levels.allSatisfy { $0 == 255 } ? .full : .partial).rawValue)
  }

  @Test func takeTile() {
    // Rows, then the tile, then the result.
    check { random in
      let memory =
        random.chance(0.3) ? random.levels(577) : Memory([UInt8](repeating: random.pick([0, 255]), count: 577))
      memory.base[byte: random.whole(0...576)] = 7
      return Trial(memory: memory) {
        $1[byte: 576] = Int($0.takeTile($1, 20, $1 + 320).rawValue)
      } definition: { bytes in
        for index in 0..<256 {
          let source = 20 * (index / 16) + index % 16
          bytes[byte: 320 + index] = bytes[byte: source]
          bytes[byte: source] = 0
        }
        bytes[byte: 576] = fullness((320..<576).map { bytes[byte: $0] })
      }
    }
  }

  @Test func resolve() {
    // Cells, winding, the tile, then the two results.
    let winding = 4 * AreaCells.perTile
    let tile = 4 * AreaCells.perTile + 64
    let results = 4 * AreaCells.perTile + 320
    check(cases: 60) { random in
      let rule = random.pick([WindingRule.once, .once, .nonZero, .evenOdd])
      let isEvenOdd = rule == .evenOdd
      let spread = random.pick([0, 90_000])
      let start = random.whole(-2...2) << 17
      var words = (0..<results / 4 + 1).map { $0 < AreaCells.perTile ? random.whole(-spread...spread) : start }
      var keepsRule = true
      if rule == .once {
        var sums = (0..<AreaCells.perTile).map { _ in random.whole(-2048...133_120) + random.pick([0, 1 << 22]) }
        keepsRule = random.chance(0.5)
        if !keepsRule { sums[random.whole(0...sums.count - 1)] = random.pick([-2049, 133_121, 2 << 22, -1 << 22]) }
        for index in sums.indices { words[index] = sums[index] - (index < 16 ? start : sums[index - 16]) }
      }
      return Trial(memory: Memory(words: words.map { UInt32(truncatingIfNeeded: $0) })) {
        let resolved = $0.resolve($1, $1 + winding, rule, $1 + tile)
        $1[byte: results] = Int(resolved.tile.rawValue)
        $1[byte: results + 1] = Int(resolved.below.rawValue)
        $1[byte: results + 2] = resolved.keepsRule ? 1 : 0
      } definition: { bytes in
        var sums = [Int](repeating: start, count: 16)
        var levels = [Int]()
        for index in 0..<AreaCells.perTile {
          sums[index % 16] += words[index]
          let sum = sums[index % 16]
          let area = rule == .once ? max(0, (sum + 2048) & 0x3FFFF - 2048) : abs(sum) % (isEvenOdd ? 1 << 18 : .max)
          levels.append(min(255, ((isEvenOdd ? min(area, 1 << 18 - area) : area) + 128) >> 9))
          bytes.storeBytes(of: 0, toByteOffset: 4 * index, as: Int32.self)
          bytes.storeBytes(of: Int32(sums[index % 16]), toByteOffset: winding + 4 * (index % 16), as: Int32.self)
          if index < 256 { bytes[byte: tile + index] = levels[index] }
        }
        bytes[byte: results] = fullness(Array(levels[..<256]))
        bytes[byte: results + 1] = fullness(Array(levels[256...]))
        bytes[byte: results + 2] = keepsRule ? 1 : 0
      }
    }
  }

  @Test func blurColumns() {
    check(cases: 12) { random in
      let source = random.levels(40 * 48)
      let radius = random.pick([0, 1, 5, 60])
      let weight = random.whole(65536 / (2 * radius + 3)...65536 / (2 * radius + 1)) & ~1
      let box = BlurBox(radius: radius, weight: weight, endWeight: (65536 - (2 * radius + 1) * weight) / 2)
      let scratch = Memory([UInt8](repeating: 9, count: ColumnFilter.blur(box).scratchBytes(height: 48)))
      return Trial(memory: random.levels(50 * 32)) {
        $0.filterColumns(
          .blur(box), ByteBlock(base: source.base, pitch: 40, width: 32, height: 48),
          ByteBlock(base: $1, pitch: 50, width: 48, height: 32), scratch.base)
      } definition: { output in
        for x in 0..<32 {
          var line = (0..<48).map { source.base[byte: 40 * $0 + x] << 7 }
          for _ in 0..<3 {
            line = line.indices.map { y in
              line.indices.reduce(1 << 15) {
                $0 + line[$1] * (abs($1 - y) <= radius ? weight : abs($1 - y) == radius + 1 ? box.endWeight : 0)
              } >> 16
            }
          }
          for y in 0..<48 { output[byte: 50 * x + y] = (line[y] + 64) >> 7 }
        }
      }
    }
  }
}
