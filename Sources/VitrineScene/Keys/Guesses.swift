/// Words that people bring from CSS and other toolkits, and which are no slip for one of ours.
enum Guesses {
  /// What to write in place of `key`, where the layer has the `known` keys.
  static func advice(for key: String, among known: [String]) -> String? {
    // Each applies only to layers that have the key that it `needs`.
    let table: [(guesses: String, needs: String, advice: String)] = [
      ("children items elements", "sublayers", "did you mean 'sublayers'?"),
      ("gap", "spacing", "did you mean 'spacing'?"),
      ("theme base include", "extends", "did you mean 'extends'?"),
      ("variables vars", "values", "did you mean 'values'?"),
      ("rotate orientation", "extends", "for a screen that is mounted sideways, use the option --rotate"),
      ("rotate", "rotation", "did you mean 'rotation'?"),
      (
        "size resolution", "designSize", "the scene fills the screen; 'designSize' scales it from a size of your choice"
      ),
      ("size", "fontSize", "did you mean 'fontSize'?"),
      ("size", "width", "use 'width' and 'height'"),
      ("x y left top right bottom", "align", "use 'align' with 'offsetX' and 'offsetY', or else 'position' or 'frame'"),
      ("margin", "padding", "give its parent 'padding' or 'spacing'"),
      ("src source file", "image", "did you mean 'image'?"),
      ("fontweight fontstyle weight bold italic", "font", "name the style in 'font', as in DejaVu Sans Bold"),
    ]
    return table.first { $0.guesses.words().contains(key.folded) && known.contains($0.needs) }?.advice
  }

  /// Whether `value` plainly means `word`. If so it counts as that, with a warning that gives the scene's own spelling.
  static func takes(_ value: Value, for word: String, _ reader: Reader) -> Bool {
    guard case .text = value.content, value.text.utf8.first != UInt8(ascii: "#"), value.text.utf8.count <= 16,
      guesses(at: word).words().contains(where: value.text.isWord)
    else { return false }
    reader.report.warn(value.problem("unknown word \(value.text.quoted); did you mean \(word.quoted)?"))
    return true
  }

  /// With spaces between, and in lower case.
  private static func guesses(at word: String) -> String {
    switch word {
    case "none": "nil identity"
    case "transparent": "clear nil"
    case "infinity": "inf .inf .infinity infinite forever"
    case "center": "centre middle"
    case "left": "leading"
    case "right": "trailing"
    case "axial": "linear"
    case "conic": "angular"
    case "easeInEaseOut": "easeinout"
    case "default": "ease"
    case "rotateAuto": "auto"
    case "0%": "percent"
    default: ""
    }
  }
}
