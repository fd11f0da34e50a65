import VitrineRaster
import VitrineSystem

/// The build of the pixel kernels that every screen paints with: the fastest, unless `VITRINE_ISA` names others.
package struct InstructionSetChoice: Sendable {
  package static let current = InstructionSetChoice(request: Environment["VITRINE_ISA"])

  let instructionSet: InstructionSet
  /// Why the request could not be met. A display makes do with the fastest kernels; a test must not.
  package private(set) var problem: String?

  private init(request: String?) {
    let found = InstructionSet.supported.first { Self.name(of: $0) == request?.lowercased() }
    instructionSet = found ?? .best
    guard let request, found == nil else { return }
    let names = InstructionSet.supported.map(Self.name).joined(separator: ", ")
    problem = "VITRINE_ISA is \(request), and this processor has \(names)"
  }

  /// The name as `VITRINE_ISA` spells it.
  package var name: String { Self.name(of: instructionSet) }

  private static func name(of set: InstructionSet) -> String {
    switch set {
    #if arch(x86_64)
      case .baseline: "sse2"
    #else
      case .baseline: "neon"
    #endif
    case .avx2: "avx2"
    case .avx512: "avx512"
    }
  }
}
