import VitrineAssets
import VitrineModel
import VitrineSystem

/// A theme that was made for Plymouth. One of the `two-step` kind is translated into the text of a scene.
struct PlymouthTheme {
  let keys: KeyFile
  /// The folder of the `.plymouth` file, from which the scene's paths start.
  let folder: String
  let fontFinder: FontFinder
  /// What cannot be shown as the theme asks.
  var warnings: [String] = []

  var module: String { keys["Plymouth Theme", "ModuleName"] ?? "" }

  /// The scene, or why there is none.
  mutating func translate() throws(VitrineError) -> String {
    if module == "two-step" { return try twoStepScene() }
    guard module == "script" else {
      throw VitrineError("this Plymouth theme is of the kind \(module.quoted), and only two-step themes can be shown")
    }
    throw VitrineError("this Plymouth theme is a script, and scripts are not run" + (suggestedScene ?? ""))
  }

  /// The theme's `ImageDir`, as the scene names it. A theme that has only been unpacked is not where that says.
  var imageFolder: String {
    let stated = keys[module, "ImageDir"] ?? "."
    // These are a theme's name, and any folders within it.
    let parts = FilePath.parts(of: stated).drop { $0 != "themes" }.dropFirst()
    let sibling = parts.isEmpty ? [] : ["../" + parts.joined(separator: "/")]
    let places =
      sibling + [stated, FilePath.join(".", parts.dropFirst().joined(separator: "/"))].filter { !$0.isEmpty }
    return places.first { Files.kind(at: FilePath.join(folder, $0)) == .folder } ?? "."
  }

  /// The paths of the pictures that match a pattern, in order.
  func pictures(_ pattern: String) -> [String] {
    (try? Image.framePaths(inFolder: FilePath.join(folder, imageFolder + "/" + pattern))) ?? []
  }

  /// A scene that plays the longest series of numbered pictures, which is all that most scripts do.
  private var suggestedScene: String? {
    var counts: [String: Int] = [:]
    for path in pictures("*[0-9].png") {
      var stem = Array(FilePath.name(of: path).utf8).dropLast(".png".utf8.count)
      while stem.last?.isDigit == true { stem.removeLast() }
      counts[stem.text, default: 0] += 1
    }
    guard let (stem, count) = counts.max(by: { ($0.value, $1.key) < ($1.value, $0.key) }), count > 2 else {
      return ". It has no frames to play, but its logo can go in a theme: vitrine show spinner --set logo=FILE"
    }
    let path = Files.resolve(FilePath.join(folder, imageFolder)) ?? imageFolder
    return """
      . This scene plays its \(count) frames:

      vitrine: 1
      sublayers:
        - type: image
          frames: {folder: \((path + "/" + stem + "[0-9]*.png").asSceneText), fps: 25}
      """
  }
}

extension String {
  /// The text in YAML's quotes, and with no `$` left that would bring in a value.
  var asSceneText: String {
    var quoted: [UInt8] = []
    for byte in utf8 where byte >= 0x20 && byte != 0x7F {
      quoted.append(byte)
      if byte == UInt8(ascii: "'") || byte == UInt8(ascii: "$") { quoted.append(byte) }
    }
    return "'" + quoted[...].text + "'"
  }
}
