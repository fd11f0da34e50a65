import CSystem
import Testing
import VitrineModel
import VitrineRuntime

/// A runtime shares its thread and its loop with the rest of a program. Signals are the whole process's, so these tests
/// take turns.
@Suite(.serialized) struct SharingTests {
  var options = DisplayOptions()

  init() {
    options.backend = .offscreen
    options.mode.fallback = .size(size(8, 8))
  }

  var blockedStopSignals: [Int32] {
    var mask = sigset_t()
    pthread_sigmask(SIG_BLOCK, nil, &mask)
    return [SIGINT, SIGTERM].filter { sigismember(&mask, $0) == 1 }
  }

  func makeRuntime(showing tree: LayerTree, on loop: EventLoop) -> Runtime {
    Runtime(options: options, loop: loop) {
      tree.resize(to: $0)
      return ScreenContent(tree: tree)
    }
  }

  @Test func aProgramShowsALayerAndStopsFromACompletion() {
    let tree = LayerTree(root: Layer())
    let runtime = Runtime(showing: tree, options: options)
    var pixel: UInt32?
    let finish = {
      pixel = runtime.snapshot()?[7, 7]
      runtime.stop()
    }
    tree.transaction(duration: 0.01, completion: finish) { tree.root.backgroundColor = Color(hex: 0xFF0000) }
    runtime.run()
    #expect(pixel == 0xFFFF_0000)
  }

  @Test func signalsActAgainOnceTheLastRuntimeHasClosed() {
    let loop = EventLoop(clock: .virtual)
    let runtimes = (0..<2).map { _ in makeRuntime(showing: LayerTree(root: Layer()), on: loop) }
    runtimes[0].close()
    #expect(blockedStopSignals == [SIGINT, SIGTERM])
    runtimes[1].stop()
    runtimes[1].run()
    withExtendedLifetime(runtimes) { #expect(blockedStopSignals.isEmpty) }
  }

  @Test func twoRuntimesShareALoop() {
    let loop = EventLoop(clock: .virtual)
    let trees = (0..<2).map { _ in LayerTree(root: Layer()) }
    let runtimes = trees.map { makeRuntime(showing: $0, on: loop) }
    var finished: [Int] = []
    func fade(_ index: Int, to color: Color, then next: @escaping () -> Void = {}) {
      let finish = {
        finished.append(index)
        next()
      }
      trees[index].transaction(duration: 0.1, completion: finish) { trees[index].root.backgroundColor = color }
    }
    loop.run(until: .milliseconds(100))
    // The second runtime's completion changes the first's layers after the first has had its turn.
    fade(1, to: .white) { fade(0, to: .white) }
    loop.run(until: .seconds(1))
    #expect(finished == [1, 0] && runtimes.allSatisfy { $0.screens[0].statistics.shown > 5 })

    runtimes[1].close()
    fade(0, to: .black)
    loop.run(until: .seconds(2))
    #expect(finished == [1, 0, 0])
  }
}
