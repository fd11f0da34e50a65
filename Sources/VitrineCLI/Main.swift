import CSystem
import VitrineSystem

/// Embedded Swift has no `CommandLine`, so the program has a C entry point. SwiftPM links `main` to this name.
@_cdecl("VitrineCLI_main")
public func main(_ count: Int32, _ values: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?) -> Int32 {
  #if hasFeature(Embedded)
    // Its fatal errors go to standard output, and would be lost in the buffer.
    vitrine_unbuffer_stdout()
    CrashHandler.install()
  #endif
  let words = UnsafeBufferPointer(start: values, count: Int(count)).map { String(cString: $0!) }
  // Under these names it stands in for Plymouth's programs.
  let name = FilePath.name(of: words.first ?? "")
  return Program.run((name == "plymouthd" || name == "plymouth" ? [name] : []) + words.dropFirst())
}
