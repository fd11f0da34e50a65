import VitrineModel

/// The memory that all of one compositor's offscreens share. It decides what is kept, and never what a pixel is.
final class OffscreenBudget {
  /// The bytes that offscreens may hold. Three quarters are for pixels that are kept from frame to frame.
  var bytes: Int
  private(set) var claimedBytes = 0
  private let largestPixelCount: Int

  /// The budget is eight screens of pixels, or 32 MiB if that is more.
  init(screenPixelCount: Int) {
    bytes = max(8 * 4 * min(screenPixelCount, 32 << 20), 32 << 20)
    largestPixelCount = max(4 * screenPixelCount, 1 << 20)
  }

  /// The bytes for the parts of other offscreens that are painted for a moment.
  var workingBytes: Int { bytes / 4 }

  /// Whether a picture that the canvas does not bound is small enough to be an offscreen.
  func allows(_ pixels: PixelRect) -> Bool {
    // The first check keeps the product from overflowing.
    Image.allows(width: pixels.width + 15, height: pixels.height + 15)
      && pixels.width * pixels.height <= largestPixelCount
  }

  /// Gives back `held` and takes `wanted`. Returns what is now held, which is 0 if there is no room.
  func exchange(_ held: Int, for wanted: Int) -> Int {
    claimedBytes -= held
    guard claimedBytes + wanted <= bytes - workingBytes else { return 0 }
    claimedBytes += wanted
    return wanted
  }
}
