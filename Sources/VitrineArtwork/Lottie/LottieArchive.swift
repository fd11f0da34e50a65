import VitrineAssets
import VitrineSystem

/// A `.lottie` file: a zip archive of a manifest, animations and their pictures.
final class LottieArchive {
  private var zip: ZipArchive
  /// What the manifest asks a player to start with, beyond the animation itself.
  private(set) var omissions: [Omission] = []

  static var format: ArtworkFormat {
    ArtworkFormat(matches: isZip) { bytes, source throws(AssetError) in
      let archive: LottieArchive
      let animation: [UInt8]
      do throws(VitrineError) {
        archive = LottieArchive(try ZipArchive(bytes, unpackingAtMost: LottieLimits.fileSize))
        animation = try archive.mainAnimation()
      } catch {
        throw source.error(error.description)
      }
      return try Lottie(animation, source: source, archive: archive)
    }
  }

  private static func isZip(_ bytes: [UInt8]) -> Bool { bytes.starts(with: "PK\u{3}\u{4}".utf8) }

  private init(_ zip: ZipArchive) { self.zip = zip }

  /// The picture with this file name. Animations disagree with their archives about its folder.
  func picture(named name: String) throws(VitrineError) -> [UInt8] {
    guard let bytes = try file(FilePath.name(of: name), in: ["i/", "images/"]) else {
      throw VitrineError("it is not in the archive")
    }
    return bytes
  }

  /// The animation that the manifest starts with.
  private func mainAnimation() throws(VitrineError) -> [UInt8] {
    guard let text = try zip.contents(of: "manifest.json") else {
      throw VitrineError("This zip archive is no Lottie animation: it has no manifest.json")
    }
    let manifest: JSON
    do { manifest = try JSON(text) } catch { throw VitrineError("manifest.json is not valid at \(error.description)") }
    let choices = [manifest["initial"]["animation"], manifest["activeAnimationId"], manifest["animations"][0]["id"]]
    for name in choices.compactMap({ $0.string }) {
      guard let bytes = try file(name + ".json", in: ["a/", "animations/"]) else { continue }
      let entry = manifest["animations"].elements.first { $0["id"].string == name }
      omit("theme", named: entry?["initialTheme"].string ?? entry?["defaultTheme"].string)
      omit("state machine", named: manifest["initial"]["stateMachine"].string)
      if let entry,
        entry["speed"].scalar ?? 1 != 1 || entry["direction"].scalar ?? 1 != 1 || entry["playMode"].equals("bounce")
      {
        omissions.append(Omission("the archive's speed, direction and play mode are not used"))
      }
      return bytes
    }
    throw VitrineError("The archive lacks the animation that its manifest names")
  }

  private func omit(_ kind: String, named name: String?) {
    if let name, !name.isEmpty { omissions.append(Omission("the archive's \(kind) \"\(name)\" is not used")) }
  }

  private func file(_ name: String, in folders: [String]) throws(VitrineError) -> [UInt8]? {
    for folder in folders {
      if let bytes = try zip.contents(of: folder + name) { return bytes }
    }
    return nil
  }
}
