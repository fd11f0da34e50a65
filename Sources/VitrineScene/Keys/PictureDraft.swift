import VitrineArtwork
import VitrineModel

/// What a layer shows as its picture.
final class PictureDraft: Draft {
  var artwork: Artwork?
  var tint: Color?
  var frames: KeyframeAnimation<Image>?

  override func finish(at site: Site) -> Setter {
    .layer { [artwork, tint, frames] (layer: Layer, _) in
      layer.show(frames?.values.last.map { Bitmap($0) } ?? artwork, tint: frames == nil ? tint : nil)
      if let frames { layer.add(frames, forKey: "frames") } else { layer.removeAnimation(forKey: "frames") }
    }
  }
}

extension Layer {
  /// The artwork that `show` was last given.
  var artwork: Artwork? { (contentsLayer as? ArtworkLayer)?.artwork ?? contents.map { Bitmap($0) } }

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
