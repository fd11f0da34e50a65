import Foundation
import VitrineTesting

/// A grey picture with some pixels of other colours.
func picture(_ width: Int = 20, _ height: Int = 10, with marks: [(x: Int, y: Int, pixel: UInt32)] = []) -> Image {
  var pixels = [UInt32](repeating: 0xFF80_8080, count: width * height)
  for mark in marks { pixels[mark.y * width + mark.x] = mark.pixel }
  return Image(width: width, height: height, pixels: pixels)
}

func same(_ a: Image, _ b: Image) throws -> Bool { try Comparison(expected: a, actual: b).matches }

/// A white square on a root layer, within one tile of 16 pixels.
func square() -> (root: Layer, square: Layer) {
  let root = Layer()
  let square = Layer()
  square.name = "square"
  square.frame = Rect(x: 18, y: 34, width: 8, height: 8)
  square.backgroundColor = .white
  root.addSublayer(square)
  return (root, square)
}

func inScratchFolder(_ body: (String) throws -> Void) throws {
  let folder = FileManager.default.temporaryDirectory.appending(path: "vitrine-\(UUID())")
  try FileManager.default.createDirectory(at: folder, withIntermediateDirectories: true)
  defer { try? FileManager.default.removeItem(at: folder) }
  try body(folder.path)
}

func complaint(_ body: () throws -> Void) -> String {
  do { try body() } catch { return "\(error)" }
  return "no error"
}
