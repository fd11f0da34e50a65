// A BMP file is a file header, an info header whose size tells its version, colour masks or a palette, and the pixels.
// Rows are padded to four bytes, and run from the bottom up unless the height is negative. Numbers are little-endian.

import VitrineModel

func decodeBMP(_ file: PictureFile, into builder: PictureBuilder) throws(AssetError) {
  let bmp = try BMPFile(file)
  let size = PixelSize(width: bmp.width, height: bmp.height)
  let converter = try ColorConverter(from: ColorSpace(profile: bmp.profile), samples: .rgb, in: file)
  guard try builder.begin(size) else { return }
  var runs: PixelBuffer?
  if bmp.isRunLengthEncoded {
    try file.checkRoom(for: size)
    let pixels = PixelBuffer(size)
    try bmp.unpackRuns(into: pixels.pixels)
    runs = pixels
  }
  let ignoresAlpha = runs == nil && !bmp.hasAnyAlpha
  for y in 0..<size.height {
    try builder.addRow { row in
      if let runs { row.copy(from: runs.row(y)) } else { bmp.unpackRow(y, into: row) }
      if ignoresAlpha { for x in row.indices { row[x] |= 0xFF00_0000 } }
      converter?.convert(row)
      row.premultiply()
    }
  }
}

/// A file whose headers have been checked.
private struct BMPFile {
  typealias Pixels = UnsafeMutableBufferPointer<UInt32>

  private enum Compression: Int {
    case none = 0
    case runsOfBytes = 1
    case runsOfNibbles = 2
    case colorMasks = 3
    case colorAndAlphaMasks = 6

    var allowedDepths: [Int] {
      switch self {
      case .none: [1, 2, 4, 8, 16, 24, 32]
      case .runsOfBytes: [8]
      case .runsOfNibbles: [4]
      case .colorMasks, .colorAndAlphaMasks: [16, 32]
      }
    }
  }

  let width, height: Int
  let isRunLengthEncoded: Bool
  /// The ICC profile that the last version may hold.
  private(set) var profile: [UInt8] = []

  private let bytes: [UInt8]
  private let file: PictureFile
  private let isTopDown: Bool
  /// Bits for each pixel.
  private let depth: Int
  private let pixelsStart: Int
  /// It has all 256 entries, so that any index is good. Those that the file lacks are black.
  private var palette = [UInt32](repeating: 0xFF00_0000, count: 256)
  /// Red, green, blue and alpha.
  private var masks: [UInt32]

  private static var fileHeaderSize: Int { 14 }

  init(_ file: PictureFile) throws(AssetError) {
    let bytes = file.bytes
    func bits(_ offset: Int, _ size: Int) throws(AssetError) -> UInt32 {
      guard let value = bytes.word(at: offset, size: size, isBigEndian: false) else { throw file.endsTooSoon }
      return value
    }
    func field(_ offset: Int, _ size: Int) throws(AssetError) -> Int { Int(clamping: try bits(offset, size)) }
    self.bytes = bytes
    self.file = file
    pixelsStart = try field(10, 4)
    let headerSize = try field(14, 4)
    guard [12, 40, 52, 56, 64, 108, 124].contains(headerSize) else {
      throw file.damage("no version has a header of \(headerSize) bytes")
    }
    // The first version, from OS/2, has sides of 16 bits, no compression, and three bytes for each colour.
    let isFirstVersion = headerSize == 12
    let signedHeight = isFirstVersion ? try field(20, 2) : Int(Int32(bitPattern: try bits(22, 4)))
    width = try field(18, isFirstVersion ? 2 : 4)
    height = Int(clamping: signedHeight.magnitude)
    isTopDown = signedHeight < 0
    depth = try field(isFirstVersion ? 24 : 28, 2)
    let method = isFirstVersion ? 0 : try field(30, 4)
    guard let compression = Compression(rawValue: method), compression.allowedDepths.contains(depth) else {
      throw file.error("A BMP with compression \(method) and \(depth) bits a pixel cannot be read")
    }
    isRunLengthEncoded = compression == .runsOfBytes || compression == .runsOfNibbles
    try file.checkLimits(of: PixelSize(width: width, height: height))

    masks = depth == 16 ? [0x7C00, 0x03E0, 0x001F, 0] : [0xFF_0000, 0xFF00, 0xFF, 0]
    if compression == .colorMasks || compression == .colorAndAlphaMasks {
      // The masks are at the same place whether they follow the header or are part of it.
      let hasAlpha = headerSize >= 56 || compression == .colorAndAlphaMasks
      for index in 0..<(hasAlpha ? 4 : 3) { masks[index] = try bits(54 + 4 * index, 4) }
    }
    let paletteStart = Self.fileHeaderSize + headerSize
    guard pixelsStart >= paletteStart else { throw file.damage("the pixels start in the header") }
    if depth <= 8 {
      let entrySize = isFirstVersion ? 3 : 4
      for index in 0..<min(1 << depth, (pixelsStart - paletteStart) / entrySize) {
        palette[index] |= try bits(paletteStart + index * entrySize, 3)
      }
    }
    if headerSize == 124 && bytes.has("DEBM", at: 70) {
      profile = Array(bytes.dropFirst(Self.fileHeaderSize).dropFirst(try field(126, 4)).prefix(try field(130, 4)))
    }
    // Some programs leave out the last row's padding.
    let rowsSize = isRunLengthEncoded ? 0 : pitch * (height - 1) + (width * depth + 7) / 8
    guard rowsSize <= bytes.count - pixelsStart else { throw file.endsTooSoon }
  }

