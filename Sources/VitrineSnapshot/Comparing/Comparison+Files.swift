import VitrineAssets
import VitrineModel
import VitrineSystem

extension Comparison {
  /// Compares the pictures in two files, as `vitrine diff` does.
  package init(expectedFile: String, actualFile: String, tolerance: Tolerance) throws(VitrineError) {
    func read(_ path: String) throws(VitrineError) -> (bytes: [UInt8], image: Image) {
      let bytes = try VitrineError.wrapping { () throws(FileError) in
        try Files.read(path, limit: Image.maximumFileSize)
      }
      return (bytes, try VitrineError.wrapping { () throws(AssetError) in try Image.decodeWhole(bytes, name: path) })
    }
    let expected = try read(expectedFile)
    let actual = try read(actualFile)
    // The decoder sees only the first frame, which must not pass for the whole.
    if expected.bytes != actual.bytes && [expected.bytes, actual.bytes].contains(where: AnimatedPNG.isAnimated) {
      throw VitrineError(
        "the files differ, and hold an animation; to compare its frames, render them with -o frame%04d.png")
    }
    try self.init(expected: expected.image, actual: actual.image, tolerance: tolerance)
  }

  /// The outcome as a test's verdict, with the pictures if they differ.
  package var verdict: Verdict { matches ? .passed : .failed(summary, FailurePictures(self)) }
}
