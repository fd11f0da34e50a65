import Testing
import VitrineAssets

/// The capacities are those of versions 1 and 40 in the standard's table, for bytes.
@Test func qrCodesHoldWhatTheStandardSays() {
  let capacities: [(QRCode.Correction, Int, Int)] = [
    (.low, 17, 2953), (.medium, 14, 2331), (.quartile, 11, 1663), (.high, 7, 1273),
  ]
  for (correction, smallest, largest) in capacities {
    let sides = [0, smallest, smallest + 1, largest, largest + 1, 65536].map {
      QRCode(String(repeating: "a", count: $0), correction: correction)?.modules.count
    }
    #expect(sides == [nil, 21, 25, 177, nil, nil])
  }
}
