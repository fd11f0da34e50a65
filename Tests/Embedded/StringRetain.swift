// Retaining a short string does not return it, though the compiler relies on that. See tools/support/string-retain.c.
// Symptom: false

#if LIBRARY
  public func lengthen(_ text: String) -> String { text + text }
#else
  import Library

  @_extern(c, "swift_bridgeObjectRetain") func retain(_ object: UnsafeRawPointer) -> UnsafeRawPointer

  @main enum Program {
    static func main() {
      let secondWord = unsafeBitCast(lengthen("abcdef"), to: (Int, UnsafeRawPointer).self).1
      print(retain(secondWord) == secondWord)
    }
  }
#endif
