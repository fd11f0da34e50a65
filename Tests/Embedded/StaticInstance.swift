// A `static let` of a class type is made once in each module that uses it. See `ProcessLock`.
// Symptom: false

#if LIBRARY
  public final class Counter {
    public var value = 0

    #if WORKAROUND
      nonisolated(unsafe) public static var shared = (value: 0, ())
    #else
      nonisolated(unsafe) public static let shared = Counter()
    #endif
  }

  @export(interface) @inline(never) public func raise() { Counter.shared.value += 1 }
#else
  import Library

  @main enum Program {
    static func main() {
      raise()
      print(Counter.shared.value == 1)
    }
  }
#endif