  /// Many programs declare an alpha channel and leave it empty. As in browsers, such a picture is opaque.
  var hasAnyAlpha: Bool {
    let alpha = Channel(mask: masks[3])
    return masks[3] != 0
      && (0..<height).contains { row in
        (0..<width).contains { alpha.level(in: word(at: $0, from: pixelsStart + row * pitch)) != 0 }
      }
  }

  /// Gives straight alpha. `y` counts from the top.
  func unpackRow(_ y: Int, into row: PixelRow) {
    let source = pixelsStart + (isTopDown ? y : height - 1 - y) * pitch
    let channels = masks.map(Channel.init)
    for x in 0..<width {
      guard depth > 8 else {
        row[x] = paletteColor(at: x, from: source)
        continue
      }
      let word = word(at: x, from: source)
      row[x] =
        channels[3].level(in: word) << 24 | channels[0].level(in: word) << 16 | channels[1].level(in: word) << 8
        | channels[2].level(in: word)
    }
  }

  /// Each command is a count and a byte to repeat, or a zero and an escape. Pixels that are skipped stay transparent.
  func unpackRuns(into pixels: Pixels) throws(AssetError) {
    pixels.initialize(repeating: 0)
    var offset = pixelsStart
    var x = 0
    var row = 0
    func take(_ count: Int) throws(AssetError) -> Int {
      guard count <= bytes.count - offset else { throw file.endsTooSoon }
      offset += count
      return offset - count
    }
    // A run may go on into the row's padding.
    func draw(_ count: Int, color: (Int) -> UInt32) {
      let visible = min(count, width - x)
      for index in 0..<visible { pixels[start(ofRow: row) + x + index] = color(index) }
      x += visible
    }
    while row < height && (row, x) != (height - 1, width) {
      let command = try take(2)
      switch (Int(bytes[command]), Int(bytes[command + 1])) {
      case (0, 0):
        x = 0
        row += 1
      case (0, 1):
        return
      case (0, 2):
        let move = try take(2)
        x = min(x + Int(bytes[move]), width)
        row += Int(bytes[move + 1])
      case (0, let count):
        // These pixels follow as they are, padded to two bytes.
        let literal = try take((count * depth + 15) / 16 * 2)
        draw(count) { paletteColor(at: $0, from: literal) }
      case (let count, _):
        draw(count) { paletteColor(at: $0 % (8 / depth), from: command + 1) }
      }
    }
  }

  /// The bytes from one row to the next.
  private var pitch: Int { (width * depth + 31) / 32 * 4 }

  /// Where a row, counted in the file's order, starts in the picture.
  private func start(ofRow row: Int) -> Int { (isTopDown ? row : height - 1 - row) * width }

  /// The colour of one of the indices that are packed from `offset` on, highest bits first.
  private func paletteColor(at position: Int, from offset: Int) -> UInt32 {
    let bit = position * depth
    return palette[Int(bytes[offset + bit / 8]) >> (8 - depth - bit % 8) & (1 << depth - 1)]
  }

  /// One of the pixels of two or more bytes that start at `offset`.
  private func word(at position: Int, from offset: Int) -> UInt32 {
    let byteCount = depth / 8
    var word: UInt32 = 0
    for index in 0..<byteCount { word |= UInt32(bytes[offset + position * byteCount + index]) << (8 * index) }
    return word
  }
}

/// The bits of a pixel that hold one colour, or its alpha.
private struct Channel {
  private let shift: Int
  private let maximum: UInt32

  init(mask: UInt32) {
    shift = mask.trailingZeroBitCount
    maximum = mask >> shift
  }

  /// From 0 to 255, rounded to nearest. A channel with no bits is 0.
  func level(in pixel: UInt32) -> UInt32 {
    let value = pixel >> shift & maximum
    if maximum == 255 || maximum == 0 { return value }
    return UInt32((UInt64(value) * 255 + UInt64(maximum / 2)) / UInt64(maximum))
  }
}
