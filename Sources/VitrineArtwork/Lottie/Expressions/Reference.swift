import VitrineSystem

/// A part of the animation that an expression names, as in `thisComp.layer('Ring').transform.rotation`.
struct Reference {
  enum Kind {
    case composition, layer, transform, effects, effect
    /// A group, or a layer's contents.
    case group
    /// A path, a fill or any other item of a group.
    case item
    case property
  }

  let kind: Kind
  let json: JSON
  /// The layer that it belongs to, and that layer's list.
  let layer: JSON
  let siblings: JSON

  /// What `.name`, `('name')` or `(number)` leads to.
  subscript(key: Key) -> Reference? {
    // Names come as scripts spell them, as the program shows them, or with the prefix of its own.
    var word = ""
    if case .name(let name) = key {
      word = String(name.lowercased().filter { $0 != " " })
      for prefix in ["adbe", "vectors", "vector"] where word.hasPrefix(prefix) { word.removeFirst(prefix.count) }
    }
    switch kind {
    case .composition:
      return word == "layer"
        ? self
        : find(key, in: siblings, numberedBy: "ind").map {
          Reference(kind: .layer, json: $0, layer: $0, siblings: siblings)
        }
    case .layer:
      if word == "parent" { return json["parent"].integer.flatMap { part(.composition, json)?[.number($0)] } }
      if word.hasPrefix("effect") { return part(.effects, json["ef"]) }
      if word.hasPrefix("content") || word == "rootvectorsgroup" { return part(.group, json) }
      return word.hasPrefix("transform") ? part(.transform, json["ks"]) : part(.transform, json["ks"])?[key]
    case .effects:
      return find(key, in: json, numberedBy: "ix").flatMap { part(.effect, $0) }
    case .effect:
      return word == "param" ? self : find(key, in: json["ef"], numberedBy: "ix").flatMap { part(.property, $0["v"]) }
    case .group:
      let items = json["it"].exists ? json["it"] : json["shapes"]
      if let item = find(key, in: items, numberedBy: "ix") {
        return part(item["ty"].equals("gr") ? .group : .item, item)
      }
      if word.hasPrefix("transform") {
        return items.elements.first { $0["ty"].equals("tr") }.flatMap { part(.transform, $0) }
      }
      return word.hasPrefix("content") || word == "group" ? self : nil
    case .transform, .item:
      return property(word).flatMap { part(.property, $0) }
    case .property:
      return nil
    }
  }

  enum Key {
    case name(String)
    /// From 1.
    case number(Int)
  }

  private func property(_ word: String) -> JSON? {
    switch word {
    case "position": json["p"]
    case "xposition": json["p"]["x"]
    case "yposition": json["p"]["y"]
    case "anchorpoint", "anchor": json["a"]
    case "scale", "size", "start": json["s"]
    case "rotation", "zrotation", "rotatez", "roundness", "radius": json["r"].exists ? json["r"] : json["rz"]
    case "opacity", "offset": json["o"]
    case "skew": json["sk"]
    case "skewaxis": json["sa"]
    case "path", "shape": json["ks"]
    case "color", "copies": json["c"]
    case "strokewidth": json["w"]
    case "end": json["e"]
    default: nil
    }
  }

  private func find(_ key: Key, in list: JSON, numberedBy field: StaticString) -> JSON? {
    // Every expression may search, so a search must not grow with the file.
    let candidates = Array(list.elements.prefix(1024))
    return switch key {
    case .name(let name):
      candidates.first { $0["nm"].string == name } ?? candidates.first { $0["mn"].string == name }
    case .number(let number): candidates.enumerated().first { $1[field].integer ?? $0 + 1 == number }?.element
    }
  }

  private func part(_ kind: Kind, _ json: JSON) -> Reference? {
    json.exists ? Reference(kind: kind, json: json, layer: layer, siblings: siblings) : nil
  }
}
