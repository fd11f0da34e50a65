import Foundation
import Testing
import VitrineArtwork
import VitrineAssets
import VitrineModel

@Suite struct FileTests {
  let redPixel = Image(width: 1, height: 1, pixels: [0xFFFF_0000]).pngData()

  func pictureDocument(_ address: String) -> String {
    document("{'ty': 2, 'nm': 'Photo', 'refId': 'p'}", extra: "'assets': [{'id': 'p', 'w': 40, 'h': 30, \(address)}]")
  }

  /// An archive that Python's zipfile has made of these files.
  func archive(_ files: [String: [UInt8]]) throws -> [UInt8] {
    let folder = Folder()
    for (name, bytes) in files { try folder.write(bytes, to: name) }
    let python = Process()
    python.executableURL = URL(filePath: "/usr/bin/python3")
    python.arguments = ["-m", "zipfile", "-c", "out.zip"] + Set(files.keys.map { String($0.prefix { $0 != "/" }) })
    python.currentDirectoryURL = folder.url
    try python.run()
    python.waitUntilExit()
    return Array(try Data(contentsOf: folder.url.appending(path: "out.zip")))
  }

  @Test func picturesAreEmbeddedOrLieBesideTheFile() throws {
    let embedded = pictureDocument("'p': 'data:image/png;base64,\(Data(redPixel).base64EncodedString())'")
    #expect(try Showing(embedded)[0].extent == [0, 0, 40, 30])
    let folder = Folder()
    let picture = try folder.write(redPixel, to: "images/a.png")
    let artwork = try Artwork.load(folder.write(pictureDocument("'u': '/images/', 'p': 'a.png'").utf8, to: "a.json"))
    #expect(Showing(artwork)[0].extent == [0, 0, 40, 30] && artwork.sources.pictures == [picture])
    let outside = try Artwork.load(folder.write(pictureDocument("'p': '../images/a.png'").utf8, to: "other/a.json"))
    #expect(outside.omissions.count == 1 && Showing(outside)[0].extent == [])
  }

