import Foundation
import Testing
import VitrineAssets
import VitrineModel

/// A folder that lasts as long as this object.
final class Scratch {
  let path = NSTemporaryDirectory() + "vitrine-assets-" + UUID().uuidString

  init() throws { try FileManager.default.createDirectory(atPath: path, withIntermediateDirectories: true) }
  deinit { try? FileManager.default.removeItem(atPath: path) }

  @discardableResult
  func write(_ name: String, _ bytes: [UInt8]) throws -> String {
    let file = URL(fileURLWithPath: "\(path)/\(name)")
    try FileManager.default.createDirectory(at: file.deletingLastPathComponent(), withIntermediateDirectories: true)
    try Data(bytes).write(to: file)
    return file.path
  }

  func read(_ name: String) throws -> [UInt8] { Array(try Data(contentsOf: URL(fileURLWithPath: "\(path)/\(name)"))) }
}

func bigEndian(_ value: Int, size: Int = 4) -> [UInt8] {
  (0..<size).reversed().map { UInt8(truncatingIfNeeded: value >> (8 * $0)) }
}

/// The error's message, or "no error".
func message(_ body: () throws -> Any) -> String {
  do {
    _ = try body()
    return "no error"
  } catch {
    return "\(error)"
  }
}

/// What a program prints.
func output(of arguments: [String]) throws -> String {
  let process = Process()
  let pipe = Pipe()
  process.executableURL = URL(fileURLWithPath: "/usr/bin/env")
  process.arguments = ["LC_ALL=C.UTF-8"] + arguments
  process.standardOutput = pipe
  try process.run()
  let data = pipe.fileHandleForReading.readDataToEndOfFile()
  process.waitUntilExit()
  try #require(process.terminationStatus == 0, "\(arguments[0]) failed")
  return String(decoding: data, as: UTF8.self)
}

extension Image {
  var pixels: [UInt32] { withUnsafePixels { Array($0) } }

  /// Slopes and stripes, in which no two rows or columns are alike.
  static func pattern(width: Int, height: Int, hasAlpha: Bool = false) -> Image {
    Image(width: width, height: height) { pixels in
      var index = 0
      while index < pixels.count {
        let x = UInt32(truncatingIfNeeded: index % width)
        let y = UInt32(truncatingIfNeeded: index / width)
        let alpha = hasAlpha ? 128 | (x &+ y) & 127 : 255
        pixels[index] = alpha << 24 | (x & 127) << 16 | (y & 127) << 8 | (x &* y >> 4) & 127
        index += 1
      }
    }
  }
}

/// The largest difference in any channel.
func difference(_ a: [UInt32], _ b: [UInt32]) -> Int {
  guard a.count == b.count else { return .max }
  return zip(a.flatMap { bigEndian(Int($0)) }, b.flatMap { bigEndian(Int($0)) }).map { abs(Int($0) - Int($1)) }.max()!
}
