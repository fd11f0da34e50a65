import CSystem
import FakeKernel
import Testing
import VitrineDisplay
import VitrineKMS
import VitrineModel

/// Commits that fail, and events that never come.
struct FaultTests {
  let rig = Rig()
  var kernel: FakeKernel { rig.kernel }

  @Test(arguments: [true, false]) func recoversFromEachErrorAtEachStep(isAtomic: Bool) {
    for call in [FakeGPU.Call.open, .resources, .createDumb, .modeSet, .flip] {
      for code in [EBUSY, EINVAL, EACCES, EPERM, ENOENT, ENOMEM, ENOSPC, ENODEV, EIO] {
        let rig = Rig()
        let gpu = rig.kernel.addGPU {
          $0.isAtomic = isAtomic
          $0.faults[call] = [code, code]
        }
        rig.keepDrawing(1)
        rig.keepDrawing(2)
        #expect(gpu.shade() == 2 && gpu.violations.isEmpty && gpu.bufferCount <= 2, "\(call) \(code) \(gpu.violations)")
      }
    }
  }

  @Test func keepsABusyFrameAndRetriesWithoutSpinning() {
    let gpu = kernel.addGPU()
    rig.draw(1)
    gpu.faults[.flip] = Array(repeating: EBUSY, count: 10)
    rig.draw(2, thenRun: 40)
    #expect(gpu.shade() == 1 && !rig.display.outputs[0].canPresent && !gpu.faults[.flip]!.isEmpty)
    kernel.run(milliseconds: 100)
    expectShows(gpu, 2)
    #expect(gpu.modeSets == 1)
  }

  @Test func aDriverThatAlwaysFailsIsTriedOnceASecond() {
    let gpu = kernel.addGPU { $0.faults[.modeSet] = Array(repeating: EINVAL, count: 1000) }
    for _ in 0..<3000 { rig.draw(1, thenRun: 10) }
    #expect((10...40).contains(1000 - gpu.faults[.modeSet]!.count))
    #expect(kernel.messages.count < 20, "the log repeats itself")
  }

  @Test func usesFewerAndThenSmallerBuffersWhenMemoryIsShort() {
    let full = 128 * 4 * 64
    for (limit, expected) in [
      (2 * full, "128x64 xrgb8888 2"), (full, "128x64 xrgb8888 1"), (full / 2, "128x64 rgb565 1"),
      (full / 4, "64x32 xrgb8888 1"),
    ] {
      let rig = Rig()
      let gpu = rig.kernel.addGPU { $0.memoryLimit = limit }
      gpu.plug([size(128, 64), size(64, 32)])
      rig.draw(1)
      rig.draw(2)
      #expect(rig.infos.map { "\($0.size) \($0.format.name) \($0.bufferCount)" } == [expected])
      expectShows(gpu, 2)
    }
  }

  /// Each screen passes the test alone, as two on one DisplayPort hub do.
  @Test(arguments: [true, false]) func aLackOfBandwidthCostsAModeButNoBuffer(isAtomic: Bool) {
    let gpu = kernel.addGPU(monitors: [nil, nil]) {
      $0.isAtomic = isAtomic
      $0.bandwidth = 64 * 48 + 32 * 24
      for port in 0...1 { $0.plug([size(64, 48), size(32, 24)], into: port) }
    }
    rig.keepDrawing(1)
    #expect(rig.infos.map { "\($0.size) \($0.bufferCount)" } == ["64x48 2", "32x24 2"])
    for port in 0...1 { expectShows(gpu, 1, on: port) }
  }

  @Test func videoMemoryThatRunsOutAtTheCommitCostsABuffer() {
    let gpu = kernel.addGPU { $0.faults[.modeSet] = [ENOSPC, ENOSPC] }
    rig.keepDrawing(1)
    expectShows(gpu, 1)
    #expect(rig.infos.map { "\($0.format.name) \($0.bufferCount)" } == ["xrgb8888 1"])
  }

  @Test func aPassingFaultCostsNeitherABufferNorTheFormat() {
    let cases: [(call: FakeGPU.Call, framesBefore: Int, codes: [Int32])] = [
      (.flip, 3, [ENOMEM]), (.flip, 1, Array(repeating: EBUSY, count: 300)),
      (.modeSet, 0, Array(repeating: EBUSY, count: 300)), (.modeSet, 0, [ENOSPC]),
    ]
    for (call, framesBefore, codes) in cases {
      let rig = Rig()
      let gpu = rig.kernel.addGPU()
      for _ in 0..<framesBefore { rig.draw(1) }
      gpu.faults[call] = codes
      rig.keepDrawing(2)
      expectShows(gpu, 2)
      #expect(rig.infos.map { "\($0.format.name) \($0.bufferCount)" } == ["xrgb8888 2"], "\(call) \(codes[0])")
    }
  }

  @Test(arguments: [1, 2]) func comingBackNeedsNoMoreMemory(buffers: Int) {
    let gpu = kernel.addGPU { $0.memoryLimit = buffers * 256 * 48 }
    rig.draw(1)
    let infos = rig.infos
    for use in [DisplayUse.blanked, .released] {
      rig.setUse(use)
      rig.setUse(.shown)
      rig.draw(2)
      rig.draw(3)
      expectShows(gpu, 3)
      #expect(rig.infos == infos && infos[0].bufferCount == buffers && gpu.blackouts == 0)
    }
    // The old picture has to make room for another monitor's buffers.
    gpu.plug([size(60, 48)])
    rig.hotplug()
    #expect(rig.infos.map(\.bufferCount) == [buffers])
  }

  @Test func aDriverThatCannotFlipGetsOneBufferAndDirtyRectangles() {
    let gpu = kernel.addGPU {
      $0.isAtomic = false
      $0.faults[.flip] = Array(repeating: EINVAL, count: 100)
    }
    rig.keepDrawing(1)
    rig.draw(2)
    expectShows(gpu, 2)
    #expect(rig.infos[0].bufferCount == 1 && gpu.updates.last?.clips != nil && gpu.blackouts == 0)
    gpu.faults[.dirty] = [ENOSYS]
    let output = rig.display.outputs[0]
    rig.draw(3)
    #expect(rig.display.outputs[0] === output)
  }

  @Test func goesOnAfterALostEvent() {
    let gpu = kernel.addGPU()
    rig.draw(1)
    gpu.eventsToLose = 1
    rig.draw(2, thenRun: 100)
    #expect(!rig.display.outputs[0].canPresent)
    kernel.run(milliseconds: 500)
    rig.draw(3)
    expectShows(gpu, 3)
  }

  @Test func aThirdBufferTakesAFrameWhileAFlipIsPending() {
    rig.options.bufferCount = 3
    let gpu = kernel.addGPU()
    for byte: UInt8 in 1...4 { rig.draw(byte, thenRun: 0) }
    kernel.run(milliseconds: 100)
    expectShows(gpu, 3)
    #expect(gpu.updates.count == 3)
  }
}
