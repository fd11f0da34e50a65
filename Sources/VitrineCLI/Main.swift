import CSystem
import VitrineSystem

/// Embedded Swift has no `CommandLine`, so the program has a C entry point. SwiftPM links `main` to this name.
@_cdecl("VitrineCLI_main")
public func main(_ count: Int32, _ values: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?) -> Int32 {
  #if hasFeature(Embedded)
    CrashHandler.install()
  #endif
  // A heap for each thread would hold on to what a background job has freed.
  mallopt(M_ARENA_MAX, 1)
  // A write past `ulimit -f` is then an error like a full disk, and not the end of the process.
  vitrine_ignore_signal(SIGXFSZ)
  let words = UnsafeBufferPointer(start: values, count: Int(count)).map { String(cString: $0!) }
  // Under these names the program stands in for Plymouth's programs.
  let name = FilePath.name(of: words.first ?? "")
  return Program.run((name == "plymouthd" || name == "plymouth" ? [name] : []) + words.dropFirst())
}
