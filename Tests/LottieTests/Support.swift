import Foundation
import Testing
import VitrineArtwork
import VitrineAssets
import VitrineCompositor
import VitrineModel

let clear: UInt32 = 0x000000
let red: UInt32 = 0xFF0000
let green: UInt32 = 0x00FF00
let blue: UInt32 = 0x0000FF
let white: UInt32 = 0xFFFFFF

/// An animation 100 pixels square, of 100 frames at 10 a second. Single quotes stand for double ones.
func document(_ layers: String..., extra: String = "", version: String = "5.7.0") -> String {
  let head = "'v': '\(version)', 'fr': 10, 'ip': 0, 'op': 100, 'w': 100, 'h': 100"
  return "{\(head), 'layers': [\(layers.joined(separator: ", "))]\(extra.isEmpty ? "" : ", " + extra)}"
    .replacing("'", with: "\"").replacing("`", with: "'")
}

func shapes(_ items: String..., extra: String = "") -> String {
  "{'ty': 4, 'nm': 'Shapes', 'shapes': [\(items.joined(separator: ", "))]\(extra.isEmpty ? "" : ", " + extra)}"
}

func group(_ items: String..., transform: String = "", name: String = "Group") -> String {
  "{'ty': 'gr', 'nm': '\(name)', 'it': [\(items.joined(separator: ", ")), {'ty': 'tr'\(transform.isEmpty ? "" : ", " + transform)}]}"
}

/// A rectangle by its centre and size.
func box(_ x: Int, _ y: Int, _ width: Int, _ height: Int) -> String {
  "{'ty': 'rc', 'p': {'k': [\(x), \(y)]}, 's': {'k': [\(width), \(height)]}}"
}

/// A property that holds straight lines through `points`.
func polygon(_ points: [[Int]], isClosed: Bool = true) -> String { "{'k': {'c': \(isClosed), 'v': \(points)}}" }

func line(_ points: [Int]...) -> String { "{'ty': 'sh', 'ks': \(polygon(points, isClosed: false))}" }

func components(_ color: UInt32) -> [Double] { [16, 8, 0].map { Double(color >> $0 & 255) / 255 } }

func fill(_ color: UInt32, extra: String = "'nm': 'Fill'") -> String {
  "{'ty': 'fl', 'c': {'k': \(components(color))}, \(extra)}"
}

func stroke(_ color: UInt32, width: Int, extra: String = "'nm': 'Stroke'") -> String {
  "{'ty': 'st', 'c': {'k': \(components(color))}, 'w': {'k': \(width)}, 'lc': 1, 'lj': 1, \(extra)}"
}

func solid(_ color: String = "#ffffff", extra: String = "'nm': 'Solid'") -> String {
  "{'ty': 1, 'sw': 100, 'sh': 100, 'sc': '\(color)', \(extra)}"
}

/// A white square of 10 pixels about its position, which `transform` gives.
func dot(_ transform: String, extra: String = "'ind': 1") -> String {
  shapes(box(0, 0, 10, 10), fill(white), extra: "'ks': {\(transform)}, \(extra)")
}

/// A solid whose right edge is at the pixel with the number of the frame.
let ruler = solid(extra: "'ks': {'p': {'k': [{'t': 0, 's': [-100, 0]}, {'t': 100, 's': [0, 0]}]}}")

func read(_ text: String) throws -> Artwork { try Artwork.decode(Array(text.utf8), name: "test.json") }

/// Why the file is refused.
func refusal(of bytes: some Sequence<UInt8>) -> String? {
  do { _ = try Artwork.decode(Array(bytes), name: "test.json") } catch { return error.cause }
  return nil
}

struct Picture {
  let pixels: [UInt32]

  init(_ image: Image) { pixels = image.withUnsafePixels { $0.map { $0 & 0xFF_FFFF } } }

  subscript(x: Int, y: Int) -> UInt32 { pixels[100 * y + x] }

  /// The colours at some places along the middle row.
  func row(_ places: Int...) -> [UInt32] { places.map { self[$0, 50] } }

  /// The left, top, right and bottom edges of what is at least half lit.
  var extent: [Int] {
    let lit = pixels.indices.filter { components(pixels[$0]).max()! >= 0.5 }
    guard let first = lit.first, let last = lit.last else { return [] }
    return [lit.map { $0 % 100 }.min()!, first / 100, lit.map { $0 % 100 }.max()! + 1, last / 100 + 1]
  }

  var center: [Int] { extent.isEmpty ? [] : [(extent[0] + extent[2]) / 2, (extent[1] + extent[3]) / 2] }

  /// The frame that `ruler` shows.
  var frame: Int { extent.isEmpty ? 0 : extent[2] }
}

/// Artwork on a black screen of 100 by 100, which has shown its first frame.
final class Showing {
  let layer: ArtworkLayer
  let tree = LayerTree(root: Layer())
  private let compositor = Compositor(width: 100, height: 100)
  /// The tree's time is not the artwork's.
  private let origin = 7.25

  init(_ artwork: Artwork, _ prepare: (ArtworkLayer) -> Void = { _ in }) {
    layer = ArtworkLayer(artwork)
    prepare(layer)
    tree.resize(to: Size(width: 100, height: 100))
    tree.root.addSublayer(layer)
    _ = self[0]
  }

  convenience init(_ text: String, _ prepare: (ArtworkLayer) -> Void = { _ in }) throws {
    self.init(try read(text), prepare)
  }

  /// Moves on to a time in seconds, and returns the picture then.
  subscript(seconds: Double) -> Picture {
    tree.advance(to: Nanoseconds(((origin + seconds) * 1e9).rounded()))
    tree.deliverCompletions()
    compositor.update(from: tree)
    return Picture(compositor.snapshot())
  }

  /// The frames that `ruler` shows at these times.
  func frames(at times: Double...) -> [Int] { times.map { self[$0].frame } }

  /// In seconds, to the nearest hundredth.
  var nextChange: Double? { tree.nextChange.map { ((Double($0) / 1e9 - origin) * 100).rounded() / 100 } }
}

/// The picture of one frame of these layers.
func picture(_ layers: String..., at frame: Double = 0, extra: String = "") throws -> Picture {
  try Showing(document(layers.joined(separator: ", "), extra: extra))[frame / 10]
}

/// Whether each channel is within a few levels.
func isNear(_ color: UInt32, _ expected: UInt32) -> Bool {
  zip(components(color), components(expected)).allSatisfy { abs($0 - $1) <= 3.5 / 255 }
}

/// A scratch folder.
final class Folder {
  let url = FileManager.default.temporaryDirectory.appending(path: "lottie-\(UUID())")

  deinit { try? FileManager.default.removeItem(at: url) }

  @discardableResult func write(_ bytes: some Sequence<UInt8>, to name: String) throws -> String {
    let file = url.appending(path: name)
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(bytes).write(to: file)
    return file.path
  }
}
