import CProcessor
@_exported import VitrineKernels
import VitrineKernelsBase

#if arch(x86_64)
  import VitrineKernelsV3
  import VitrineKernelsV4
#endif

/// A build of the kernels. All give the same bytes.
public enum InstructionSet: Int, CaseIterable, Sendable {
  /// This is SSE2 on x86-64, and NEON on ARM.
  case baseline = 1
  case avx2 = 3
  case avx512 = 4

  /// The instruction sets that this processor can run, slowest first.
  public static var supported: [InstructionSet] { allCases.filter { $0.rawValue <= vitrine_processor_level() } }

  /// The fastest instruction set that this processor can run.
  public static var best: InstructionSet { supported.last ?? .baseline }

  package var kernels: KernelTable {
    precondition(rawValue <= vitrine_processor_level(), "this processor lacks the instruction set")
    #if arch(x86_64)
      if self == .avx2 { return VitrineKernelsV3.kernelTable() }
      if self == .avx512 { return VitrineKernelsV4.kernelTable() }
    #endif
    return VitrineKernelsBase.kernelTable()
  }
}
