// An object whose initialiser throws is never freed. See tools/support/device-link-options.
// Symptom: false

#if LIBRARY
  public struct Refusal: Error {}

  nonisolated(unsafe) public var refuses = true

  @inline(never) func check() throws(Refusal) { if refuses { throw Refusal() } }

  public final class Large {
    public var bytes = InlineArray<500, Int>(repeating: 0)
    public let name: Int

    @inline(never) public init() throws(Refusal) {
      try check()
      name = 1
    }
  }
#else
  import Library

  @_extern(c, "sbrk") func endOfHeap(_ growth: Int) -> Int

  nonisolated(unsafe) var kept: Large?

  @main enum Program {
    static func main() {
      let start = endOfHeap(0)
      for _ in 0..<10_000 { kept = try? Large() }
      print(endOfHeap(0) - start < 4 << 20)
    }
  }
#endif
