import Testing
import VitrineModel
import VitrineWidgets

@Suite struct StatusWidgetTests {
  @Test func eachPaintsWhatItsValueCovers() throws {
    let cases: [(keys: String, lit: [(Int, Int)], dark: [(Int, Int)])] = [
      ("bar, value: 0.75, trackColor: none", [(70, 50)], [(80, 50), (2, 2)]),
      ("gauge, min: 10, max: 30, value: 20, trackColor: none", [(6, 50), (48, 6)], [(94, 50), (50, 94), (50, 50)]),
      ("sparkline, samples: [0, 5, 10], capacity: 3, lineWidth: 8", [(5, 95), (50, 50), (95, 5)], [(5, 5)]),
      ("sparkline, samples: [3], lineWidth: 8", [(96, 50)], [(50, 50)]),
    ]
    for (keys, lit, dark) in cases {
      let picture = try load("sublayers: [{type: \(keys), color: white}]").show(100, 100).picture
      #expect(
        lit.allSatisfy { picture[$0, $1] == 0xFFFF_FFFF } && dark.allSatisfy { picture[$0, $1] == 0xFF00_0000 },
        "\(keys)")
    }
  }

  @Test func aFullLogScrollsUp() throws {
    let scene = try load("values: {line: a}\nsublayers: [{name: log, type: log, lines: $line, fontSize: 20}]")
    let screen = scene.show(100, 84)
    func rows() -> [String] {
      screen["log"].sublayers.compactMap { $0 as? TextLayer }.filter { !$0.isHidden }
        .map { "\($0.string)@\(Int($0.frame.minY))" }.sorted()
    }
    #expect(rows() == ["a@0"])
    for text in ["b", "c", "d"] { try scene.set(["line": text], animated: true) }
    screen.run(to: 0)
    #expect(rows() == ["a@0", "b@28", "c@56", "d@84"])
    screen.run(to: 1)
    #expect(rows() == ["b@0", "c@28", "d@56"])
  }

  @Test func aRowFillsItsWidthWithOneLine() throws {
    let screen = try load("sublayers: [{name: row, type: valueRow, label: IP, value: 10.0.0.1}]").show(300, 100)
    let row = try #require(screen["row"] as? ValueRow)
    #expect(row.frame.width == 300 && row.frame.height == row.label.frame.height && row.value.frame.maxX == 300)
  }

  @Test func hugeNumbersAreHarmless() throws {
    let keys = [
      "gauge, value: N, max: N, sweep: N, thickness: N", "bar, value: N, cornerRadius: 1e308", "spinner, thickness: N",
      "sparkline, samples: [N, 1e308, -1e308], lineWidth: N", "log, lines: [a], fontSize: N",
      "valueRow, label: a, fontSize: N", "text, text: a, width: N, fontSize: 100% + N, cornerRadius: N% + N",
      "qrCode, text: a, width: N", "statusLight, height: N", "shape, path: M0 0 L1 1, viewBox: [1, 1], width: N",
    ]
    for number in ["0", "1e-300", "1e308"] {
      let layers = keys.map { "{type: \($0.replacing("N", with: number))}" }.joined(separator: ",")
      #expect(try load("sublayers: [\(layers)]").show(20, 20).pixels.count == 400)
    }
  }
}
