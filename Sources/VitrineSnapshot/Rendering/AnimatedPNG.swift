import VitrineAssets
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// Writes an animated PNG as its frames arrive, each as just the rectangle that changed. The file takes the place of an
/// older one only when the last frame is in.
final class AnimatedPNG {
  private let file: OutputFile
  private let size: PixelSize
  private let hasAlpha: Bool
  private let frames: FrameTimes
  private var previous: Image?
  private var framesWritten = 0
  /// The number for the next chunk that belongs to the animation.
  private var sequence = 0

  /// Frames that are smaller than `size` go in the top left corner, and need `hasAlpha`.
  init(file: OutputFile, size: PixelSize, hasAlpha: Bool, frames: FrameTimes) {
    self.file = file
    self.size = size
    self.hasAlpha = hasAlpha
    self.frames = frames
  }

  /// Whether a file's contents are a PNG with an animation.
  static func isAnimated(_ bytes: [UInt8]) -> Bool {
    PictureFormat(of: bytes) == .png && !PNGChunks(of: bytes, types: ["acTL"]).all.isEmpty
  }

  /// Adds the next frame.
  func append(_ image: Image) throws(VitrineError) {
    let whole = PixelRect(width: size.width, height: size.height)
    let frame = image.region(whole)
    var rect = whole
    if let previous {
      // The format has no empty frame.
      rect = try Comparison(expected: previous, actual: frame).box
      if rect.isEmpty { rect = PixelRect(width: 1, height: 1) }
    }
    let still = frame.region(rect).pngData(hasAlpha: hasAlpha)
    let parts = PNGChunks(of: still, types: ["IHDR", "IDAT"]).all
    let isFirst = previous == nil

    var bytes: [UInt8] = []
    if isFirst {
      bytes = still[..<8] + PNGChunks.chunk("IHDR", Array(parts[0].data))
      // A count of zero plays means for ever.
      bytes += PNGChunks.chunk("acTL", PNGChunks.words([frames.count, 0]))
    }
    // The delay is the fraction 1 / rate, as two numbers of 16 bits.
    let delay = (1 << 16) | frames.rate
    let control = PNGChunks.words([nextInSequence(), rect.width, rect.height, rect.minX, rect.minY, delay])
    // The two zeroes say to keep the canvas, and to replace its pixels.
    bytes += PNGChunks.chunk("fcTL", control + [0, 0])
    var data = isFirst ? [] : PNGChunks.words([nextInSequence()])
    for part in parts where part.type == "IDAT" { data += part.data }
    bytes += PNGChunks.chunk(isFirst ? "IDAT" : "fdAT", data)

    previous = frame
    framesWritten += 1
    try VitrineError.wrapping { () throws(FileError) in
      try file.write(bytes)
      guard framesWritten == frames.count else { return }
      try file.write(PNGChunks.chunk("IEND", []))
      try file.commit()
    }
  }

  private func nextInSequence() -> Int {
    defer { sequence += 1 }
    return sequence
  }
}

extension Image {
  /// The pixels within `rect`, which are clear where it reaches past the right or bottom edge.
  fileprivate func region(_ rect: PixelRect) -> Image {
    guard rect != pixelBounds else { return self }
    let shared = rect.intersection(pixelBounds)
    return Image(width: rect.width, height: rect.height) { pixels in
      pixels.initialize(repeating: 0)
      for y in shared.minY..<shared.maxY {
        pixels.baseAddress?.advanced(by: (y - rect.minY) * rect.width)
          .update(from: storage + y * width + shared.minX, count: shared.width)
      }
    }
  }
}
