import Glibc
import TestSupport
import Testing
import VitrineModel

@Suite struct NumberTests {
  @Test func trigonometryAgreesWithTheCLibrary() {
    var random = Seeded(state: 1)
    var worstUnit = 0.0
    var worstAngle = 0.0
    for _ in 0..<5000 {
      let angle = random.number(-50...50)
      let vector = random.point(-9...9)
      worstUnit = max(worstUnit, (Point(angle: angle) - point(cos(angle), sin(angle))).length)
      worstAngle = max(worstAngle, abs(vector.angle - atan2(vector.y, vector.x)))
    }
    #expect(worstUnit < 2e-14 && worstAngle < 2e-15)
    #expect(Point(angle: .pi / 2) == point(0, 1) && Point(angle: -.pi) == point(-1, 0))
    #expect(!Point(angle: .infinity).isFinite && abs(Point(angle: 1e300).length - 1) < 1e-15)
  }

  @Test func exponentialAgreesWithTheCLibrary() {
    #expect(stride(from: -699, to: 699, by: 0.37).allSatisfy { abs(exponential($0) / exp($0) - 1) < 2e-13 })
    #expect(exponential(-.infinity) == 0 && exponential(1e9) == .infinity && exponential(.nan).isNaN)
  }

  @Test func decimalsAgreeWithTheCLibrary() {
    var random = Seeded(state: 2)
    for _ in 0..<2000 {
      let short = "\(random.next() % 1_000_000).\(random.next() % 100_000_000)e\(random.pick([-9, 0, 0, 7]))"
      #expect(DecimalScanner.number(short) == strtod(short, nil), "\(short)")
      let long = "-\(random.next()).\(random.next())E\(Int(random.number(-300...280)))"
      #expect(abs(DecimalScanner.number(long)! / strtod(long, nil) - 1) < 2e-15, "\(long)")
    }
  }

  @Test func decimalSyntax() {
    let valid = [
      "3.": 3, ".5": 0.5, "+1e+2": 100, "007": 7, "0.1000000000000000000000": 0.1, "1e99999999999999999999": .infinity,
      "1e-999": 0, "0e999": 0,
    ]
    for (text, value) in valid { #expect(DecimalScanner.number(text) == value, "\(text)") }
    for text in ["", ".", "-", "+-1", "1e", "1e+", "e5", " 1", "1 ", "1.2.3", "nan", "inf", "0x10", "1,5"] {
      #expect(DecimalScanner.number(text) == nil, "\(text)")
    }
  }
}
