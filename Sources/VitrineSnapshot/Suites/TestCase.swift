import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

/// A script or a scene file of a test folder, with the pictures that it calls for.
package struct TestCase {
  /// Its file's path from the test folder.
  package let name: String
  let script: Result<Script, VitrineError>
  /// A theme's name or a path.
  let scene: String
  let referenceFolder: String

  static var scriptEnding: String { ".script" }
  static var sceneEndings: [String] { [".yaml", ".yml", ".json"] }
  static var referenceFolderName: String { "references" }

  init(name: String, in folder: String) {
    let path = FilePath.join(folder, name)
    let home = FilePath.folder(of: path)
    self.name = name
    referenceFolder = FilePath.join(home, Self.referenceFolderName + "/" + FilePath.name(of: path))
    guard name.lowercased().hasSuffix(Self.scriptEnding) else {
      (script, scene) = (.success(Self.completed(Script())), path)
      return
    }
    let read = Result { () throws(VitrineError) in Self.completed(try Script(contentsOf: path)) }
    let stem = String(path.dropLast(Self.scriptEnding.count))
    let found =
      (try? read.get())?.scene.map { Scene.locate($0, from: home) }
      ?? Self.sceneEndings.map { stem + $0 }.first { Files.kind(at: $0) != nil }
    scene = found ?? ""
    script = read.flatMap {
      found == nil
        ? .failure(VitrineError("\(path): it has no scene line, and there is no \(stem).yaml")) : .success($0)
    }
  }

  /// The names of its reference files; nil if its script cannot be read.
  var referenceNames: [String]? {
    (try? script.get()).map { script in
      script.sizes.flatMap { size in script.checkpoints.map { Self.label(size, $0) + ".png" } }
    }
  }

  /// Takes and checks each picture. A failure's files go into `failureFolder`.
  package func run(recording: Recording, failureFolder: String, report: (TestResult) -> Void) {
    defer { removeEmptyFolders(below: failureFolder) }
    var start = SystemClock.monotonic
    func conclude(_ label: String, _ verdict: Verdict) {
      report(TestResult(group: name, name: label, verdict: verdict, duration: SystemClock.monotonic - start))
      start = SystemClock.monotonic
    }
    do throws(VitrineError) {
      var script = try script.get()
      for size in script.sizes {
        script.setup.size = size
        let replay = try Replay(script, scene: scene)
        for checkpoint in script.checkpoints {
          try replay.run(until: checkpoint.time)
          let label = Self.label(size, checkpoint)
          let reference = Reference(
            path: "\(referenceFolder)/\(label).png", failureStem: FilePath.join(failureFolder, "\(name)/\(label)"))
          conclude(label, reference.check(replay.stage.image(), tolerance: script.tolerance, recording: recording))
        }
        // A command after the last picture may still be a bad one.
        try replay.run(until: script.end)
      }
    } catch {
      conclude("replay", .failed(error.description))
    }
  }

  /// Those that earlier failures of this case were kept in.
  private func removeEmptyFolders(below failureFolder: String) {
    var folder = name
    while folder != "." && Files.kind(at: FilePath.join(failureFolder, folder)) == .folder {
      try? Files.remove(FilePath.join(failureFolder, folder))
      folder = FilePath.folder(of: folder)
    }
  }

  private static func label(_ size: PixelSize, _ checkpoint: Script.Checkpoint) -> String {
    "\(size.description)-\(checkpoint.name)"
  }

  /// With the default size and times where it lists none.
  private static func completed(_ script: Script) -> Script {
    var script = script
    if script.sizes.isEmpty { script.sizes = [script.setup.size] }
    if script.checkpoints.isEmpty {
      script.end += .seconds(1)
      script.checkpoints = [Script.Checkpoint(time: 0), Script.Checkpoint(time: script.end)]
    }
    return script
  }
}

extension Scene {
  /// A theme's name as it is, and a path as seen from `folder`.
  package static func locate(_ scene: String, from folder: String) -> String {
    themes.contains(scene) ? scene : FilePath.join(folder, scene)
  }
}
