import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrinePlayer

/// Starting conditions, timed commands and display changes, and the moments at which to take pictures.
package struct Script {
  package enum Action {
    case set([Assignment])
    case json(JSONUpdate)
    case step(VitrineControl.Step)
    case press(InputKey)
    case resize(PixelSize)
    case rotate(Rotation)
    case format(NamedFormat)
    case frameInterval(Nanoseconds)
    case connect(Bool)

    /// The command as a script writes it.
    var text: String {
      switch self {
      case .set(let assignments): Request.set(assignments).line
      case .json(let update): Request.json(update).line
      case .step(let step): Request.step(step).line
      case .press(let key): Request.press(key).line
      case .resize(let size): "resize \(size.description)"
      case .rotate(let rotation): "rotate \(rotation.rawValue)"
      case .format(let format): "format \(format.rawValue)"
      case .frameInterval(let interval): "frame-interval \(interval.secondsText)"
      case .connect(let isPluggedIn): isPluggedIn ? "plug" : "unplug"
      }
    }
  }

  package struct Step {
    package let time: Nanoseconds
    package let action: Action
    let line: Int
  }

  package struct Snapshot {
    package let time: Nanoseconds
    /// The name can be part of a file's name, and is unique in its script.
    package let name: String

    /// A snapshot with no name is called by its time.
    init(time: Nanoseconds, name: String? = nil) {
      self.time = time
      self.name = name ?? time.secondsText + "s"
    }
  }

  /// The most bytes in a script's file.
  package static var sizeLimit: Int { 16 << 20 }

  /// The path that it was read from.
  package var file = ""
  /// A theme's name, or a path from the script's folder.
  package var scene: String?
  /// The setup's size is the first of `sizes`, if there are any.
  package var setup = Stage.Setup()
  package var sizes: [PixelSize] = []
  /// The values that the scene starts with.
  package var values: [Assignment] = []
  /// More starting values, which `values` override.
  package var documents: [JSONUpdate] = []
  package var tolerance = Tolerance.exact
  /// The steps and the snapshots are each in order of time.
  package var steps: [Step] = []
  package var snapshots: [Snapshot] = []
  /// The latest time that it mentions.
  package var end: Nanoseconds = 0

  /// A script in which nothing happens.
  package init() {}

  /// The request that loads `scene` with the starting values.
  func request(for scene: String) -> SceneRequest {
    var request = SceneRequest(name: scene, values: values)
    request.documents = documents
    return request
  }

  /// Every size that the screen has between two times.
  package func sizes(from start: Nanoseconds, to end: Nanoseconds) -> [PixelSize] {
    var sizes = [setup.size]
    for step in steps where step.time <= end {
      guard case .resize(let size) = step.action else { continue }
      if step.time <= start { sizes = [size] } else { sizes.append(size) }
    }
    return sizes
  }
}
