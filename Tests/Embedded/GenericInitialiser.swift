// A class cannot have a generic designated initialiser. A convenience one may be generic.
// Symptom: failed

#if LIBRARY
  open class Total {
    public let value: Int

    #if WORKAROUND
      public init(value: Int) { self.value = value }
      public convenience init(of numbers: some Sequence<Int>) { self.init(value: numbers.reduce(0, +)) }
    #else
      public init(of numbers: some Sequence<Int>) { value = numbers.reduce(0, +) }
    #endif
  }
#else
  import Library

  @main enum Program {
    static func main() { print(Total(of: 1...3).value == 6) }
  }
#endif
