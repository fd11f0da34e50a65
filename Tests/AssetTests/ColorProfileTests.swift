import CZlib
import Foundation
import Testing
import VitrineModel

@testable import VitrineAssets

/// An ICC profile of the matrix kind, written from the specification.
private struct Profile {
  /// Red, green and blue in XYZ, adapted to D50. With none, it is a grey profile.
  var colorants: [[Double]]
  var curve = Profile.formula(3, [2.4, 1 / 1.055, 0.055 / 1.055, 1 / 12.92, 0.04045])
  /// The size of a private tag.
  var padding = 0

  static var sRGB: Self {
    Self(colorants: [[0.43607, 0.22249, 0.01392], [0.38515, 0.71687, 0.09708], [0.14307, 0.06061, 0.71410]])
  }
  static var displayP3: Self {
    Self(colorants: [[0.51512, 0.24120, -0.00105], [0.29198, 0.69225, 0.04189], [0.15710, 0.06657, 0.78407]])
  }

  static func numbers(_ values: [Double]) -> [UInt8] { values.flatMap { bigEndian(Int(($0 * 65536).rounded())) } }

  static func formula(_ type: Int, _ parameters: [Double]) -> [UInt8] {
    Array("para\0\0\0\0".utf8) + bigEndian(type << 16) + numbers(parameters)
  }

  static func table(count: Int, _ light: (Double) -> Double) -> [UInt8] {
    let entries = (0..<count).flatMap {
      bigEndian(Int((light(Double($0) / Double(count - 1)) * 65535).rounded()), size: 2)
    }
    return Array("curv\0\0\0\0".utf8) + bigEndian(count) + entries
  }

  func with(_ curve: [UInt8]) -> Self { Self(colorants: colorants, curve: curve) }

  var bytes: [UInt8] {
    let d50 = Self.numbers([0.9642, 1, 0.8249])
    var tags = [("wtpt", "XYZ \0\0\0\0".utf8 + d50), ("priv", [UInt8](repeating: 7, count: padding + 8))]
    for (name, colorant) in zip("rgb", colorants) {
      tags += [("\(name)XYZ", "XYZ \0\0\0\0".utf8 + Self.numbers(colorant)), ("\(name)TRC", curve)]
    }
    if colorants.isEmpty { tags.append(("kTRC", curve)) }
    var directory = bigEndian(tags.count)
    var data: [UInt8] = []
    for (name, contents) in tags {
      directory += name.utf8 + bigEndian(132 + 12 * tags.count + data.count) + bigEndian(contents.count)
      data += contents
    }
    var header = [UInt8](repeating: 0, count: 128)
    let kinds = Array("mntr\(colorants.isEmpty ? "GRAY" : "RGB ")XYZ ".utf8)
    let fields = [
      (0, bigEndian(128 + directory.count + data.count)), (8, [4, 0x30]), (12, kinds), (36, Array("acsp".utf8)),
      (68, d50),
    ]
    for (offset, field) in fields { header.replaceSubrange(offset..<offset + field.count, with: field) }
    return header + directory + data
  }

  var pngChunk: (String, [UInt8]) {
    var packed = [UInt8](repeating: 0, count: bytes.count + 100)
    var count = UInt(packed.count)
    compress(&packed, &count, bytes, UInt(bytes.count))
    return ("iCCP", Array("name\0\0".utf8) + packed.prefix(Int(count)))
  }
}

private func light(ofSRGB level: Double) -> Double {
  level <= 0.04045 ? level / 12.92 : pow((level + 0.055) / 1.055, 2.4)
}

private func level(ofLight light: Double) -> UInt32 {
  let light = min(max(light, 0), 1)
  return UInt32((255 * (light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055)).rounded())
}

/// The matrix follows from the two spaces' primaries, as in CSS Color 4.
private func sRGB(ofP3 color: [Int], curve: (Double) -> Double = light) -> UInt32 {
  let linear = color.map { curve(Double($0) / 255) }
  let matrix = [[1.22494, -0.22494, 0], [-0.04206, 1.04206, 0], [-0.01964, -0.07864, 1.09827]]
  return matrix.reduce(255) { $0 << 8 | level(ofLight: zip($1, linear).map(*).reduce(0, +)) }
}

/// The segments that carry a profile, last first, as their numbers allow.
private func adding(_ profile: [UInt8], toJPEG file: [UInt8]) -> [UInt8] {
  let parts = stride(from: 0, to: profile.count, by: 60_000).map { profile[$0...].prefix(60_000) }
  let segments = parts.enumerated().reversed().flatMap { index, part -> [UInt8] in
    let data = Array("ICC_PROFILE\0".utf8) + [UInt8(index + 1), UInt8(parts.count)] + part
    return [0xFF, 0xE2] + bigEndian(data.count + 2, size: 2) + data
  }
  return file[..<2] + segments + file[2...]
}

@Suite struct ColorProfileTests {
  private func color(x: Int, y: Int) -> [Int] { [90 + 15 * x, 60 + 20 * y, 200 - 9 * x - 7 * y] }
  private var expected: [UInt32] { (0..<99).map { sRGB(ofP3: color(x: $0 % 11, y: $0 / 11)) } }

  private func pixels(of file: PNGFile, _ samples: (Int, Int) -> [Int]) throws -> [UInt32] {
    try Image.decode(file.bytes(samples: samples), name: "test").pixels
  }

