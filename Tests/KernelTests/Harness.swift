import Foundation
import TestSupport
import Testing
import VitrineRaster

/// One job for a kernel, and the same job spelled out pixel by pixel. Both start from a copy of `memory`.
struct Trial {
  var memory: Memory
  var kernel: (KernelTable, UnsafeMutableRawPointer) -> Void
  var definition: (UnsafeMutableRawPointer) -> Void
}

/// Checks seeded trials on every instruction set that this processor has. Bytes outside the job must stay untouched.
func check(cases: Int = 30, location: SourceLocation = #_sourceLocation, _ makeTrial: (inout Seeded) -> Trial) {
  var changedAny = false
  for seed in 0..<cases {
    var random = Seeded(state: UInt64(seed))
    let trial = makeTrial(&random)
    let expected = trial.memory.copy()
    trial.definition(expected.base)
    changedAny = changedAny || expected != trial.memory
    for instructionSet in InstructionSet.supported {
      let actual = trial.memory.copy()
      trial.kernel(instructionSet.kernels, actual.base)
      let firstDifference = zip(actual.bytes, expected.bytes).enumerated().first { $1.0 != $1.1 }
      guard let firstDifference else { continue }
      Issue.record("seed \(seed) on \(instructionSet): \(firstDifference)", sourceLocation: location)
      return
    }
  }
  #expect(changedAny, sourceLocation: location)
}

#if arch(x86_64)
  /// A build that was wrongly thought unsupported would go untested. One that really is unsupported is named in the
  /// log.
  @Test func theBuildsComparedAreThoseThatTheKernelReports() throws {
    let flags = Set(try String(contentsOfFile: "/proc/cpuinfo", encoding: .utf8).split(whereSeparator: \.isWhitespace))
    #expect(InstructionSet.supported.contains(.avx2) == flags.isSuperset(of: ["avx2", "bmi2", "fma", "movbe"]))
    #expect(InstructionSet.supported.contains(.avx512) == flags.isSuperset(of: ["avx512bw", "avx512dq", "avx512vl"]))
    for missing in InstructionSet.allCases where !InstructionSet.supported.contains(missing) {
      print("Not compared, as this processor cannot run it: \(missing)")
    }
  }
#endif
