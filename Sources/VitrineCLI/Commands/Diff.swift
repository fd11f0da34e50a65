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
      let expected = arguments.operands[0]
      let actual = arguments.operands[1]
      let tolerance = Tolerance(
        channel: try arguments.integer(channel, in: Tolerance.channelRange) ?? 0,
        pixels: try arguments.integer(pixels, in: Tolerance.pixelRange) ?? 0,
        ignoring: try arguments.values(ignore, .region))
      let inputs = InputFiles([expected, actual])
      let picture = try arguments.destination(output, format: "png", sparing: inputs)
      let report = try arguments.destination(.report, format: "html", sparing: inputs)

      let comparison = try Failure.wrapping { () throws(VitrineError) in
        try Comparison(expectedFile: expected, actualFile: actual, tolerance: tolerance)
      }
      if let picture, let difference = comparison.differencePicture() { try picture.write(difference.pngData()) }
      if let report {
        let result = TestResult(group: expected, name: "and " + actual, verdict: comparison.verdict)
        try report.write([result].htmlReport(title: "vitrine diff"))
      }
      guard comparison.matches else { throw .job(comparison.summary) }
    }
  }
}
