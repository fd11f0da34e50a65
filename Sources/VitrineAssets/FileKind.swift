import CSystem
import VitrineSystem

/// What a file holds, by its first bytes, so that one which is given in the wrong place or cannot be read is named.
package struct FileKind {
  /// Such as "an AVIF picture".
  private let name: String
  /// What to use instead. It is nil for a kind that can be read in its own place.
  private let advice: String?

  package init?(of bytes: [UInt8]) {
    if let format = PictureFormat(of: bytes) {
      name = "a \(format.decoder.name) picture"
      advice = nil
      return
    }
    for (advice, kinds) in Self.table {
      for (name, signatures) in kinds where signatures.contains(where: { Signature($0).matches(bytes) }) {
        self.name = name
        self.advice = advice
        return
      }
    }
    return nil
  }

  /// Looks at the start of a regular file.
  package init?(at path: String) {
    guard Files.kind(at: path) == .regular, let file = try? FileDescriptor(path: path, flags: O_RDONLY | O_NONBLOCK),
      let start = try? file.read(upTo: 64)
    else { return nil }
    self.init(of: start)
  }

  var isFont: Bool { name == Self.fontName }

  private static var fontName: String { "a TrueType or OpenType font" }

  /// Why the file will not do as `wanted`, such as "a font".
  package func refusal(expecting wanted: String) -> String {
    "This is \(name), " + (advice.map { "which cannot be read; \($0)" } ?? "not \(wanted)")
  }

  /// The first match counts. None of these can start a scene or a script.
  private static var table: [(advice: String?, kinds: [(name: String, signatures: [String])])] {
    [
      (
        "convert it to PNG or WebP",
        [
          ("an AVIF picture", ["\0\0??ftypavi", "\0\0??ftypmif1????avif", "\0\0??ftypmif1????????avif"]),
          ("a HEIC picture", ["\0\0??ftyphe", "\0\0??ftypmif1", "\0\0??ftypmsf1"]),
          ("a JPEG XL picture", ["\u{FF}\n", "\0\0\0\u{C}JXL "]),
          ("a JPEG 2000 picture", ["\0\0\0\u{C}jP  ", "\u{FF}O\u{FF}Q"]),
          ("a TIFF picture", ["II*\0", "MM\0*", "II+\0", "MM\0+"]),
          ("a Photoshop document", ["8BPS\0"]),
          ("a GIMP document", ["gimp xcf ????\0"]),
          ("a Windows icon (ICO)", ["\0\0\u{1}\0?\0"]),
          ("a macOS icon (ICNS)", ["icns\0"]),
          ("an OpenEXR picture", ["v/1\u{1}"]),
          ("a QOI picture", ["qoif\0"]),
          ("a DDS texture", ["DDS |\0"]),
          ("an XPM picture", ["/* XPM */"]),
          ("a Netpbm picture (PPM, PGM or PBM)", (1...7).map { "P\($0)\n" }),
        ]
      ),
      (
        "export it as SVG or PNG",
        [
          ("a PDF or Illustrator document", ["%PDF-"]),
          ("an EPS, PostScript or Illustrator document", ["%!PS", "\u{C5}\u{D0}\u{D3}\u{C6}"]),
          (
            "a Windows metafile (WMF or EMF)",
            ["\u{D7}\u{CD}\u{C6}\u{9A}", "\u{1}\0\0\0" + String(repeating: "?", count: 36) + " EMF"]
          ),
          ("a CorelDRAW document", ["RIFF????CDR"]),
          ("an Affinity document", ["\0\u{FF}KA"]),
        ]
      ),
      (
        "convert it to an animated WebP or a folder of frames",
        [
          ("a QuickTime video", ["\0\0??ftypqt"]),
          ("an MP4 video", ["\0\0??ftyp"]),
          ("a WebM or Matroska video", ["\u{1A}E\u{DF}\u{A3}"]),
          ("an AVI video", ["RIFF????AVI "]),
          ("an MPEG video", ["\0\0\u{1}\u{BA}", "\0\0\u{1}\u{B3}"]),
          ("an Ogg video or sound", ["OggS\0"]),
        ]
      ),
      ("export it as Lottie", [("an After Effects project", ["RIFX????Egg!"]), ("a Rive animation", ["RIVE\u{7}"])]),
      (
        "use the font's .ttf or .otf file",
        [
          ("a WOFF font", ["wOFF"]), ("a WOFF2 font", ["wOF2"]), ("a Type 1 font", ["\u{80}\u{1}????%!"]),
          ("a bitmap font (BDF, PCF or PSF)", ["STARTFONT 2", "\u{1}fcp", "r\u{B5}J\u{86}"]),
        ]
      ),
      (
        "unpack it first",
        [
          ("a ZIP archive", ["PK\u{3}\u{4}"]), ("a gzip file", ["\u{1F}\u{8B}"]), ("an xz file", ["\u{FD}7zXZ"]),
          ("a Zstandard file", ["(\u{B5}/\u{FD}"]), ("a 7-Zip archive", ["7z\u{BC}\u{AF}"]),
          ("a RAR archive", ["Rar!\u{1A}"]),
        ]
      ),
      (
        nil,
        [
          (fontName, ["\0\u{1}\0\0\0", "OTTO\0", "true\0", "ttcf\0"]),
          ("a web page", ["<!DOCTYPE html", "<!doctype html", "<html"]),
          ("a program", ["\u{7F}ELF"]),
        ]
      ),
      ("fetch the file itself with `git lfs pull`", [("a Git LFS pointer", ["version https://git-lfs"])]),
    ]
  }
}

/// The bytes that one kind of file starts with.
struct Signature {
  private let pattern: String

  /// Each character stands for the byte with its number, and `?` for any.
  init(_ pattern: String) { self.pattern = pattern }

  var length: Int { pattern.unicodeScalars.count }

  func matches(_ bytes: [UInt8]) -> Bool {
    bytes.count >= length && zip(pattern.unicodeScalars, bytes).allSatisfy { $0 == "?" || $0.value == UInt32($1) }
  }
}
