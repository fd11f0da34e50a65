// The compositor knows nothing of mirrors. A flipped output is painted with its rows running from the bottom up, which
// costs nothing, and its damage and snapshots are flipped to match.

import VitrineCompositor
import VitrineModel

extension ScanoutBuffer {
  var target: RenderTarget { RenderTarget(pixels: pixels, pitch: pitch) }

  func flippedTarget(height: Int) -> RenderTarget { RenderTarget(pixels: pixels + (height - 1) * pitch, pitch: -pitch) }
}

extension PixelRect {
  func flipped(within height: Int) -> PixelRect {
    PixelRect(minX: minX, minY: height - maxY, maxX: maxX, maxY: height - minY)
  }
}

extension Image {
  func flipped() -> Image {
    Image(width: width, height: height) { pixels in
      for y in 0..<height {
        for x in 0..<width { pixels[y * width + x] = self[x, height - 1 - y] }
      }
    }
  }
}
