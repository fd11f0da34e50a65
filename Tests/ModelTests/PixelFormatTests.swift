import Testing
import VitrineModel

@Suite struct PixelFormatTests {
  private func format(_ bytes: Int, _ red: (Int, Int), _ green: (Int, Int), _ blue: (Int, Int)) -> PixelFormat? {
    PixelFormat(
      bytesPerPixel: bytes, red: .init(shift: red.0, bits: red.1), green: .init(shift: green.0, bits: green.1),
      blue: .init(shift: blue.0, bits: blue.1))
  }

  @Test func realLayoutsAreAccepted() {
    #expect(format(2, (11, 5), (5, 6), (0, 5)) == .rgb565 && format(3, (16, 8), (8, 8), (0, 8)) == .rgb888)
    #expect(format(4, (24, 8), (16, 8), (8, 8)) != nil && format(2, (2, 1), (1, 1), (0, 1)) != nil)
  }

  @Test func layoutsThatCannotBeStoredAreRefused() {
    for bytes in [.min, 0, 1, 5, 8, .max] { #expect(format(bytes, (5, 3), (2, 3), (0, 2)) == nil) }
    for red in [(11, 0), (11, -1), (11, 6), (12, 5), (-1, 5), (10, 5), (.max, 5), (11, .max), (11, .min)] {
      #expect(format(2, red, (5, 6), (0, 5)) == nil, "\(red)")
    }
    #expect(format(4, (16, 9), (8, 8), (0, 8)) == nil)
  }
}
