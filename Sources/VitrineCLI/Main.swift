import CSystem
import VitrineSystem

#if hasFeature(Embedded)
  /// Seeds Swift's hash tables and names drafts of files. The C library's own waits for the kernel to gather entropy,
  /// which takes a second or more early in a boot.
  @_cdecl("__wrap_arc4random_buf")
  public func fillWithRandomBytes(_ bytes: UnsafeMutableRawPointer, _ count: Int) {
    // Linux before 5.6 lacks the first flag.
    for flag in [GRND_INSECURE, GRND_NONBLOCK] where getrandom(bytes, count, UInt32(flag)) == count { return }
  }
#endif

/// Embedded Swift has no `CommandLine`, so the program has a C entry point. SwiftPM links `main` to this name.
@_cdecl("VitrineCLI_main")
public func main(_ count: Int32, _ values: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?) -> Int32 {
  #if hasFeature(Embedded)
    // Its fatal errors go to standard output, and would be lost in the buffer.
    vitrine_unbuffer_stdout()
    CrashHandler.install()
  #endif
  // A write past `ulimit -f` is then an error like a full disk, and not the end of the process.
  vitrine_ignore_signal(SIGXFSZ)
  let words = UnsafeBufferPointer(start: values, count: Int(count)).map { String(cString: $0!) }
  // Under these names it stands in for Plymouth's programs.
  let name = FilePath.name(of: words.first ?? "")
  return Program.run((name == "plymouthd" || name == "plymouth" ? [name] : []) + words.dropFirst())
}
