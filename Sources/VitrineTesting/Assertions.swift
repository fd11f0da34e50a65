import VitrineScene
@_exported import VitrineSnapshot
import VitrineSystem

// Each of these works in Swift Testing and in XCTest. A reference is called FUNCTION[.NAME][.TIME] and lies in
// __Snapshots__/FILE/ beside the test's source.

/// Compares a layer with its references, at each of `times` in seconds. The animations that were added to it start at zero.
/// Changes of properties ease only within a tree, so to see one part-way, make it on a `Stage`.
///
/// The layer is taken from any superlayer, and fills the screen. With no `setup`, that is as large as the layer's bounds.
public func assertSnapshot(
  of layer: Layer, on setup: Stage.Setup? = nil, at times: [Double] = [0], named name: String? = nil,
  tolerance: Tolerance = .exact, function: String = #function, fileID: String = #fileID, file: StaticString = #filePath,
  line: UInt = #line
) {
  let site = TestSite(name: name, function: function, fileID: fileID, file: file, line: line)
  site.attempt { try site.check(Stage(layer, on: setup ?? .fitting(layer)), at: times, tolerance: tolerance) }
}

/// Compares a scene with its references, at each of `times` in seconds.
///
/// `scene` is a theme's name, or a path from the folder of the test's source. `values` are starting values.
public func assertSnapshot(
  ofScene scene: String, values: [String: String] = [:], widgets: [WidgetType] = [],
  on setup: Stage.Setup = Stage.Setup(),
  at times: [Double] = [0], named name: String? = nil, tolerance: Tolerance = .exact, function: String = #function,
  fileID: String = #fileID, file: StaticString = #filePath, line: UInt = #line
) {
  let site = TestSite(name: name, function: function, fileID: fileID, file: file, line: line)
  site.attempt {
    let stage = try Stage(scene: Scene.locate(scene, from: site.folder), values: values, widgets: widgets, on: setup)
    try site.check(stage, at: times, tolerance: tolerance)
  }
}

/// Compares what is on a stage now with its reference.
public func assertSnapshot(
  of stage: Stage, named name: String? = nil, tolerance: Tolerance = .exact, function: String = #function,
  fileID: String = #fileID, file: StaticString = #filePath, line: UInt = #line
) {
  let site = TestSite(name: name, function: function, fileID: fileID, file: file, line: line)
  site.attempt { try site.check(stage, tolerance: tolerance) }
}

/// Compares any picture with its reference.
public func assertSnapshot(
  of image: Image, named name: String? = nil, tolerance: Tolerance = .exact, function: String = #function,
  fileID: String = #fileID, file: StaticString = #filePath, line: UInt = #line
) {
  let site = TestSite(name: name, function: function, fileID: fileID, file: file, line: line)
  site.attempt { try site.check(image, time: nil, tolerance: tolerance, sourceFiles: []) }
}

/// Compares the `treeDescription` of what is on a stage now with its reference, which is a text file.
public func assertTreeSnapshot(
  of stage: Stage, named name: String? = nil, function: String = #function, fileID: String = #fileID,
  file: StaticString = #filePath, line: UInt = #line
) {
  let site = TestSite(name: name, function: function, fileID: fileID, file: file, line: line)
  site.attempt { try site.checkTree(of: stage) }
}

extension Stage.Setup {
  fileprivate static func fitting(_ layer: Layer) throws(VitrineError) -> Self {
    guard !layer.bounds.isEmpty else { throw VitrineError("the layer has no size; set its bounds, or pass on:") }
    func side(_ length: Double) -> Int { Int(min(length.rounded(.up), Double(Int32.max))) }
    return Self(width: side(layer.bounds.width), height: side(layer.bounds.height))
  }
}
