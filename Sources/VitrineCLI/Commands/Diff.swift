import VitrineAssets
import VitrineControl
import VitrineSnapshot
import VitrineSystem

extension Command {
  static var diff: Command {
    let output = Option(name: "out", letter: "o", value: "FILE", help: "Write the amplified difference as a PNG")
    let channel = Option(name: "tolerance", value: "N", help: "Let each channel be off by this much (default: 0)")
    let pixels = Option(name: "allow", value: "N", help: "Let this many pixels differ (default: 0)")
    let ignore = Option(name: "ignore", value: "WxH+X+Y", help: "Leave a region out; may be repeated")
    return Command(
      name: "diff", operands: "EXPECTED ACTUAL", operandCount: 2...2, summary: "Compare two pictures, pixel for pixel",
      details: "The exit status is 1 if they differ, in size or in any pixel.",
      options: [output, channel, pixels, ignore, .report]
    ) { arguments throws(Failure) in
      let tolerance = Tolerance(
        channel: try arguments.integer(channel, in: Tolerance.channelRange) ?? 0,
        pixels: try arguments.integer(pixels, in: 0...Image.maximumPixelCount) ?? 0,
        ignoring: try arguments.all(ignore, expected: PixelRect.notation) { PixelRect(text: $0) })
      for path in arguments.texts(output) { try checkPictureName(path) }
      try checkOutputs(arguments.texts(output) + arguments.texts(.report), areNoneOf: arguments.operands)
      let comparison = try compare(arguments.operands[0], arguments.operands[1], tolerance: tolerance)
      if let path = arguments.texts(output).last, let picture = comparison.differencePicture() {
        try save(picture, to: path)
      }
      if let path = arguments.texts(.report).last {
        let verdict = comparison.matches ? Verdict.passed : .failed(comparison.summary, Evidence(comparison))
        let result = TestResult(group: arguments.operands[0], name: "and " + arguments.operands[1], verdict: verdict)
        try save([result].htmlReport(title: "vitrine diff"), to: path)
      }
      guard comparison.matches else { throw .job(comparison.summary) }
    }
  }
}

private func compare(_ expected: String, _ actual: String, tolerance: Tolerance) throws(Failure) -> Comparison {
  func read(_ path: String) throws(Failure) -> (bytes: [UInt8], image: Image) {
    let bytes = try Failure.wrapping { () throws(FileError) in try Files.read(path, limit: Image.maximumFileSize) }
    return (bytes, try Failure.wrapping { () throws(AssetError) in try Image.decode(bytes, name: path) })
  }
  let (old, new) = (try read(expected), try read(actual))
  // The decoder sees only the first frame, which must not pass for the whole.
  if old.bytes != new.bytes && (AnimatedPNG.isAnimated(old.bytes) || AnimatedPNG.isAnimated(new.bytes)) {
    throw .job("the files differ, and hold an animation; to compare its frames, render them with -o frame%04d.png")
  }
  return try Failure.wrapping { () throws(VitrineError) in
    try Comparison(expected: old.image, actual: new.image, tolerance: tolerance)
  }
}
