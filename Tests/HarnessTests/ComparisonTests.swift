import Foundation
import Testing
import VitrineAssets
import VitrineTesting

@Suite struct ComparisonTests {
  @Test func theSlightestChangeOfAnyChannelFails() throws {
    for pixel: UInt32 in [0xFE80_8080, 0xFF81_8080, 0xFF80_7F80, 0xFF80_8081] {
      let comparison = try Comparison(expected: picture(), actual: picture(with: [(19, 9, pixel)]))
      #expect(!comparison.matches)
      #expect(comparison.summary == "1 pixel differs, by up to 1 of 255, within 1x1 at 19,9")
    }
  }

  @Test func sizesMustAgreeWhateverTheTolerance() throws {
    let comparison = try Comparison(expected: picture(20, 10), actual: picture(10, 20), tolerance: .init(pixels: 199))
    #expect(!comparison.matches && comparison.differencePicture() == nil)
    #expect(comparison.summary == "the sizes differ: expected 20x10, actual 10x20")
  }

  @Test func toleranceStopsExactlyAtItsLimits() throws {
    let actual = picture(with: [(2, 3, 0xFF85_8080), (10, 6, 0xFF80_8070)])
    let left = PixelRect(x: 0, y: 0, width: 3, height: 4)
    let right = PixelRect(x: 1, y: 2, width: 10, height: 99)
    let table: [(Tolerance, changed: Int, matches: Bool)] = [
      (.exact, 2, false), (.init(channel: 4), 2, false), (.init(channel: 5), 1, false), (.init(channel: 16), 0, true),
      (.init(pixels: 1), 2, false), (.init(pixels: 2), 2, true), (.init(ignoring: [left]), 1, false),
      (.init(ignoring: [right, left]), 0, true), (.init(ignoring: [right.offsetBy(dx: -1, dy: 0)]), 1, false),
    ]
    for (tolerance, changed, matches) in table {
      let comparison = try Comparison(expected: picture(), actual: actual, tolerance: tolerance)
      #expect(comparison.changedPixels == changed && comparison.matches == matches, "\(tolerance)")
    }
    #expect(try Comparison(expected: picture(), actual: actual).box == PixelRect(x: 2, y: 3, width: 9, height: 4))
  }

  @Test func aToleranceThatCouldNotFailIsRefused() {
    let half = PixelRect(width: 10, height: 10)
    let table: [(Tolerance, String)] = [
      (.init(channel: 255), "0 to 254"), (.init(channel: -1), "0 to 254"), (.init(pixels: -1), "0 to 199"),
      (.init(pixels: 200), "0 to 199"), (.init(pixels: 100, ignoring: [half]), "0 to 99"),
      (.init(ignoring: [half, half.offsetBy(dx: 10, dy: 0)]), "whole picture"),
      (.init(ignoring: [half.offsetBy(dx: 20, dy: 0)]), "no pixel"),
    ]
    for (tolerance, reason) in table {
      let message = complaint { _ = try Comparison(expected: picture(), actual: picture(), tolerance: tolerance) }
      #expect(message.contains(reason))
    }
  }

  @Test func theDifferenceShowsASlightChangeAtFullStrength() throws {
    let actual = picture(with: [(8, 5, 0xFF80_8081), (9, 5, 0xFF80_8090)])
    let tolerance = Tolerance(ignoring: [PixelRect(width: 1, height: 1)])
    let shown = try #require(Comparison(expected: picture(), actual: actual, tolerance: tolerance).differencePicture())
    let (red, yellow, cyan, grey, blue): (UInt32, UInt32, UInt32, UInt32, UInt32) =
      (0xFFFF_0000, 0xFFFF_FF00, 0xFF00_FFFF, 0xFF2A_2A2A, 0xFF2A_2A8A)
    #expect([shown[8, 5], shown[9, 5], shown[5, 5], shown[7, 5], shown[0, 0]] == [red, yellow, cyan, grey, blue])
  }

  @Test func everyTranslucentPixelSurvivesRecording() throws {
    var pixels: [UInt32] = []
    for alpha in 0...255 as ClosedRange<UInt32> {
      for level in 0...255 as ClosedRange<UInt32> { pixels.append(alpha << 24 | min(level, alpha) * 0x010101) }
    }
    let image = Image(width: 256, height: 256, pixels: pixels)
    #expect(try same(image, Image.decode(image.pngData(isCompact: true), name: "")))
  }

  @Test func referencesAreWrittenOnlyWhenAllowedAndNeeded() throws {
    try inScratchFolder { folder in
      let path = folder + "/new/a.png"
      func check(_ image: Image, _ recording: Recording) -> String {
        let policy = Reference.Policy(recording: recording, sources: InputFiles([]), inUse: InputFiles([]))
        return
          switch Reference(path: path, failureStem: folder + "/failures/a", policy: policy)
          .check(image, tolerance: .exact)
        {
        case .passed: "passed"
        case .recorded: "recorded"
        case .failed(let message, _): message
        }
      }
      let changed = picture(with: [(1, 1, 0xFF00_0000)])

      #expect(check(picture(), .nothing).contains("none is recorded") && Files.kind(at: path) == nil)
      #expect(check(picture(), .missing).contains("was recorded"))
      #expect(check(changed, .missing).hasPrefix("1 pixel differs"))
      #expect(try Files.list(folder + "/failures") == ["a.actual.png", "a.difference.png", "a.expected.png"])
      #expect(try same(Image.load(folder + "/failures/a.actual.png"), changed))

      // The same pixels in other bytes, as an optimiser would leave them.
      let bytes = picture().pngData(hasAlpha: true)
      try Files.write(bytes, to: path)
      #expect(check(picture(), .changed) == "passed")
      #expect(try Files.read(path, limit: 9999) == bytes && Files.list(folder + "/failures") == [])
      #expect(check(changed, .changed) == "recorded" && check(changed, .nothing) == "passed")

      try Files.write(Array("version https://git-lfs".utf8), to: path)
      #expect(check(picture(), .missing).contains("This is a Git LFS pointer"))
      #expect(check(picture(), .changed) == "recorded")
    }
  }
}
