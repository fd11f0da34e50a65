import Testing
import VitrineModel

@Suite struct SVGPathTests {
  @Test func commandsBecomeElements() throws {
    #expect(
      try svg("M1 2 L3 4 C5 6 7 8 9 10 Z").elements == [
        .move(to: point(1, 2)), .line(to: point(3, 4)),
        .curve(to: point(9, 10), control1: point(5, 6), control2: point(7, 8)), .closeSubpath,
      ])
    #expect(try svg(" \r\n\t").isEmpty)
  }

  @Test func shorthandsMeanWhatTheSpecificationSays() throws {
    let cases: [(String, String)] = [
      ("m1 2 3 4 5 6", "M1 2 L4 6 L9 12"), ("M1,2h3v4H0V1", "M1 2 L4 2 L4 6 L0 6 L0 1"),
      ("M.5.5-1-1e1+2.,3", "M0.5 0.5 L-1 -10 L2 3"), ("M1 1 h4 z l2 2", "M1 1 L5 1 Z M1 1 L3 3"),
      ("M1 1 h4 z m2 2 h1", "M1 1 L5 1 Z M3 3 L4 3"), ("M0 0 q3 3 6 0 t6 0", "M0 0 C2 2 4 2 6 0 C8 -2 10 -2 12 0"),
      ("M0 0 c0 1 2 3 4 3 s4 1 4 2", "M0 0 C0 1 2 3 4 3 C6 3 8 4 8 5"), ("M1 1 S2 3 4 5", "M1 1 C1 1 2 3 4 5"),
      ("M0 0 Q3 3 6 0 S7 1 8 0", "M0 0 C2 2 4 2 6 0 C6 0 7 1 8 0"), ("M0 0a5 5 0 0110 0", "M0 0 A5,5,0,0,1,10,0"),
      ("M0 0 A0 5 0 0 1 10 0", "M0 0 L10 0"), ("M0 0 h1 A5 5 0 1 1 1 0", "M0 0 h1"),
      ("M0 0 A-5 -5 0 0 1 10 0", "M0 0 A5 5 0 0 1 10 0"),
    ]
    for (short, long) in cases {
      #expect(try svg(short) == svg(long))
    }
  }

  /// The ends lie on circles of radius 10 about (0, 0) and (10, 10).
  @Test func arcsPassThroughTheirMiddle() throws {
    let cases: [(String, Point)] = [
      ("10 10 0 0 1", point(7.071, 7.071)), ("10 10 0 0 0", point(2.929, 2.929)),
      ("10 10 0 1 0", point(-7.071, -7.071)),
      ("10 10 30 1 1", point(17.071, 17.071)), ("1 1 0 0 1", point(10, 10)), ("2 1 -45 0 1", point(7.5, 7.5)),
    ]
    for (arguments, middle) in cases {
      #expect(try isNear(PathMeasure(svg("M10 0 A\(arguments) 0 10")).point(at: 0.5), middle, within: 0.01))
    }
  }

  @Test func errorsGiveTheOffsetAndCause() {
    let cases: [(String, Int, SVGPathError.Cause)] = [
      ("L1 2", 0, SVGPathError.Cause.expectedMove), ("M1", 2, .expectedNumber), ("M,1 2", 1, .expectedNumber),
      ("M1 2 X3", 5, .expectedCommand), ("M1 2 Z 3", 7, .expectedCommand), ("M1 2,", 5, .expectedNumber),
      ("M1,,2", 3, .expectedNumber), ("M0 0 A1 1 0 2 0 1 1", 12, .expectedFlag), ("M0 1e999", 3, .numberOutOfRange),
      ("M0 0 é", 5, .expectedCommand),
    ]
    for (data, offset, cause) in cases {
      let error = #expect(throws: SVGPathError.self) { try Path(svg: data) }
      #expect(error?.offset == offset && error?.cause == cause)
    }
  }
}
