import VitrineArtwork
import VitrineAssets
import VitrineModel

/// What a layer shows as its picture.
final class PictureDraft: Draft {
  var artwork: Artwork?
  var tint: Named<Color?>?
  /// The colour that the picture must be seen on.
  var backdrop: Color?
  var frames: TimedFrames?
  var playlist = Playlist()
  var progress: Double?
  var colors: [Named<Color?>] = []
  var texts: [Named<String>] = []
  var font: FontList?
  private var wantedParts: [Named<Playlist.Part>] = []

  /// Notes that the artwork should have a part, and returns it.
  func wanting(_ part: Named<Playlist.Part>?) -> Playlist.Part? {
    if let part { wantedParts.append(part) }
    return part?.content
  }

  override var warningsAboutValues: [Problem] {
    guard let artwork = frames?.flipbook ?? artwork else { return [] }
    let parts = wantedParts.filter { artwork.timeline?.times(of: $0.content) == nil }.map { part in
      part.name.isScalar
        ? part.name.unknown("marker", among: artwork.timeline?.markers.map { $0.name } ?? [])
        : part.name.problem("the artwork has none of these frames")
    }
    let untinted = tint.flatMap { tint in
      tint.content != nil && artwork.tinting == .none
        ? tint.name.problem("the picture takes no tint, as it has several colours or frames") : nil
    }
    return parts + (untinted.map { [$0] } ?? [])
      + texts.compactMap { text in
        let problem = font.flatMap { TextCheck.problem(with: text.content, in: $0, at: text.name) }
        return problem != nil && artwork.needsFont(toShow: text.content, for: text.name.text) ? problem : nil
      }
  }

  /// What the keys name that the artwork lacks. A theme's picture may be any that its user chose, so these only warn.
  override var warnings: [Problem] {
    guard let artwork = frames?.flipbook ?? artwork else { return [] }
    var warnings = warningsAboutValues
    func check(_ keys: [Value], among names: () -> [String], as what: String) {
      guard !keys.isEmpty else { return }
      let names = names()
      for key in keys where !names.contains(where: { Substitutions.key(key.text, fits: $0) }) {
        let some = names.prefix(8).map { $0.quoted }.joined(separator: ", ") + (names.count > 8 ? " and more" : "")
        warnings.append(
          key.problem("the artwork has no \(what) \(key.text.quoted); it has \(names.isEmpty ? "none" : some)"))
      }
    }
    check(colors.map { $0.name }, among: { artwork.colorNames }, as: "colour")
    check(texts.map { $0.name }, among: { artwork.textNames }, as: "text")
    return warnings
  }

  override func finish(at site: Site) -> Setter {
    var substitutions = Substitutions(font: font)
    for color in colors { substitutions.colors[color.name.text] = color.content }
    for text in texts { substitutions.texts[text.name.text] = text.content }
    if frames?.loops == false { playlist.loops = false }
    let artwork = frames?.flipbook ?? artwork
    let tint = tint?.content ?? backdrop.flatMap { colors.isEmpty ? artwork?.tint(toShowOn: $0) : nil }
    return .layer { [playlist, progress, substitutions] (layer: Layer, _) in
      layer.show(artwork, tint: tint)
      guard let shown = layer.contentsLayer as? ArtworkLayer else { return }
      shown.playlist = playlist
      shown.progress = progress
      shown.substitutions = substitutions
    }
  }
}

extension Layer {
  /// The artwork that `show` was last given.
  var shownArtwork: Artwork? { (contentsLayer as? ArtworkLayer)?.artwork ?? contents.map { Bitmap($0) } }

  /// Makes `artwork` the layer's picture. Artwork that is showing already goes on playing.
  func show(_ artwork: Artwork?, tint: Color? = nil) {
    contents = tint == nil ? artwork?.image : nil
    guard let artwork, contents == nil else {
      contentsLayer = nil
      return
    }
    var shown = contentsLayer as? ArtworkLayer
    if shown?.artwork !== artwork { shown = ArtworkLayer(artwork) }
    shown?.tintColor = tint
    contentsLayer = shown
  }
}
