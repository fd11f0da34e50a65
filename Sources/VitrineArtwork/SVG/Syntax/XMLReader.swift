import CExpat
import CSystem
import VitrineAssets
import VitrineSystem

/// Fills a document with elements, through expat. Expat opens nothing by itself, and nothing is opened for it.
///
/// Prefixes are taken at their word, without their declarations, since SVG that is copied from a web page lacks those.
final class XMLReader {
  private let expat: LibExpat
  private let parser: XML_Parser?
  private let document: SVGDocument
  /// How many bytes come before those that expat is given.
  private var start = 0
  private var open: SVGElement?
  private var depth = 0
  /// How many elements deep the reader is in one that belongs to an editor, and not to SVG.
  private var foreignDepth = 0
  /// The prefix of the root, with its colon. It is nearly always empty.
  private var prefix: [UInt8] = []
  private var textSize = 0

  private static let loaded: LibExpat? = try? SharedLibrary.functions(LibExpat_names())

  static func read(_ bytes: [UInt8], into document: SVGDocument) throws(AssetError) {
    let expat: LibExpat
    // A library that was missing in the initramfs may be there later.
    do throws(VitrineError) {
      if let loaded { expat = loaded } else { expat = try SharedLibrary.functions(LibExpat_names()) }
    } catch {
      throw document.source.error("An SVG needs \(error.description)")
    }
    try XMLReader(expat, document).parse(bytes[...])
  }

  private init(_ expat: LibExpat, _ document: SVGDocument) {
    self.expat = expat
    self.document = document
    parser = expat.XML_ParserCreate(nil)
  }

  deinit { expat.XML_ParserFree(parser) }

  private static func reader(_ data: UnsafeMutableRawPointer?) -> XMLReader {
    Unmanaged<XMLReader>.fromOpaque(data!).takeUnretainedValue()
  }

  private func parse(_ bytes: SVGText) throws(AssetError) {
    guard parser != nil else { throw document.source.error("Not enough memory") }
    let data = Unmanaged.passUnretained(self).toOpaque()
    expat.XML_SetUserData(parser, data)
    // Expat would find a salt itself, and early in a boot that waits until the kernel has gathered entropy.
    var salt: UInt = 0
    _ = getrandom(&salt, MemoryLayout<UInt>.size, UInt32(GRND_NONBLOCK))
    _ = expat.XML_SetHashSalt(parser, salt | 1)
    _ = expat.XML_SetBillionLaughsAttackProtectionMaximumAmplification(parser, SVGLimits.entityGrowth)
    expat.XML_SetElementHandler(
      parser, { XMLReader.reader($0).startElement($1!, attributes: $2!) },
      { data, _ in XMLReader.reader(data).endElement() })
    expat.XML_SetCharacterDataHandler(parser) { XMLReader.reader($0).addCharacters($1!, count: Int($2)) }
    expat.XML_SetExternalEntityRefHandlerArg(parser, data)
    expat.XML_SetExternalEntityRefHandler(parser) { data, _, _, _, _ in
      let reader = XMLReader.reader(UnsafeMutableRawPointer(data))
      reader.document.omit("an entity in another file is not read", at: reader.offset)
      return 1
    }

    // XML allows nothing before its declaration, but pasted text often starts with a blank line.
    let text = bytes.starts(with: [0xFE, 0xFF]) ? bytes : bytes.withoutByteOrderMark.drop { $0.isSpace }
    start = text.startIndex
    let status = text.withUnsafeBytes {
      expat.XML_Parse(parser, $0.baseAddress?.assumingMemoryBound(to: CChar.self), Int32($0.count), 1)
    }
    let code = expat.XML_GetErrorCode(parser)
    if code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH { document.fail("its entities grow past the limit", at: offset) }
    if let failure = document.failure { throw failure }
    guard status != XML_STATUS_OK else { return }
    let isForeignByte = code == XML_ERROR_INVALID_TOKEN && String(validating: text, as: UTF8.self) == nil
    if code == XML_ERROR_UNKNOWN_ENCODING || isForeignByte {
      throw document.source.error("The SVG's text has an encoding that is not read: save it as UTF-8")
    }
    let isCutShort = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN
    let cause = isCutShort ? "the file ends too soon" : expat.XML_ErrorString(code).map { String(cString: $0) } ?? ""
    throw document.source.error("Damaged SVG: at line \(document.lines(at: [offset])[0]), \(cause)")
  }