  @Test func aBrandGreenInDisplayP3() throws {
    let file = PNGFile(colorType: 2, chunks: [Profile.displayP3.pngChunk])
    #expect(try pixels(of: file) { _, _ in [74, 163, 90] }[0] == 0xFF05_A551)
  }

  @Test(arguments: [8, 16], [false, true])
  func aPNGSaysItsColorSpaceInManyWays(depth: Int, isInterlaced: Bool) throws {
    let p3Points = ("cHRM", [31270, 32900, 68000, 32000, 26500, 69000, 15000, 6000].flatMap { bigEndian($0) })
    let linear = ("gAMA", bigEndian(100_000))
    let scale = depth == 16 ? 257 : 1
    func pixels(_ chunks: [(String, [UInt8])]) throws -> [UInt32] {
      try self.pixels(of: PNGFile(colorType: 2, depth: depth, isInterlaced: isInterlaced, chunks: chunks)) {
        color(x: $0, y: $1).map { $0 * scale }
      }
    }
    #expect(try difference(pixels([linear, Profile.displayP3.pngChunk]), expected) <= 1)
    #expect(try difference(pixels([("cICP", [12, 13, 0, 1]), Profile.sRGB.pngChunk]), expected) <= 1)
    let byPower = (0..<99).map { sRGB(ofP3: color(x: $0 % 11, y: $0 / 11)) { pow($0, 2.2) } }
    #expect(try difference(pixels([p3Points, ("gAMA", bigEndian(45455))]), byPower) <= 1)
    #expect(try difference(pixels([]), expected) > 20)
    let plainOnes = [
      [("cICP", [1, 13, 0, 1]), Profile.displayP3.pngChunk], [linear, Profile.sRGB.pngChunk],
      [("sRGB", [0]), p3Points, linear],
    ]
    for chunks in plainOnes { #expect(try pixels(chunks) == pixels([])) }
  }

  @Test(arguments: [8, 16])
  func alphaIsAppliedAfterTheProfile(depth: Int) throws {
    let file = PNGFile(colorType: 6, depth: depth, chunks: [Profile.displayP3.pngChunk])
    let found = try pixels(of: file) { _, _ in [74, 163, 90, 51].map { $0 * (depth == 16 ? 257 : 1) } }
    #expect(found[0] == 0x3301_2110)
  }

  @Test(arguments: [0, 2])
  func sixteenBitsOfLinearLightKeepTheirDarkTones(colorType: Int) throws {
    let profile = (colorType == 0 ? Profile(colorants: []) : .sRGB).with(Profile.formula(0, [1]))
    let found = try pixels(of: PNGFile(colorType: colorType, depth: 16, chunks: [profile.pngChunk])) {
      Array(repeating: 20 * (11 * $1 + $0), count: colorType + 1)
    }
    #expect(difference(found, (0..<99).map { 0xFF00_0000 | 0x010101 * level(ofLight: Double(20 * $0) / 65535) }) <= 1)
  }

  @Test func hdrIsRefusedUnlessItHasAProfile() throws {
    let pq: (String, [UInt8]) = ("cICP", [9, 16, 0, 1])
    #expect(message { try pixels(of: PNGFile(chunks: [pq])) { _, _ in [0] } }.contains("An HDR picture"))
    #expect(
      try difference(pixels(of: PNGFile(colorType: 2, chunks: [pq, Profile.displayP3.pngChunk]), color), expected) <= 1)
  }

  @Test func aJPEGsProfileMayFillSeveralSegments() throws {
    var profile = Profile.displayP3
    profile.padding = 150_000
    let file = adding(profile.bytes, toJPEG: jpeg(Array(repeating: [200, 120, 90], count: 6)))
    #expect(try difference([Image.decode(file, name: "test")[9, 9]], [sRGB(ofP3: [200, 120, 90])]) <= 2)
  }

  @Test func aProfileAppliesOnlyToItsOwnKindOfSamples() throws {
    let linearGrey = Profile(colorants: [], curve: Profile.formula(0, [1])).bytes
    func pixel(_ samples: [UInt8], _ profile: [UInt8]) throws -> UInt32 {
      try Image.decode(adding(profile, toJPEG: jpeg(Array(repeating: samples, count: 6))), name: "test")[9, 9]
    }
    #expect(try pixel([128], linearGrey) == 0xFFBC_BCBC)
    #expect(try pixel([128, 128, 128], linearGrey) == 0xFF80_8080)
    #expect(try pixel([128, 128, 128], Array(Profile.displayP3.bytes.prefix(150))) == 0xFF80_8080)
  }

  @Test func aWebPHasAProfileToo() throws {
    let tools = try WebPTools()
    let plain = try Image.decode(PNGFile(colorType: 2).bytes(samples: color), name: "test")
    let file = try tools.adding("icc", Profile.displayP3.bytes, to: tools.encode(plain, ["-lossless"]))
    #expect(try difference(Image.decode(file, name: "test").pixels, expected) <= 1)
  }

  @Test func sRGBIsKnownWithoutTheLibrary() {
    let same = [Profile.sRGB, Profile(colorants: [])] + [Profile.sRGB.with(Profile.table(count: 1024, light))]
    for profile in same { #expect(ColorProfile(profile.bytes)?.isSRGB == true) }
    let others = [
      Profile.displayP3, Profile.sRGB.with(Profile.formula(0, [2.2])),
      Profile.sRGB.with(Profile.table(count: 1024) { pow($0, 2.2) }),
    ]
    for profile in others { #expect(ColorProfile(profile.bytes)?.isSRGB == false) }
  }
}
