// The model only names these two roles. The decoders and threads behind them are in VitrineAssets.

/// Pictures that are kept as their files have them, and decoded at the size at which they show: the frames of an
/// animation, or one large still. Any thread may call it.
package protocol PictureSource: AnyObject {
  /// The first frame, small enough to keep. It stands in until a feed has delivered.
  var preview: Image { get }

  /// A frame at its full size, which the source then keeps.
  func whole(frame: Int) -> Image

  /// What a feed has decoded is freed with it.
  func makeFeed(reducedBy reduction: Reduction) -> any PictureFeed
}

/// Decodes a source's frames at one size, ahead of the thread that takes them.
package protocol PictureFeed: AnyObject {
  /// The frame, which may be reduced less than was asked. Unless the call `waits`, it may give an earlier frame that
  /// comes after the one now `shown`, or nil.
  func take(_ frame: Int, after shown: Int?, waits: Bool) -> (image: Image, frame: Int)?

  /// Says which frames are wanted now, so that they and those that follow are decoded, and others freed.
  func prepare(_ frames: [Int])
}
