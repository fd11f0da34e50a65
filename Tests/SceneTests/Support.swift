import Foundation
import Testing
import VitrineAssets
import VitrineCompositor
import VitrineModel

@testable import VitrineScene

let repository = URL(filePath: #filePath).deletingLastPathComponent().appending(path: "../..").standardized

/// A scratch folder, which holds a red 4x2 picture called logo.png.
final class Folder {
  let path = FileManager.default.temporaryDirectory.appending(path: "scene-\(UUID())").path

  init() throws {
    try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true)
    try Image(width: 4, height: 2, pixels: Array(repeating: 0xFFFF_0000, count: 8)).writePNG(to: path + "/logo.png")
  }

  deinit { try? FileManager.default.removeItem(atPath: path) }

  @discardableResult func write(_ text: String, to name: String = "scene.yaml") throws -> String {
    let file = URL(filePath: path + "/" + name)
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(text.utf8).write(to: file)
    return file.path
  }
}

/// Its folder is gone by the time that it returns, as the initramfs is after boot.
func load(_ text: String, options: Scene.Options = Scene.Options()) throws -> Scene {
  let folder = try Folder()
  return try withExtendedLifetime(folder) { try Scene.load(folder.write(text), options: options) }
}

/// As `LINE:COLUMN: message`.
func problems(in text: String) throws -> [String] {
  do {
    return try load(text).warnings.map { String($0.split(separator: ":", maxSplits: 1)[1]) }
  } catch let error as SceneError {
    return error.problems.map { "\($0.line):\($0.column): \($0.message)" }
  }
}

extension Scene {
  func set(_ pairs: KeyValuePairs<String, String>, animated: Bool = false) throws {
    try set(pairs.map { (name: $0.key, text: $0.value) }, animated: animated)
  }

  func show(_ width: Double = 200, _ height: Double = 100) -> SceneInstance {
    makeInstance(size: Size(width: width, height: height)).run(to: 0)
  }

  subscript(name: String) -> String? { value(of: name) }
}

extension SceneInstance {
  @discardableResult func run(to times: Double...) -> SceneInstance {
    for seconds in times { tree.advance(to: Nanoseconds.seconds(seconds)) }
    return self
  }

  subscript(name: String) -> Layer { layer(named: name)! }

  func text(_ name: String) -> String? { (layer(named: name) as? TextLayer)?.string }

  var picture: Image {
    let compositor = Compositor(width: Int(size.width), height: Int(size.height))
    compositor.update(from: tree)
    return compositor.snapshot()
  }

  var pixels: [UInt32] { picture.withUnsafePixels { Array($0) } }
}