  @Test(arguments: [("animations", "images"), ("a", "i")])
  func anArchivePlaysTheAnimationThatItsManifestNames(animations: String, pictures: String) throws {
    let bytes = try archive([
      "manifest.json": Array(#"{"animations": [{"id": "main"}, {"id": "another"}]}"#.utf8),
      "\(animations)/another.json": Array(document(solid()).utf8),
      "\(animations)/main.json": Array(pictureDocument("'u': '/i/', 'p': 'a.png'").utf8), "\(pictures)/a.png": redPixel,
    ])
    #expect(try Showing(Artwork.decode(bytes, name: "a.lottie"))[0].extent == [0, 0, 40, 30])
    #expect(refusal(of: bytes.dropLast(30)) == "The zip archive is cut short")
    // Whichever byte is damaged, it is read or refused.
    let causes = bytes.indices.compactMap { refusal(of: bytes[..<$0] + [bytes[$0] ^ 0xFF] + bytes[($0 + 1)...]) }
    #expect(causes.contains("The zip archive is damaged"))
  }

  @Test(arguments: ["initialTheme", "defaultTheme"])
  func theThemeAndStateMachineThatAnArchiveStartsWithAreNamed(key: String) throws {
    func omissions(_ manifest: String) throws -> [String] {
      let files = ["manifest.json": Array(manifest.utf8), "a/main.json": Array(document(solid()).utf8)]
      return try Artwork.decode(archive(files), name: "a.lottie").omissions.map(\.message)
    }
    #expect(
      try omissions(#"{"initial": {"stateMachine": "button"}, "animations": [{"id": "main", "\#(key)": "dark"}]}"#)
        == [#"the archive's theme "dark" is not used"#, #"the archive's state machine "button" is not used"#])
    #expect(try omissions(#"{"animations": [{"id": "main", "\#(key)": ""}], "themes": [{"id": "dark"}]}"#) == [])
    #expect(try omissions(#"{"animations": [{"id": "main", "speed": 1, "direction": 1, "playMode": "normal"}]}"#) == [])
    for setting in [#""speed": 2"#, #""direction": -1"#, #""playMode": "bounce""#] {
      #expect(try omissions(#"{"animations": [{"id": "main", \#(setting)}]}"#).count == 1)
    }
  }

  @Test func otherArchivesAreRefused() throws {
    #expect(
      try refusal(of: archive(["notes.txt": [65]]))
        == "This zip archive is no Lottie animation: it has no manifest.json")
    #expect(
      try refusal(of: archive(["manifest.json": Array(repeating: 32, count: 33 << 20)]))
        == "The archive unpacks to over 32 MiB")
  }

  @Test func aFileIsReadAsPeopleSaveItOrItsFaultIsNamed() throws {
    let text = document(solid())
    #expect(refusal(of: ("\u{FEFF}\r\n" + text.replacing(",", with: " ,\r\n\t") + "\n").utf8) == nil)
    #expect(
      refusal(of: text.utf8.dropLast())
        == "Not valid JSON at line 1, column \(text.count): the text ends too soon: expected a comma or }")
    #expect(refusal(of: [0xFF, 0xFE] + text.utf8.flatMap { [$0, 0] })?.contains("UTF-16") == true)
    #expect(
      refusal(of: text.replacing(#""fr": 10"#, with: #""fr": 0"#).utf8)
        == "The animation's frame rate is missing or out of range")
  }

  @Test func whatIsLeftOutIsNamedByItsLayer() throws {
    let artwork = try read(
      document(
        solid(extra: "'nm': 'A', 'ks': {'r': {'k': 0, 'x': 'wiggle(1, 2)'}}"),
        solid(extra: "'nm': 'B', 'sy': [{'ty': 1}]"),
        solid(extra: "'nm': 'C', 'ddd': 1, 'ks': {'rz': {'k': 0}, 'ry': {'k': 60}}"), shapes("{'ty': 'mm', 'mm': 3}"),
        solid(extra: "'ind': 4, 'ef': [{'ty': 5, 'nm': 'Glow'}, {'ty': 5, 'mn': 'ADBE Slider Control'}]")))
    let expected = [
      #""A": an expression"#, #""B": layer styles"#, #""C": 3D"#, #""Shapes": merged"#, #"4: the effect "Glow""#,
    ]
    #expect(artwork.omissions.elementsEqual(expected) { $0.message.hasPrefix("layer " + $1) }, "\(artwork.omissions)")
  }

  @Test func filesThatAskForTooMuchAreRefused() {
    func cause(_ text: String) -> String { refusal(of: text.utf8) ?? "" }
    func repeater(_ count: Int) -> String { "{'ty': 'rp', 'c': {'k': \(count)}}" }
    let square = box(0, 0, 1, 1) + ", " + fill(red)
    #expect(cause(document(shapes(square, repeater(1001)))).contains("1000 copies"))
    #expect(cause(document(shapes(square, repeater(1000), repeater(1000), repeater(1000)))).contains("50000 layers"))
    #expect(cause(document(shapes("{'ty': 'sr', 'pt': {'k': 1e300}}"))).contains("1000 points"))
    #expect(cause(document(shapes((0..<70).reduce(square) { inner, _ in group(inner) }))).contains("64 levels"))
    #expect(
      cause(document(shapes(square, Array(repeating: repeater(1), count: 70).joined(separator: ", ")))).contains(
        "64 levels"))

    let chain = (0..<300).map { solid(extra: "'ind': \($0), 'parent': \($0 - 1)") }
    #expect(cause(document(chain.joined(separator: ", "))).contains("256 parents"))

    func use(_ number: Int) -> String { "{'ty': 0, 'refId': '\(number)'}" }
    #expect(
      cause(document(use(0), extra: "'assets': [{'id': '0', 'layers': [\(use(0)), \(use(0))]}]")).contains("64 levels"))
    let doubling = (0..<40).map { "{'id': '\($0)', 'layers': [\(solid()), \(use($0 + 1)), \(use($0 + 1))]}" }
    #expect(cause(document(use(0), extra: "'assets': [\(doubling.joined(separator: ", "))]")).contains("50000 layers"))
  }

  @Test func aLayerThatIsItsOwnParentStillDraws() throws {
    let showing = try Showing(document(solid(extra: "'ind': 1, 'parent': 1")))
    #expect(showing[0][50, 50] == white && showing.layer.artwork.omissions.count == 1)
  }
}
