import VitrineModel
import VitrineSystem

/// What reading a value needs besides the value.
struct Reader {
  let assets: Assets
  /// Takes the problems that leave the rest of a value readable.
  let report: Report
  /// The type of the layer whose key is being read, which decides what its animations can name.
  var layerType: LayerType?
}

/// A kind of value that keys take, such as a colour or a length, and how to read one. Reading needs no layer.
struct Kind<Result> {
  /// As the reference calls it.
  let name: String
  let read: (Value, Reader) throws(Problem) -> Responsive<Result>

  init(_ name: String, responsive read: @escaping (Value, Reader) throws(Problem) -> Responsive<Result>) {
    self.name = name
    self.read = read
  }

  /// A kind that depends on no size.
  init(_ name: String, fixed read: @escaping (Value, Reader) throws(Problem) -> Result) {
    self.init(name, responsive: { value, reader throws(Problem) in .fixed(try read(value, reader)) })
  }

  /// A kind of scalar. `convert` returns nil for one that is not `expectation`.
  init(_ name: String, expecting expectation: String, convert: @escaping (Value) -> Result?) {
    self.init(
      name,
      fixed: { value, _ throws(Problem) in
        guard value.isScalar, let result = convert(value) else { throw value.expected(expectation) }
        return result
      })
  }

  /// For a kind or a place in which sizes play no part.
  func readFixed(_ value: Value, _ reader: Reader) throws(Problem) -> Result { try read(value, reader).typical }

  /// One of some words, in any case and with or without hyphens. After a space come other spellings.
  static func choice(_ options: [(String, Result)]) -> Kind {
    let words = Choices(options.map { $0.0 })
    return Kind(words.list, fixed: { value, reader throws(Problem) in options[try words.index(of: value, reader)].1 })
  }

  /// This kind, or `none`.
  var optional: Kind<Result?> {
    Kind<Result?>(
      name + " or none",
      responsive: { value, reader throws(Problem) in
        value.isNone || Guesses.takes(value, for: "none", reader) ? .fixed(nil) : try read(value, reader).map { $0 }
      })
  }

  /// A list of this kind. Every bad item is reported.
  var list: Kind<[Result]> {
    Kind<[Result]>(
      "list of " + name,
      responsive: { value, reader throws(Problem) in
        guard value.isList else { throw value.expected("a list in [ ]") }
        return Responsive.all(
          value.items.compactMap { item in reader.report.attempt { () throws(Problem) in try read(item, reader) } })
      })
  }

  /// The same kind, refusing values that are not `expectation` on a typical screen.
  func requiring(_ expectation: String, _ isValid: @escaping (Result) -> Bool) -> Kind {
    Kind(
      name,
      responsive: { value, reader throws(Problem) in
        let result = try read(value, reader)
        guard isValid(result.typical) else { throw value.expected(expectation) }
        return result
      })
  }

  func map<Other>(named name: String? = nil, _ transform: @escaping (Result) -> Other) -> Kind<Other> {
    Kind<Other>(
      name ?? self.name, responsive: { value, reader throws(Problem) in try read(value, reader).map(transform) })
  }
}

/// The words of a `Kind.choice`. It is kept out of line, since the device binary has that function once for each type.
private final class Choices {
  private let options: [String]
  /// Every scene makes all the kinds, and reads few of them.
  private lazy var spellings = options.map { $0.words() }

  @inline(never) init(_ options: [String]) { self.options = options }

  /// The first spelling of each.
  var list: String {
    @inline(never) get {
      var bytes: [UInt8] = []
      bytes.reserveCapacity(16 * options.count)
      for var option in options {
        option.withUTF8 { for byte in $0.prefix(while: { $0 != UInt8(ascii: " ") }) { bytes.append(byte) } }
        bytes.append(UInt8(ascii: ","))
        bytes.append(UInt8(ascii: " "))
      }
      return bytes.dropLast(2).text
    }
  }

  @inline(never) func index(of value: Value, _ reader: Reader) throws(Problem) -> Int {
    if let index = spellings.firstIndex(where: { $0.contains(value.text) }) { return index }
    let word = value.text.folded
    let index =
      spellings.firstIndex { $0.contains { $0.folded == word } }
      ?? spellings.firstIndex { Guesses.takes(value, for: $0[0], reader) }
    guard let index else { throw value.expected("one of " + list) }
    return index
  }
}

/// The fields of a record whose keys are known. Unknown keys and bad values are reported, and read as absent.
struct Fields {
  let record: Value
  let reader: Reader
  private var found: [(name: String, value: Value)] = []

  /// After a space in one of `keys` come its other spellings.
  init(_ record: Value, of what: String, keys: [String], _ reader: Reader) throws(Problem) {
    guard record.isRecord else { throw record.expected(what) }
    self.record = record
    self.reader = reader
    let spellings = keys.map { $0.words() }
    for (key, value) in record.fields where !reader.report.isFull {
      if let name = spellings.first(where: { $0.contains(key.text) })?[0] {
        if self[name] != nil { reader.report.add(key.problem("the key \(name.quoted) is given twice")) }
        found.append((name, value))
      } else {
        reader.report.add(key.unknown("key", among: spellings.flatMap { $0 }))
      }
    }
  }

  subscript(name: String) -> Value? { found.first { $0.name == name }?.value }

  func get<Result>(_ name: String, _ kind: Kind<Result>) -> Responsive<Result>? {
    self[name].flatMap { value in reader.report.attempt { () throws(Problem) in try kind.read(value, reader) } }
  }

  /// For a kind in which sizes play no part.
  func fixed<Result>(_ name: String, _ kind: Kind<Result>) -> Result? { get(name, kind)?.typical }

  func require<Result>(_ name: String, _ kind: Kind<Result>) throws(Problem) -> Responsive<Result> {
    try kind.read(require(name), reader)
  }

  func require(_ name: String) throws(Problem) -> Value {
    guard let value = self[name] else { throw record.problem("the key \(name.quoted) is missing") }
    return value
  }
}
