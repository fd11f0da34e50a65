// Another module cannot destroy a noncopyable value unless its `deinit` is inlinable. See `SignalHold`.
// Symptom: deinit of non-copyable type not visible

#if LIBRARY
  #if WORKAROUND
    @frozen @usableFromInline package struct Owner: ~Copyable {
      @usableFromInline let name = 1
      package init() {}
      @inlinable deinit { print(name == 1) }
    }
  #else
    package struct Owner: ~Copyable {
      private var name = 1
      package init() {}
      deinit { print(name == 1) }
    }
  #endif
#else
  import Library

  @main enum Program {
    static func main() { _ = Owner() }
  }
#endif
