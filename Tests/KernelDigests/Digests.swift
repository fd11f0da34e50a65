// Gives each kernel seeded jobs, and prints a digest of what each job wrote. KernelTests holds the kernels to their
// definitions, but cannot be built for ARM. Tests/Program/arm compares this program's output on each processor.

import CSystem
import VitrineKernelsBase

@_cdecl("KernelDigests_main")
public func main() -> Int32 {
  var jobs = Jobs(kernels: kernelTable())
  for (name, run) in Jobs.all {
    for seed in 0..<2000 {
      jobs.reset(seed: seed)
      run(&jobs)
      print("\(name) \(seed) \(jobs.digest)")
    }
  }
  return 0
}

/// The device's options for the linker send Swift's allocations here.
@_cdecl("__wrap_posix_memalign")
public func allocate(_ memory: UnsafeMutablePointer<UnsafeMutableRawPointer?>, _ alignment: Int, _ size: Int) -> Int32 {
  memory.pointee = aligned_alloc(alignment, size)
  return 0
}