  private var offset: Int { start + Int(expat.XML_GetCurrentByteIndex(parser)) }

  private func startElement(_ name: UnsafePointer<CChar>, attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>) {
    depth += 1
    if depth > SVGLimits.nesting { return stop("elements nest more than \(SVGLimits.nesting) deep") }
    if document.elements.count == SVGLimits.elements { return stop("there are over \(SVGLimits.elements) elements") }
    let spelling = Self.bytes(of: name)
    let colon = spelling.firstIndex(of: UInt8(ascii: ":"))
    if depth == 1, let colon { prefix = Array(spelling[...colon]) }
    guard foreignDepth == 0, colon.map({ spelling[...$0].elementsEqual(prefix) }) ?? true else {
      foreignDepth += 1
      return
    }
    let name = String(decoding: spelling[(colon.map { $0 + 1 } ?? 0)...], as: UTF8.self)
    let tag = SVGTag.byName[name] ?? .unknown
    let (declarations, hasOtherNamespace) = read(attributes)
    guard depth == 1 || tag != .metadata && !(tag == .unknown && hasOtherNamespace) else {
      foreignDepth += 1
      return
    }
    let element = SVGElement(tag, name: name, offset: offset, parent: open)
    element.declarations = declarations
    document.elements.append(element)
    open = element
  }

  private func read(_ attributes: UnsafeMutablePointer<UnsafePointer<CChar>?>) -> ([SVGDeclaration], Bool) {
    var declarations: [SVGDeclaration] = []
    var hasOtherNamespace = false
    var pair = attributes
    while let key = pair[0], let value = pair[1] {
      pair += 2
      let spelling = Self.bytes(of: key)
      let name = SVGName.byName[String(decoding: spelling, as: UTF8.self)]
      if let name {
        if !name.isOnlyInStyles { declarations.append(SVGDeclaration(name: name, value: keep(value))) }
      } else if spelling.suffix(5).elementsEqual(":href".utf8) {
        // It goes first, because a plain `href` overrides it.
        declarations.insert(SVGDeclaration(name: .href, value: keep(value)), at: 0)
      } else if spelling.elementsEqual("xmlns".utf8) {
        hasOtherNamespace = !Self.bytes(of: value).elementsEqual("http://www.w3.org/2000/svg".utf8)
      }
    }
    return (declarations, hasOtherNamespace)
  }

  private func endElement() {
    depth -= 1
    if foreignDepth > 0 { foreignDepth -= 1 } else { open = open?.parent }
  }

  private func addCharacters(_ text: UnsafePointer<CChar>, count: Int) {
    guard foreignDepth == 0, let open else { return }
    guard open.tag == .style || open.tag == .text || open.tag == .tspan || open.tag == .a else { return }
    let last = open.children.last.flatMap { $0.tag == .characters ? $0 : nil }
    let run = last ?? SVGElement(.characters, name: "", offset: open.offset, parent: open)
    run.characters.append(contentsOf: UnsafeRawBufferPointer(start: text, count: count))
    charge(count)
  }

  private func keep(_ value: UnsafePointer<CChar>) -> SVGText {
    let source = UnsafeRawBufferPointer(Self.bytes(of: value))
    // Embedded Swift would fill the array a byte at a time, and path data is most of a file.
    let text = [UInt8](unsafeUninitializedCapacity: source.count) { copy, count in
      UnsafeMutableRawBufferPointer(copy).copyMemory(from: source)
      count = source.count
    }[...]
    charge(text.count)
    return text.trimmed
  }

  private func charge(_ size: Int) {
    textSize += size
    if textSize > SVGLimits.size { stop("its entities grow past the limit") }
  }

  private func stop(_ cause: String) {
    document.fail(cause, at: offset)
    _ = expat.XML_StopParser(parser, 0)
  }

  private static func bytes(of text: UnsafePointer<CChar>) -> UnsafeBufferPointer<UInt8> {
    UnsafeBufferPointer(start: UnsafeRawPointer(text).assumingMemoryBound(to: UInt8.self), count: Int(strlen(text)))
  }
}
