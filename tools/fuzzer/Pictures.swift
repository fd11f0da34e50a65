import VitrineAssets
import VitrineModel

/// A picture file of any format. An animation's frames must not depend on the order in which they are asked for.
func fuzzPicture(_ bytes: [UInt8]) throws {
  _ = FileKind(of: bytes)?.refusal(expecting: "a scene")
  // A few bytes can ask for the largest picture, whose decoding is slow and finds nothing new.
  guard try Image.measure(bytes, name: "input").pixelCount <= 1 << 16 else { return }
  let still = try Image.decode(bytes, name: "input")
  check(still.withUnsafePixels { $0.allSatisfy(isPremultiplied) }, "the pixels are premultiplied")
  guard let sequence = try FrameSequence(decoding: bytes, name: "input"), sequence.frames.count <= 50,
    let source = sequence.frames[0].deferred?.source
  else { return }
  try sequence.verify()
  let reduction = Reduction(of: still.pixelSize, toFit: 4 << (bytes.count % 12))
  let pictures = [Array(sequence.frames.indices), sequence.frames.indices.reversed()].map { order in
    let feed = source.makeFeed(reducedBy: reduction)
    let taken = order.compactMap { feed.take($0, after: nil, waits: true) }
    return taken.sorted { $0.frame < $1.frame }.map { $0.image.withUnsafePixels { Array($0) } }
  }
  check(pictures[0] == pictures[1], "playing backwards gives the same frames")
}

private func isPremultiplied(_ pixel: UInt32) -> Bool {
  max(pixel & 255, pixel >> 8 & 255, pixel >> 16 & 255) <= pixel >> 24
}
