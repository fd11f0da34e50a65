import VitrineControl
import VitrineModel

extension Scene {
  /// A JSON Schema (draft 7) of scene files, with which editors complete and check them.
  public static var schema: String { Schema().document }
}

/// Writes the schema from the tables that the loader reads. It knows every key, but leaves values to `check`, since any
/// of them may be an expression.
private struct Schema {
  private typealias Members = [(name: String, schema: String)]

  private let common = LayerKeys.common()
  private let types = LayerTypes.builtIn

  var document: String {
    // A scene that extends another need not say what type its root is, and an override never does.
    let anyKeys = properties(of: types.flatMap { $0.ownKeys() } + common) + types.flatMap { structure(of: $0) }
    let definitions: Members =
      [
        ("layer", layer(typedByDefault: types[0].names[0])),
        ("layers", oneOrMany(reference("layer"))),
        ("anyLayer", record(anyKeys.filter { $0.name != "when" } + [("when", each(reference("anyLayer")))])),
        ("animation", record(animationKeys)),
        ("binding", record(loose(ExpressionCompiler.keys))),
      ] + kinds
      + types.map { ("type-" + $0.names[0], record(properties(of: $0.ownKeys() + common) + structure(of: $0))) }
    let root = documentKeys + [("when", each(reference("anyLayer")))] + anyKeys
    return object([
      ("$schema", "http://json-schema.org/draft-07/schema#".jsonQuoted),
      ("title", "A Vitrine scene".jsonQuoted),
      ("type", #""object""#),
      ("properties", object(root + [("<<", "{}")])),
      ("additionalProperties", "false"),
      ("definitions", object(definitions)),
    ])
  }

  private var documentKeys: Members {
    let declarationKeys = ValueTable.keys.flatMap { $0.words() }
    // A mapping with none of a declaration's keys is a record.
    let isDeclaration = object([("anyOf", array(declarationKeys.map { object([("required", texts([$0]))]) }))])
    let declaration = record(loose(declarationKeys + ExpressionCompiler.keys))
    let known: Members = [
      ("vitrine", object([("const", "1")])),
      ("extends", suggesting(Scene.themes)),
      ("values", each(object([("if", isDeclaration), ("then", declaration)]))),
      ("overrides", each(reference("anyLayer"))),
      ("transition", record(loose(Easing.keys))),
      ("pixelShift", record(loose(DesignViewport.shiftKeys))),
    ]
    return known + loose(Document.keys)
  }

  private var animationKeys: Members {
    loose([.basic, .keyframe, .spring].flatMap(AnimationReader.keys))
      + [("animations", object([("items", reference("animation"))]))]
  }

  private func layer(typedByDefault plain: String) -> String {
    func spellings(of type: LayerType.Definition) -> [String] {
      let name = type.names[0]
      let className = name.prefix(1).uppercased() + name.dropFirst() + (name == "layer" ? "" : "Layer")
      return type.names + [className, "CA" + className, name.prefix(1).uppercased() + name.dropFirst()]
    }
    let choices = types.map { type in
      let named = object([("type", object([("enum", texts(spellings(of: type)))]))])
      let test: Members = [("properties", named)] + (type.names[0] == plain ? [] : [("required", texts(["type"]))])
      return object([("if", object(test)), ("then", reference("type-" + type.names[0]))])
    }
    let names = object([("type", object([("enum", texts(types.flatMap(spellings)))]))])
    return object([("properties", names), ("allOf", array(choices))])
  }

  /// The keys of a type that are not properties.
  private func structure(of type: LayerType.Definition) -> Members {
    let members = type.members.map { members in
      (members.key, members.arrangedType.map { oneOrMany(reference("type-" + $0)) } ?? reference("layers"))
    }
    let known: Members = [
      ("sublayers", reference("layers")), ("mask", reference("layer")),
      ("when", each(reference("type-" + type.names[0]))),
    ]
    let list: Members =
      type.traits.contains(.isList) ? [("template", reference("layer"))] + loose(LayerType.listKeys) : []
    return known + (members.map { [$0] } ?? []) + list + loose(LayerType.structuralKeys.map { $0.name })
  }

  private func properties(of keys: [SceneKey]) -> Members {
    keys.flatMap { key in key.names.map { ($0, reference(Self.label(ofKind: key.kindName))) } }
  }

  private var kinds: Members {
    (common + types.flatMap { $0.ownKeys() }).map { (Self.label(ofKind: $0.kindName), schema(ofKind: $0.kindName)) }
  }

  private static func label(ofKind name: String) -> String { name.words(separatedBy: "[], ").joined(separator: "-") }

  private func schema(ofKind kind: String) -> String {
    var rules: Members = [("description", kind.jsonQuoted)]
    let words = kind.words(separatedBy: ", ")
    var recordKeys: [String] = []
    switch words[0] {
    case "flag": rules.append(("examples", "[true,false]"))
    case "colour": recordKeys = Kind<Color>.keys + ["red", "green", "blue"]
    case "gradient": recordKeys = Kind<Gradient>.keys
    case "path": recordKeys = Kind<Path>.keys
    case "frames": recordKeys = Kind<TimedFrames>.keys
    case "list" where words.last == "animation":
      rules += [("items", reference("animation"))]
    case _ where kind.utf8.contains(UInt8(ascii: ",")) && !kind.hasPrefix("[") && words[0] != "list":
      rules.append(("examples", texts(words)))
    default: break
    }
    rules += [("if", object([("required", texts(["value"]))])), ("then", reference("binding"))]
    return object(rules + (recordKeys.isEmpty ? [] : [("else", record(loose(recordKeys)))]))
  }

  // MARK: JSON

  /// Keys that take anything. After a space in one come its other spellings.
  private func loose(_ keys: [String]) -> Members { keys.flatMap { $0.words() }.map { ($0, "{}") } }

  /// If it is a mapping, it has only these keys, and YAML's key for merging.
  private func record(_ keys: Members) -> String {
    object([("properties", object(keys + [("<<", "{}")])), ("additionalProperties", "false")])
  }

  private func each(_ schema: String) -> String { object([("additionalProperties", schema)]) }
  private func suggesting(_ words: [String]) -> String { object([("examples", texts(words))]) }
  private func oneOrMany(_ schema: String) -> String { object([("items", schema), ("allOf", array([schema]))]) }
  private func reference(_ name: String) -> String { object([("$ref", ("#/definitions/" + name).jsonQuoted)]) }
  private func array(_ items: [String]) -> String { "[" + items.joined(separator: ",") + "]" }

  private func texts(_ words: [String]) -> String {
    var seen = Set<String>()
    return array(words.filter { seen.insert($0).inserted }.map { $0.jsonQuoted })
  }

  /// Of members with one name, the first counts.
  private func object(_ members: Members) -> String {
    var seen = Set<String>()
    let written = members.filter { seen.insert($0.name).inserted }.map { $0.name.jsonQuoted + ":" + $0.schema }
    return "{" + written.joined(separator: ",") + "}"
  }
}
