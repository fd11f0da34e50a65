import VitrineAssets
import VitrineSystem

/// The elements of an SVG file, with what has been left out of it and the work that it has cost so far.
final class SVGDocument {
  let source: ArtworkSource
  /// In the order of the file. The first is the root.
  var elements: [SVGElement] = []
  /// The first limit that was passed. Reading winds down once there is one.
  private(set) var failure: AssetError?
  /// The steps that have been counted against the limit on work.
  var work: Int64 = 0

  private let bytes: [UInt8]
  private lazy var elementsByID = indexByID()
  private var omitted: [(offset: Int, message: String)] = []

  /// Parses the file, and gives each element its style.
  init(_ bytes: [UInt8], source: ArtworkSource) throws(AssetError) {
    guard bytes.count <= SVGLimits.size else {
      throw source.error("An SVG file may have at most \(describeSize(SVGLimits.size))")
    }
    self.bytes = bytes
    self.source = source
    try XMLReader.read(bytes, into: self)
    guard elements.first?.tag == .svg else { throw source.error("This is XML, but not an SVG picture") }
    applyStyles()
    if let failure { throw failure }
  }

  /// The element that `#id` names. Anything else is noted as left out.
  func element(at address: SVGText, for user: SVGElement) -> SVGElement? {
    guard let id = address.after("#") else {
      omit("\(address.excerpt) is not opened: only parts of the same file can be used", at: user)
      return nil
    }
    let element = elementsByID[id.text] ?? elementsByID[id.withoutPercentEscapes.text]
    if element == nil { omit("no element has the id \(id.excerpt)", at: user) }
    return element
  }

  /// Counts steps against the limit on work, and returns whether reading may go on.
  @discardableResult func spend(_ count: Int, stepsEach: Int = 1, at element: SVGElement) -> Bool {
    work += Int64(count) * Int64(stepsEach)
    if work > SVGLimits.work { fail("its styles and references take too many steps to follow", at: element.offset) }
    return failure == nil
  }

  /// Notes that the file has passed a limit.
  func fail(_ cause: String, at offset: Int) {
    failure = failure ?? source.error("The SVG is too large: at line \(lines(at: [offset])[0]), \(cause)")
  }

  /// Notes something that is not drawn.
  func omit(_ message: String, at element: SVGElement) { omit(message, at: element.offset) }

  func omit(_ message: String, at offset: Int) {
    guard omitted.count < SVGLimits.omissions, !omitted.contains(where: { $0 == (offset, message) }) else { return }
    omitted.insert((offset, message), at: omitted.firstIndex { $0.offset > offset } ?? omitted.count)
  }

  /// What has been left out, in the order of the file.
  var omissions: [Omission] {
    zip(lines(at: omitted.map { $0.offset }), omitted).map { Omission(line: $0, $1.message) }
  }

  /// The lines of some rising offsets. Counting them only on demand spares a clean file the cost.
  func lines(at offsets: [Int]) -> [Int] {
    let hasLineFeeds = !offsets.isEmpty && bytes.contains(0x0A)
    var line = 1
    var counted = 0
    return offsets.map { offset in
      let end = max(counted, min(offset, bytes.count))
      line += bytes[counted..<end].count { $0 == (hasLineFeeds ? 0x0A : 0x0D) }
      counted = end
      return line
    }
  }

  private func indexByID() -> [String: SVGElement] {
    var index: [String: SVGElement] = [:]
    // The first element with an id wins, as in a browser.
    for element in elements.reversed() {
      if let id = element[.id] { index[id.text] = element }
    }
    return index
  }
}
