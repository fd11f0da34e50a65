import TestSupport
import VitrineRaster

/// Bytes for a kernel to work on.
final class Memory: Equatable {
  let bytes: UnsafeMutableRawBufferPointer
  var base: UnsafeMutableRawPointer { bytes.baseAddress! }

  init(_ values: [UInt8]) {
    bytes = .allocate(byteCount: values.count, alignment: 64)
    bytes.copyBytes(from: values)
  }

  convenience init(words: [UInt32]) { self.init(words.withUnsafeBytes { Array($0) }) }
  deinit { bytes.deallocate() }

  func copy() -> Memory { Memory(Array(bytes)) }
  static func == (a: Memory, b: Memory) -> Bool { a.bytes.elementsEqual(b.bytes) }
}

extension UnsafeMutableRawPointer {
  subscript(byte index: Int) -> Int {
    get { Int(load(fromByteOffset: index, as: UInt8.self)) }
    nonmutating set { storeBytes(of: UInt8(newValue), toByteOffset: index, as: UInt8.self) }
  }

  /// Blue, green, red and alpha.
  subscript(pixel index: Int) -> [Int] {
    get { (0..<4).map { self[byte: 4 * index + $0] } }
    nonmutating set { for channel in 0..<4 { self[byte: 4 * index + channel] = newValue[channel] } }
  }
}

/// Tests use the first few tiles of a run.
let tileCount = 10

extension Seeded {
  /// Often 0 or 255, where kernels must be exact.
  mutating func level() -> Int { chance(0.25) ? pick([0, 255]) : whole(0...255) }
  mutating func levels(_ count: Int) -> Memory { Memory((0..<count).map { _ in UInt8(level()) }) }

  mutating func premultipliedPixels(_ count: Int) -> Memory {
    Memory(
      words: (0..<count).map { _ in
        let alpha = level()
        return UInt32(alpha << 24 | whole(0...alpha) << 16 | whole(0...alpha) << 8 | whole(0...alpha))
      })
  }

  mutating func patch(tiles: Int = 2) -> Patch {
    let set = (0..<tiles).reduce(0) { set, _ in set | TileSet(1) << whole(0...tileCount - 1) }
    return Patch(x: 1024 * whole(0...1), y: 16 * whole(0...9), tiles: set, rows: pick([16, 16, whole(1...15)]))
  }
}

extension Patch {
  func forEachPixel(_ body: (_ tile: Int, _ column: Int, _ row: Int) -> Void) {
    for tile in 0..<64 where tiles >> tile & 1 == 1 {
      for row in 0..<rows { for column in 0..<16 { body(tile, column, row) } }
    }
  }
}

extension Ramp {
  init(_ origin: Int, perColumn: Int, perRow: Int) {
    self.init(origin: Int64(origin), perColumn: Int64(perColumn), perRow: Int64(perRow))
  }

  /// The value at the centre of a pixel.
  func exact(x: Int, y: Int) -> Int { (Int(origin) + Int(perColumn) * x + Int(perRow) * y) >> 16 }

  /// As kernels see it: exact at (`x`, `y`), with rounded steps from there.
  func stepped(x: Int, y: Int, column: Int, row: Int) -> Int {
    exact(x: x, y: y) + column * Int((perColumn + 0x8000) >> 16) + row * Int((perRow + 0x8000) >> 16)
  }
}

func clamp(_ value: Int, _ low: Int, _ high: Int) -> Int { min(max(value, low), high) }
func product255(_ a: Int, _ b: Int) -> Int { (2 * a * b + 255) / 510 }
func interpolate(_ a: [Int], _ b: [Int], _ weight: Int) -> [Int] {
  zip(a, b).map { ($0 * (256 - weight) + $1 * weight + 128) >> 8 }
}
