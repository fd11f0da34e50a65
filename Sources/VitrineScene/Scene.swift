import CSystem
import VitrineModel
import VitrineWidgets

/// Why a scene could not be loaded.
public struct SceneError: Error, Sendable, CustomStringConvertible {
  public let description: String
}

/// Why values could not be set.
public struct ValueError: Error, Sendable, CustomStringConvertible {
  public let description: String
}

/// A description of a screen, and its named values. It makes a layer tree for each output, and keeps them all in step.
public final class Scene {
  /// The files that it was read from.
  public var sourceFiles: [String] { [] }
  public var warnings: [String] { [] }
  /// When `refresh` is next needed.
  public var nextRefresh: Nanoseconds? { nil }
  public var values: [(name: String, text: String)] { [("progress", progress.text), ("message", message)] }

  private var progress = (number: 0.0, text: "0")
  private var message = ""
  private var instances: [SceneInstance] = []

  /// Loads a theme by name.
  public static func load(_ nameOrPath: String) throws(SceneError) -> Scene {
    guard nameOrPath == "retro" else { throw SceneError(description: "there is no theme \(nameOrPath)") }
    return Scene()
  }

  /// Changes all of the values or none, in every instance.
  public func set(_ assignments: [(name: String, text: String)], animated: Bool) throws(ValueError) {
    var (progress, message) = (progress, message)
    for (name, text) in assignments {
      switch name {
      case "progress": progress = (try Self.fraction(text), text)
      case "message": message = text
      default: throw ValueError(description: "the scene has no value \(name)")
      }
    }
    (self.progress, self.message) = (progress, message)
    instances.removeAll { $0.isClosed }
    for instance in instances { instance.bar.setValueWithAnimation(progress.number, duration: animated ? 0.5 : 0) }
  }

  /// Brings built-in values up to date.
  public func refresh(at time: Nanoseconds) {}

  /// Makes the layers for one screen.
  public func makeInstance(size: Size) -> SceneInstance {
    let instance = SceneInstance(size: size, progress: progress.number)
    instances.append(instance)
    return instance
  }

  private static func fraction(_ text: String) throws(ValueError) -> Double {
    let digits = text.hasSuffix("%") ? String(text.dropLast()) : text
    let number = digits.withCString { start in
      var end: UnsafeMutablePointer<CChar>?
      let number = strtod(start, &end)
      return digits.isEmpty || end?.pointee != 0 ? .nan : number
    }
    guard number.isFinite else { throw ValueError(description: "progress takes a number from 0 to 1, or a percentage") }
    return digits == text ? number : number / 100
  }
}

/// A scene's layers on one screen.
public final class SceneInstance {
  public let tree: LayerTree
  let bar = RetroProgressBar()
  private(set) var isClosed = false

  init(size: Size, progress: Double) {
    let root = Layer()
    root.backgroundColor = Color(hex: 0x0B0B10)
    root.addSublayer(bar)
    bar.setValue(progress)
    tree = LayerTree(root: root)
    resize(to: size)
  }

  /// Lays the scene out for a screen of another size.
  public func resize(to size: Size) {
    let width = (size.width * 0.6).rounded()
    let height = (width / 18).rounded(.up)
    tree.resize(to: size)
    tree.transaction(disableActions: true) {
      bar.cornerRadius = height / 2
      bar.frame = Rect(
        x: ((size.width - width) / 2).rounded(), y: ((size.height - height) / 2).rounded(), width: width, height: height
      )
    }
  }

  /// Stops it following the scene's values.
  public func close() { isClosed = true }
}

extension Color {
  /// Reads `#RRGGBB`.
  public init?(css text: String) {
    guard text.hasPrefix("#"), text.utf8.count == 7, let value = UInt32("0" + String(text.dropFirst()), radix: 16)
    else { return nil }
    self.init(hex: value)
  }
}
