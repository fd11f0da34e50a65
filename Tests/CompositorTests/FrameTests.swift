import Foundation
import Testing
import VitrineCompositor
import VitrineModel

/// Frames of one pixel, whose blue is their number. A test says which of them have been decoded.
private final class SlowSource: PictureSource, PictureFeed {
  var decoded: Set<Int> = []
  var wanted: [Int] = []
  private(set) var feedCount = 0

  var preview: Image { whole(frame: 0) }
  func whole(frame: Int) -> Image { Image(width: 1, height: 1, pixels: [0xFF00_0000 | UInt32(frame)]) }
  func makeFeed(reducedBy reduction: Reduction) -> any PictureFeed {
    feedCount += 1
    return self
  }

  func prepare(_ frames: [Int]) { wanted = frames }

  func take(_ frame: Int, after shown: Int?, waits: Bool) -> (image: Image, frame: Int)? {
    waits || decoded.contains(frame) ? (whole(frame: frame), frame) : nil
  }
}

struct FrameTests {
  @Test func onlyWhatDiffersFromTheLastFrameIsDamaged() {
    let frames = movingSquare(width: 256, height: 64, frameCount: 30)
    let layer = make(Layer(), rect(0, 0, 256, 64)) { $0.contents = frames[0] }
    let rendering = Rendering(width: 256, height: 64, layer)
    rendering.step()
    for frame in [1, 2, 29, 3] {
      let area = rendering.step { layer.contents = frames[frame] }.reduce(0) { $0 + $1.width * $1.height }
      #expect(area > 0 && area <= 2 * 256)
      #expect(rendering.picture().pixels.elementsEqual(frames[frame].pixels))
    }
  }

  @Test(arguments: [0.1, 0.45, 1.3])
  func aFrameThatIsDecodedSmallHasTheBytesOfOneThatIsShrunk(scale: Double) {
    let frame = movingSquare(width: 200, height: 90, frameCount: 3)[2]
    let pictures = [frame, Image(width: 200, height: 90, pixels: frame.pixels)].map { image in
      Rendering(make(Layer(), rect(0, 0, 200 * scale, 100 * scale)) { $0.contents = image }).picture().pixels
    }
    #expect(pictures[0].elementsEqual(pictures[1]))
  }

  @Test func theLastFrameStandsInForALateOne() {
    let source = SlowSource()
    let layer = make(Layer(), rect(0, 0, 9, 9)) { _ in }
    let rendering = Rendering(layer)
    rendering.compositor.waitsForPictures = false
    func show(_ frame: Int) -> UInt32 {
      rendering.step { layer.contents = Image(size: PixelSize(width: 1, height: 1), frame: frame, of: source) }
      return rendering.picture()[4, 4] & 255
    }
    #expect(show(1) == 0 && rendering.compositor.hasLatePictures && source.wanted == [1])
    source.decoded = [1, 3]
    #expect(rendering.picture()[4, 4] & 255 == 1 && !rendering.compositor.hasLatePictures)
    #expect(show(2) == 1 && show(3) == 3 && show(4) == 3)
    rendering.step { layer.removeFromSuperlayer() }
    #expect(!rendering.compositor.hasLatePictures && source.wanted.isEmpty)
  }

  @Test func aPictureThatPulsesIsNotDecodedAgain() {
    let source = SlowSource()
    let layer = make(Layer(), .zero) {
      $0.contents = Image(size: PixelSize(width: 90, height: 90), frame: 0, of: source)
    }
    let rendering = Rendering(layer)
    for side in [59.0, 61, 59, 61, 59] { rendering.step { layer.frame = rect(0, 0, side, side) } }
    #expect(source.feedCount == 2)
  }

  /// Each round is too large to keep, so every frame is decoded again, in and out of order.
  @Test func withoutWaitingEveryFrameStillArrives() {
    let frames = movingSquare(width: 1200, height: 900, frameCount: 8)
    let layers = (0..<2).map { make(Layer(), rect(0, Double(50 * $0), 1200, 900)) { _ in } }
    let rendering = Rendering(layers[0], layers[1])
    rendering.compositor.waitsForPictures = false
    for shown in [[0, 4], [1, 5], [7, 2], [0, 0]] {
      rendering.step { for (layer, frame) in zip(layers, shown) { layer.contents = frames[frame] } }
      for _ in 0..<30_000 where rendering.compositor.hasLatePictures {
        usleep(1000)
        rendering.step()
      }
      let picture = rendering.picture()
      for (index, frame) in shown.enumerated() { #expect(picture[8 * frame + 4, 50 * index + 17] >> 16 & 255 == 0x80) }
    }
  }
}
