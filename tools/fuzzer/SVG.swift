import VitrineArtwork
import VitrineAssets
import VitrineModel

/// An SVG file, drawn, tinted and moved.
func fuzzSVG(_ bytes: [UInt8]) throws {
  let fonts = FontFinder(folders: ["/usr/share/fonts/truetype/dejavu"])
  let artwork = try Artwork.decode(bytes, name: "input.svg", fonts: fonts)
  check(artwork.size.width > 0 && artwork.size.height > 0, "artwork has a size")
  let layer = ArtworkLayer(artwork)
  layer.frame = Rect(x: 0, y: 0, width: 64, height: 64)
  let canvas = Canvas()
  let tree = canvas.makeTree([layer])
  canvas.show(tree, at: 0)
  tree.transaction(disableActions: true) {
    layer.tintColor = .white
    layer.position.x += 20.5
  }
  canvas.show(tree, at: 1)
  canvas.checkAgainstFullRepaint(of: tree)
}
