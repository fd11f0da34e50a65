import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

/// A script or a scene file of a test folder, with the pictures that it calls for.
struct TestCase {
  /// The path of its file, from the test folder.
  let name: String
  /// A theme's name or a path.
  let scene: String
  private let path: String
  private let script: Result<Script, VitrineError>

  static var referenceFolderName: String { "references" }
  private static var sceneEndings: [String] { ["yaml", "yml", "json"] }

  static func isCase(_ name: String) -> Bool { (sceneEndings + ["script"]).contains(FilePath.ending(of: name)) }

  init(name: String, in folder: String) {
    let path = FilePath.join(folder, name)
    self.name = name
    self.path = path
    guard FilePath.ending(of: name) == "script" else {
      script = .success(Script().withDefaultSnapshots)
      scene = path
      return
    }
    let read = Result { () throws(VitrineError) in try Script(contentsOf: path).withDefaultSnapshots }
    let stem = String(path.dropLast("script".count))
    let named = (try? read.get())?.scene.map { Scene.locate($0, from: FilePath.folder(of: path)) }
    let found = named ?? Self.sceneEndings.map { stem + $0 }.first { Files.kind(at: $0) != nil }
    scene = found ?? ""
    script = read.flatMap {
      found == nil ? .failure(VitrineError("\(path): it has no scene line, and there is no \(stem)yaml")) : .success($0)
    }
  }

  var isScript: Bool { FilePath.ending(of: name) == "script" }

  /// The files that playing it reads.
  var sourceFiles: [String] {
    let loaded = try? Scene.load(scene)
    try? loaded?.set((try? script.get())?.values ?? [], animated: false)
    return [path, scene] + (loaded?.sourceFiles.map { $0.path } ?? [])
  }

  /// The references that it calls for. If its script cannot be read, it may call for all that it has.
  var referencePaths: [String] {
    let wanted = (try? script.get()).map { script in
      script.sizes.flatMap { size in script.snapshots.map { Self.label(size, $0) + ".png" } }
    }
    return (wanted ?? (try? Files.list(referenceFolder)) ?? []).map { FilePath.join(referenceFolder, $0) }
  }

  /// Takes and checks each picture. A failure's files go into `failureFolder`.
  func run(_ policy: Reference.Policy, failureFolder: String, onResult: (TestResult) -> Void) {
    defer { removeEmptyFolders(below: failureFolder) }
    var start = SystemClock.monotonic
    func conclude(_ label: String, _ verdict: Verdict) {
      onResult(TestResult(group: name, name: label, verdict: verdict, duration: SystemClock.monotonic - start))
      start = SystemClock.monotonic
    }
    do throws(VitrineError) {
      var script = try script.get()
      for size in script.sizes {
        script.setup.size = size
        let replay = try Replay(script, scene: scene)
        for snapshot in script.snapshots {
          try replay.run(until: snapshot.time)
          let label = Self.label(size, snapshot)
          let reference = Reference(
            path: "\(referenceFolder)/\(label).png", failureStem: FilePath.join(failureFolder, "\(name)/\(label)"),
            policy: policy)
          conclude(label, reference.check(replay.stage.image(), tolerance: script.tolerance))
        }
        // A command after the last picture may still be a bad one.
        try replay.run(until: script.end)
      }
    } catch {
      conclude("replay", .failed(error.description))
    }
  }

  private var referenceFolder: String {
    FilePath.join(FilePath.folder(of: path), Self.referenceFolderName + "/" + FilePath.name(of: path))
  }

  /// Removes the folders that earlier failures of this case were kept in.
  private func removeEmptyFolders(below failureFolder: String) {
    var folder = name
    while folder != "." {
      Files.removeFolderIfEmpty(FilePath.join(failureFolder, folder))
      folder = FilePath.folder(of: folder)
    }
  }

  private static func label(_ size: PixelSize, _ snapshot: Script.Snapshot) -> String {
    "\(size.description)-\(snapshot.name)"
  }
}

extension Script {
  /// The script with the default size and times where it lists none.
  fileprivate var withDefaultSnapshots: Script {
    var script = self
    if sizes.isEmpty { script.sizes = [setup.size] }
    if snapshots.isEmpty {
      script.end += .seconds(1)
      script.snapshots = [Snapshot(time: 0), Snapshot(time: script.end)]
    }
    return script
  }
}
