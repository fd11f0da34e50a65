import Testing
import VitrineControl
import VitrineModel

@Suite struct NotationTests {
  @Test func timesTakeEveryUnitOfAScene() {
    let time = Notation.time(atMost: 3600)
    for text in ["90", "90s", "90 S", "90000ms", "1.5min", "1.5m", "0.025h", "9e1"] {
      #expect(time.parse(text) == 90_000_000_000, "\(text)")
    }
    #expect(time.parse("1h") == 3_600_000_000_000)
    for text in ["", "s", "-1", "61min", "1e999", "nan", "1,5", "1:30", "2 days", "50%"] {
      #expect(time.parse(text) == nil, "\(text)")
    }
  }

  @Test func aPrintedTimeIsReadBackExactly() {
    let texts: [Nanoseconds: String] = [
      0: "0", 1: "0.000000001", 1_250_000_000: "1.25", 10_000_000_000: "10", 3_599_999_999_999: "3599.999999999",
    ]
    for (time, text) in texts {
      #expect(time.secondsText == text)
      #expect(Notation.time(atMost: 3600).parse(text) == time)
    }
    #expect(Nanoseconds(16_666_667).millisecondsText() == "16.667")
  }

  @Test func sizesAndRegions() {
    for text in ["800x480", "800X480", "800×480", "800 x 480"] {
      #expect(Notation.size.parse(text) == PixelSize(width: 800, height: 480), "\(text)")
    }
    for text in ["800", "800x", "x480", "0x1", "-1x1", "1x2x3", "1.5x2", "16385x1", "9999x9999"] {
      #expect(Notation.size.parse(text) == nil, "\(text)")
    }
    #expect(Notation.region.parse("4x5+6+7") == PixelRect(x: 6, y: 7, width: 4, height: 5))
    for text in ["4x5", "4x5+6", "4x5+-1+0", "4x5+0+16384"] { #expect(Notation.region.parse(text) == nil, "\(text)") }
  }

  @Test func flags() {
    for text in ["yes", "True", "ON", " 1 "] { #expect(Notation.flag.parse(text) == true, "\(text)") }
    for text in ["no", "FALSE", "Off", "0"] { #expect(Notation.flag.parse(text) == false, "\(text)") }
    for text in ["", "-1", "2", "n_o", "maybe"] { #expect(Notation.flag.parse(text) == nil, "\(text)") }
  }

  @Test func decimals() {
    #expect(2.5.decimalText(decimals: 0) == "3")
    #expect(0.05.decimalText(decimals: 3) == "0.050")
    #expect((-0.004).decimalText(decimals: 2) == "0.00")
    #expect(7.0.decimalText(decimals: 1, digits: 3) == "007.0")
    #expect((-1_234_567.891).decimalText(decimals: 2, isGrouped: true) == "-1,234,567.89")
    #expect(999.999.decimalText(decimals: 2, isGrouped: true) == "1,000.00")
    #expect(1e30.decimalText(decimals: 2) == "1e+30")
  }
}
