import VitrineArtwork
import VitrineAssets
import VitrineControl
import VitrineModel

/// The keys of an `image`, which say how animated artwork plays and what takes the place of its colours and texts.
enum PlaybackKeys {
  static func image() -> [SceneKey] {
    var table = KeyTable<Layer>()
    table.add("play", .choice([("loop", true), ("once", false)]), to: .picture) { $0.playlist.loops = $1 }
    table.add("playSpeed", Kind<Double>.number.requiring("a speed above zero") { $0 > 0 }, to: .picture) {
      $0.playlist.speed = $1
    }
    let part = Kind<Named<Playlist.Part>>.part.optional
    table.add("intro", part, to: .picture) { $0.playlist.intro = $0.wanting($1) }
    table.add("part", part, to: .picture) { $0.playlist.part = $0.wanting($1) }
    table.add("outro", part, to: .picture) { $0.playlist.outro = $0.wanting($1) }
    table.add("progress", Kind<Double>.share.optional, to: .picture) { $0.progress = $1 }
    table.add("namedColors", Kind<Color>.color.optional.byName("colours by name"), to: .picture) { $0.colors = $1 }
    table.add("namedTexts", Kind<String>.text.byName("texts by name"), to: .picture) { $0.texts = $1 }.with(.needsFont)
    table.add("font", .font, to: .picture) { $0.font = $1 }
    return table.keys
  }
}

/// Something that must be found in the artwork, with the words that name it in the file.
struct Named<Content> {
  let name: Value
  let content: Content
}

extension Kind<Named<Playlist.Part>> {
  fileprivate static var part: Kind {
    Kind(
      "part",
      fixed: { value, reader throws(Problem) in
        if value.isScalar && !value.text.isEmpty { return Named(name: value, content: .marker(value.text)) }
        guard value.isList else { throw value.expected("a marker's name, or frames such as [0, 60]") }
        if let measure = value.items.first(where: { $0.quantity?.unit.isEmpty == false }) {
          throw measure.expected("the number of a frame")
        }
        let frames = try value.numbers(["from", "to"], reader)
        return Named(name: value, content: .frames(frames[0], frames[1]))
      })
  }
}

extension Kind {
  /// The same kind, which remembers where each value was written.
  var named: Kind<Named<Result>> {
    Kind<Named<Result>>(
      name, fixed: { value, reader throws(Problem) in Named(name: value, content: try readFixed(value, reader)) })
  }

  /// A mapping from names to values of this kind.
  fileprivate func byName(_ name: String) -> Kind<[Named<Result>]> {
    Kind<[Named<Result>]>(
      name,
      fixed: { value, reader throws(Problem) in
        guard value.isRecord else { throw value.expected("a mapping from names in the artwork") }
        return try value.fields.map { field throws(Problem) in
          Named(name: field.key, content: try readFixed(field.value, reader))
        }
      })
  }
}
