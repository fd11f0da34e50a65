import VitrineAssets
import VitrineModel
import VitrineSystem

/// Writes a PNG. `-` stands for standard output.
func save(_ image: Image, to path: String) throws(Failure) {
  try save(image.pngData(), to: path)
}

func save(_ bytes: [UInt8], to path: String) throws(Failure) {
  do { try Files.write(bytes, to: outputPath(path)) } catch { throw .job(error.description) }
}

func outputPath(_ path: String) -> String { path == "-" ? "/dev/stdout" : path }

/// Refuses a name for a picture that promises another kind of file.
func checkPictureName(_ path: String) throws(Failure) {
  let others = ["jpg", "jpeg", "gif", "webp", "bmp", "svg", "mp4", "yaml", "yml", "json", "script"]
  if let other = others.first(where: { path.lowercased().hasSuffix("." + $0) }) {
    throw .usage("it writes PNG, not .\(other)")
  }
}

/// Refuses to write over a file that the job reads.
func checkOutputs(_ paths: [String], areNoneOf inputs: [String]) throws(Failure) {
  let read = Set(inputs.filter { Files.kind(at: $0) == .regular }.compactMap { Files.resolve($0) })
  if let path = paths.first(where: { $0 != "-" && read.contains(Files.resolve($0) ?? "") }) {
    throw .job("\(path) is one of the inputs; write to another file")
  }
}
