import Foundation

/// What to do with libFuzzer's bytes. Refusing them is fine; a trap, a hang or a failed `check` is a finding.
enum Target: String, CaseIterable {
  case scene, values, feed, path, color, script, svg, picture, lottie, json, control, plymouth, psplash, daemon, shapes,
    layers

  static let chosen: Target = {
    if let target = ProcessInfo.processInfo.environment["VITRINE_FUZZ"].flatMap(Target.init) { return target }
    print("VITRINE_FUZZ must be one of:", allCases.map(\.rawValue).joined(separator: " "))
    exit(2)
  }()

  func run(_ bytes: [UInt8]) throws {
    switch self {
    case .scene: try fuzzScene(bytes)
    case .values: try fuzzValues(bytes)
    case .feed: try fuzzFeed(bytes)
    case .path: try fuzzPath(bytes)
    case .color: fuzzColor(bytes)
    case .script: try fuzzScript(bytes)
    case .svg: try fuzzSVG(bytes)
    case .lottie: try fuzzLottie(bytes)
    case .json: try fuzzJSON(bytes)
    case .picture: try fuzzPicture(bytes)
    case .control: fuzzControl(bytes)
    case .plymouth: fuzzPlymouth(bytes)
    case .psplash: fuzzPsplash(bytes)
    case .daemon: fuzzDaemon(bytes)
    case .shapes: fuzzShapes(bytes)
    case .layers: fuzzLayers(bytes)
    }
  }
}

@_cdecl("LLVMFuzzerTestOneInput")
public func testOneInput(_ start: UnsafePointer<UInt8>?, _ count: Int) -> Int32 {
  // Describing an error reads the input too.
  do { try Target.chosen.run(Array(UnsafeBufferPointer(start: start, count: count))) } catch { _ = "\(error)" }
  return 0
}

func check(_ isTrue: Bool, _ claim: String, file: StaticString = #fileID, line: UInt = #line) {
  if !isTrue { fatalError("it is not true that \(claim)", file: file, line: line) }
}

/// Puts the bytes in a file in the working folder, and returns its path.
func scratchFile(_ bytes: [UInt8]) -> String {
  let path = "input.yaml"
  // Overwriting a file makes ext4 flush it.
  unlink(path)
  check((try? Data(bytes).write(to: URL(filePath: path))) != nil, "the working folder can be written")
  return path
}
