import VitrineControl
import VitrineModel

extension Kind<TextLength> {
  /// Pixels, a share of the screen, or with `em` or `%` a share of the font's size.
  static var letterSpacing: Kind {
    Kind(
      "spacing", responsive: { value, _ throws(Problem) in try value.textLength("a spacing such as 2, 0.05em or 5%") })
  }

  /// The same, but as in CSS a bare number is a multiple of the font's size.
  static var lineHeight: Kind {
    let expectation = "a multiple of the font's size up to 5, such as 1.4, or a length with its unit, such as 48px"
    return Kind(
      "line height",
      responsive: { value, _ throws(Problem) in
        guard case .number(let multiple) = value.content else { return try value.textLength(expectation) }
        // 48 is surely meant as pixels.
        guard multiple <= 5 else { throw value.expected(expectation) }
        return .fixed(.ems(multiple))
      }
    ).requiring(expectation) { max($0.pixels, $0.ems) > 0 }
  }
}

extension Kind<Double> {
  static var fontWeight: Kind {
    let names: [(String, Double)] = [
      ("thin", 100), ("extraLight", 200), ("light", 300), ("regular normal", 400), ("medium", 500), ("semiBold", 600),
      ("bold", 700), ("extraBold", 800), ("black", 900),
    ]
    let named = choice(names)
    let numbered = number.requiring("a weight from 1 to 1000") { $0 >= 1 && $0 <= 1000 }
    return Kind(
      "weight",
      responsive: { value, reader throws(Problem) in try (value.quantity == nil ? named : numbered).read(value, reader)
      })
  }
}

extension Kind<[String: Double]> {
  static var fontVariations: Kind {
    Kind(
      "axes",
      fixed: { value, reader throws(Problem) in
        guard value.isRecord else { throw value.expected("axes and their values, such as {wdth: 80}") }
        var variations: [String: Double] = [:]
        for (axis, place) in value.fields {
          guard axis.text.utf8.count == 4 else { throw axis.expected("the four letters of an axis, such as wdth") }
          variations[axis.text] = try Kind<Double>.number.readFixed(place, reader)
        }
        return variations
      })
  }
}

extension Value {
  fileprivate func textLength(_ expectation: String) throws(Problem) -> Responsive<TextLength> {
    if let quantity, quantity.unit == "em" { return .fixed(.ems(quantity.number)) }
    guard let length = try? length() else { throw expected(expectation) }
    return length.map { TextLength(pixels: $0.pixels, ems: $0.parentShare) }
  }
}
