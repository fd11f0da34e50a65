// Retaining a short string does not return it, though the compiler relies on that. See tools/support/string-retain.c.
// Symptom: false

#if LIBRARY
  public func lengthen(_ text: String) -> String { text + text }
#else
  import Library

  @_extern(c, "swift_bridgeObjectRetain") func retain(_ object: UnsafeRawPointer) -> UnsafeRawPointer

  @main enum Program {
    /// The compiler cannot see through this variable, so it does not put the argument in the result's place.
    @used nonisolated(unsafe) static var call: @convention(c) (UnsafeRawPointer) -> UnsafeRawPointer = retain

    static func main() {
      let secondWord = unsafeBitCast(lengthen("abcdef"), to: (Int, UnsafeRawPointer).self).1
      print(call(secondWord) == secondWord)
    }
  }
#endif
