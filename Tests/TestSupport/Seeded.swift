/// SplitMix64, so that a property test is the same on every run.
public struct Seeded: RandomNumberGenerator {
  private var state: UInt64
  private var choices: ArraySlice<UInt8> = []

  public init(state: UInt64) { self.state = state }

  /// For a fuzzer: while the bytes last, each decides one number, and no other.
  public init(choices: [UInt8]) { (state, self.choices) = (0, choices[...]) }

  public mutating func next() -> UInt64 {
    if let choice = choices.popFirst() { state = UInt64(choice) }
    state &+= 0x9E37_79B9_7F4A_7C15
    var mixed = (state ^ state >> 30) &* 0xBF58_476D_1CE4_E5B9
    mixed = (mixed ^ mixed >> 27) &* 0x94D0_49BB_1331_11EB
    return mixed ^ mixed >> 31
  }

  public mutating func number(_ range: ClosedRange<Double>) -> Double { .random(in: range, using: &self) }
  public mutating func whole(_ range: ClosedRange<Int>) -> Int { .random(in: range, using: &self) }
  public mutating func chance(_ share: Double) -> Bool { number(0...1) < share }
  public mutating func pick<T>(_ choices: [T]) -> T { choices[.random(in: choices.indices, using: &self)] }
}
