import CHarfBuzz
import CSystem
import VitrineSystem

/// The bytes of a font file, lent to HarfBuzz with no copy.
final class FontData {
  /// HarfBuzz's `hb_blob_t`.
  let blob: OpaquePointer?
  private let bytes: [UInt8]
  private let mapping: UnsafeMutableRawBufferPointer?

  /// Maps the file, so that only the pages which are looked at are read. That suits a search through hundreds of large
  /// files, but not a font that is kept, since the file may change.
  init?(mapping path: String) {
    guard Files.kind(at: path) == .regular, let file = try? FileDescriptor(path: path, flags: O_RDONLY | O_NONBLOCK),
      case let size = lseek(file.number, 0, SEEK_END), size <= FontFile.maximumFileSize,
      let start = mmap(nil, Int(size), PROT_READ, MAP_PRIVATE, file.number, 0), Int(bitPattern: start) != -1
    else { return nil }
    blob = Self.blob(of: start, size: Int(size))
    bytes = []
    mapping = UnsafeMutableRawBufferPointer(start: start, count: Int(size))
  }

  /// Keeps the bytes, which are not empty. An array that is never changed does not move.
  init(_ bytes: [UInt8]) {
    blob = bytes.withUnsafeBytes { Self.blob(of: $0.baseAddress, size: $0.count) }
    self.bytes = bytes
    mapping = nil
  }

  /// HarfBuzz copies a table before it repairs a small fault in it.
  private static func blob(of start: UnsafeRawPointer?, size: Int) -> OpaquePointer? {
    hb_blob_create(start?.assumingMemoryBound(to: CChar.self), UInt32(size), HB_MEMORY_MODE_READONLY, nil, nil)
  }

  deinit {
    hb_blob_destroy(blob)
    if let mapping { munmap(mapping.baseAddress, mapping.count) }
  }

  /// None if it is not a font.
  var faceIndices: Range<Int> { 0..<min(Int(hb_face_count(blob)), 256) }
}

/// One face of a font file: its names, its style and its axes.
final class FontFace {
  /// HarfBuzz's `hb_face_t`.
  let face: OpaquePointer?
  private let data: FontData

  init(_ index: Int, of data: FontData) {
    self.data = data
    face = hb_face_create(data.blob, UInt32(index))
  }

  deinit { hb_face_destroy(face) }

  /// Whether it has a table of this four-letter name that is not empty.
  func hasTable(_ name: String) -> Bool {
    let table = hb_face_reference_table(face, .tag(name))
    defer { hb_blob_destroy(table) }
    return hb_blob_get_length(table) > 0
  }

  // MARK: Axes

  /// Those of a variable font.
  var axes: [hb_ot_var_axis_info_t] {
    var count = hb_ot_var_get_axis_count(face)
    var axes = [hb_ot_var_axis_info_t](repeating: hb_ot_var_axis_info_t(), count: Int(count))
    hb_ot_var_get_axis_infos(face, 0, &count, &axes)
    return axes
  }

  /// The place of a named style on each axis. With none it is regular weight, as many fonts are thinnest by default.
  func variations(ofInstance instance: Int?) -> [hb_variation_t] {
    guard let instance else { return [hb_variation_t(tag: .weight, value: 400)] }
    var count = hb_ot_var_get_axis_count(face)
    var values = [Float](repeating: 0, count: Int(count))
    hb_ot_var_named_instance_get_design_coords(face, UInt32(clamping: instance), &count, &values)
    return zip(axes, values.prefix(Int(count))).map { hb_variation_t(tag: $0.tag, value: $1) }
  }

  // MARK: Style

  struct Style {
    /// As in CSS: 400 is regular, and 700 is bold.
    let weight: Double
    /// In percent of normal.
    let width: Double
    let isItalic: Bool
  }

  var style: Style {
    let font = hb_font_create(face)
    defer { hb_font_destroy(font) }
    return Style(
      weight: Double(hb_style_get_value(font, HB_STYLE_TAG_WEIGHT)),
      width: Double(hb_style_get_value(font, HB_STYLE_TAG_WIDTH)),
      isItalic: hb_style_get_value(font, HB_STYLE_TAG_ITALIC) != 0
        || hb_style_get_value(font, HB_STYLE_TAG_SLANT_ANGLE) != 0 || isNamedItalic)
  }

  /// Fonts that were converted from bitmaps may say so in their name alone.
  private var isNamedItalic: Bool {
    texts(.fullName).contains { $0.lowercased().hasSuffix("oblique") || $0.lowercased().hasSuffix("italic") }
  }

  /// The least is that of the face which a family's bare name stands for. A variable font can take regular weight.
  var distanceFromRegular: Double {
    let style = style
    let weight = axes.contains { $0.tag == .weight } ? 400 : style.weight
    return (style.isItalic ? 1e6 : 0) + 1e3 * abs(style.width - 100) + abs(weight - 400)
  }

  // MARK: Names

  /// The family that holds every weight, in each language that the face gives it.
  var family: [String] {
    let typographic = texts(.typographicFamily)
    return typographic.isEmpty ? texts(.family) : typographic
  }

  /// Those, and the narrower family of four styles that old programs need, such as "Open Sans Light".
  var familyNames: [String] { texts(.typographicFamily) + texts(.family) }

  /// The names that pick this face alone, each with the named style of a variable font that it stands for.
  var fullNames: [(text: String, instance: Int?)] {
    func joined(_ families: [String], _ style: hb_ot_name_id_t) -> [String] {
      texts(style).flatMap { style in families.map { $0 + " " + style } }
    }
    let family = family
    let instances = (0..<min(hb_ot_var_get_named_instance_count(face), 256)).flatMap { instance in
      joined(family, hb_ot_var_named_instance_get_subfamily_name_id(face, instance)).map {
        (text: $0, instance: Int?(Int(instance)))
      }
    }
    let plain =
      texts(.fullName) + texts(.postScriptName) + joined(texts(.family), .style) + joined(family, .typographicStyle)
    return instances + plain.map { (text: $0, instance: nil) }
  }

  /// The string with an ID, in each of up to 32 languages.
  private func texts(_ id: hb_ot_name_id_t) -> [String] {
    var count: UInt32 = 0
    guard let entries = hb_ot_name_list_names(face, &count) else { return [] }
    return UnsafeBufferPointer(start: entries, count: Int(count)).filter { $0.name_id == id }.prefix(32).map { entry in
      var text = [UInt8](repeating: 0, count: 256)
      var length = UInt32(text.count)
      hb_ot_name_get_utf8(face, id, entry.language, &length, &text)
      return String(decoding: text.prefix(Int(length)), as: UTF8.self)
    }
  }
}

extension UInt32 {
  /// OpenType's four-letter name for an axis or a feature.
  static func tag(_ name: String) -> hb_tag_t { hb_tag_from_string(name, -1) }

  static var weight: hb_tag_t { tag("wght") }

  // These are OpenType's name IDs. HarfBuzz's constants for them have a type that differs between its versions.
  fileprivate static var family: Self { 1 }
  fileprivate static var style: Self { 2 }
  fileprivate static var fullName: Self { 4 }
  fileprivate static var postScriptName: Self { 6 }
  fileprivate static var typographicFamily: Self { 16 }
  fileprivate static var typographicStyle: Self { 17 }
}
