import CSystem
import VitrineModel
import VitrinePlayer
import VitrineScene
import VitrineSystem

/// Loads a daemon's scene in the background, one load at a time, and can watch its files for the next.
final class SceneLoader {
  /// Is asked as each load starts, to give the request the values that are to be taken over.
  var carryValues: (SceneRequest, _ changes: [ValueChange]) -> SceneRequest = { request, _ in request }
  /// The scene that was last chosen, which a reload reads again.
  private(set) var current: SceneRequest
  /// Is given the outcome of each load, even an overdue one, unless a later load has started.
  var onLoad: (Result<LoadedScene, LoadFailure>) -> Void = { _ in }

  /// What comes back from the background.
  private struct Outcome {
    var scene: Result<LoadedScene, LoadFailure>
    var watchedFiles: Set<String> = []
  }

  private struct Load {
    /// It is nil for a reload.
    let choice: SceneChoice?
    var completions: [(VitrineError?) -> Void]
  }

  private let first: SceneRequest
  private let loop: EventLoop
  private let watchesFiles: Bool
  private var watch: FileWatch?
  private var watchedFiles: Set<String> = []
  /// The load that is under way, after any that are overdue.
  private var jobs: [BackgroundJob] = []
  private var loadCount = 0
  /// Runs while a load is under way and not yet overdue.
  private var overdueTimer: EventLoop.Timer?
  private var waitingForThisLoad: [(VitrineError?) -> Void] = []
  private var nextLoads: [Load] = []

  /// A load is overdue after this many seconds, which is before a client gives up.
  private static var patience: Int64 { 8 }
  /// Each load that hangs holds a thread and its memory.
  private static var overdueLimit: Int { 4 }

  init(request: SceneRequest, loop: EventLoop, watchesFiles: Bool) {
    self.loop = loop
    self.watchesFiles = watchesFiles
    first = request
    current = request
    overdueTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
      Log.write(Self.overdue.description)
      finishLoad(with: Self.overdue)
    }
  }

  /// Loads the chosen scene, or the current one, as its files are now or later. `completion` is told of any failure,
  /// after `onLoad`.
  func load(_ choice: SceneChoice? = nil, completion: @escaping (VitrineError?) -> Void = { _ in }) {
    if choice == nil, let last = nextLoads.indices.last, nextLoads[last].choice == nil {
      nextLoads[last].completions.append(completion)
    } else {
      nextLoads.append(Load(choice: choice, completions: [completion]))
    }
    if overdueTimer?.deadline == nil { startLoad() }
  }

  private static var overdue: VitrineError {
    VitrineError("the scene's files have not been read within \(patience) seconds; it will show once they have")
  }

  private func startLoad() {
    let next = nextLoads.removeFirst()
    waitingForThisLoad = next.completions
    jobs.removeAll { !$0.isRunning }
    guard jobs.count < Self.overdueLimit else { return finishLoad(with: Self.overdue) }
    loadCount += 1
    overdueTimer?.fire(after: .seconds(Self.patience))
    let newWatch = makeWatch()
    let request = carryValues(next.choice == nil ? current : first, next.choice?.changes ?? [])
    let job = BackgroundJob(on: loop, keeping: newWatch.map { [$0.descriptor] } ?? []) {
      [choice = next.choice, watchedFiles] () -> Outcome in
      do throws(LoadFailure) {
        return Self.load(try choice?.redirect(request) ?? request, watching: watchedFiles, with: newWatch)
      } catch {
        for path in watchedFiles { newWatch?.add(path) }
        return Outcome(scene: .failure(error), watchedFiles: watchedFiles)
      }
    } completion: { [unowned(unsafe) self, number = loadCount] outcome in
      if number == loadCount { take(outcome, watchedBy: newWatch) }
    }
    jobs.append(job)
  }

  private func makeWatch() -> FileWatch? {
    do { return watchesFiles ? try FileWatch() : nil } catch {
      Log.write("cannot watch the scene's files: \(error.description)")
      return nil
    }
  }

  /// A file is watched before it is read, so that no save is missed. So a load that finds new files is repeated.
  private static func load(_ request: SceneRequest, watching known: Set<String>, with watch: FileWatch?) -> Outcome {
    // Compiling a scene frees several times what it keeps, and the heap would otherwise hold on to that.
    defer { malloc_trim(0) }
    var unwatched = known.union([request.name])
    var watched: Set<String> = []
    while true {
      for path in unwatched { watch?.add(path) }
      watched.formUnion(unwatched)
      let scene = Result { () throws(LoadFailure) in try request.load() }
      let files =
        switch scene {
        case .success(let loaded): Set(loaded.scene.sourceFiles.map { $0.path })
        case .failure(let failure): watched.union(failure.files)
        }
      unwatched = files.subtracting(watched)
      if watch == nil || unwatched.isEmpty { return Outcome(scene: scene, watchedFiles: files) }
    }
  }

  private func take(_ outcome: Outcome, watchedBy newWatch: FileWatch?) {
    if let newWatch {
      newWatch.start(on: loop) { [unowned(unsafe) self] in load() }
      watch?.stop()
      watch = newWatch
      watchedFiles = outcome.watchedFiles
    }
    if case .success(let loaded) = outcome.scene { current = loaded.request }
    onLoad(outcome.scene)
    guard case .failure(let failure) = outcome.scene else { return finishLoad(with: nil) }
    finishLoad(with: VitrineError(failure.description))
  }

  private func finishLoad(with error: VitrineError?) {
    overdueTimer?.deadline = nil
    let completions = waitingForThisLoad
    waitingForThisLoad = []
    for completion in completions { completion(error) }
    if !nextLoads.isEmpty && overdueTimer?.deadline == nil { startLoad() }
  }

  deinit { watch?.stop() }
}
