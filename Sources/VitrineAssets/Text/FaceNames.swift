import CHarfBuzz

/// A name by which a face can be asked for, such as "DejaVu Sans Bold".
struct FaceName {
  let text: String
  /// The named style of a variable font that it stands for, if any.
  let instance: Int?
}

extension FontDirectory {
  /// The face's full names, in every language that it gives them. Those of a variable font's styles come first.
  ///
  /// HarfBuzz is given only the tables that it asks for, since a search may look into hundreds of large files.
  func names(read: @escaping Reader) -> [FaceName] {
    let source = TableSource { tag in tables[tag].map { read($0.prefix(1 << 20)) } ?? [] }
    let face = hb_face_create_for_tables(
      { _, tag, source in Unmanaged<TableSource>.fromOpaque(source!).takeUnretainedValue().blob(for: tag) },
      Unmanaged.passUnretained(source).toOpaque(), nil)
    defer { withExtendedLifetime(source) { hb_face_destroy(face) } }

    let table = NameTable(of: face)
    let family = table.texts(.family)
    let typographicFamily = table.texts(.typographicFamily)
    func fullNames(family: [String], styleID: hb_ot_name_id_t) -> [String] {
      table.texts(styleID).flatMap { style in family.map { $0 + " " + style } }
    }
    var names: [FaceName] = []
    for instance in 0..<min(hb_ot_var_get_named_instance_count(face), 256) {
      let styleID = hb_ot_var_named_instance_get_subfamily_name_id(face, instance)
      names += fullNames(family: typographicFamily.isEmpty ? family : typographicFamily, styleID: styleID)
        .map { FaceName(text: $0, instance: Int(instance)) }
    }
    let plain =
      table.texts(.fullName)
      + fullNames(family: family, styleID: .style)
    return names + plain.map { FaceName(text: $0, instance: nil) }
  }
}

/// Reads a face's tables for HarfBuzz.
private final class TableSource {
  private let read: (_ tag: String) -> [UInt8]

  init(read: @escaping (_ tag: String) -> [UInt8]) { self.read = read }

  func blob(for tag: hb_tag_t) -> OpaquePointer? {
    let bytes = read(withUnsafeBytes(of: tag.bigEndian) { String(decoding: $0, as: UTF8.self) })
    return hb_blob_create(bytes, UInt32(bytes.count), HB_MEMORY_MODE_DUPLICATE, nil, nil)
  }
}

/// A face's `name` table. It is good for as long as the face is.
private struct NameTable {
  private let face: OpaquePointer?
  private let entries: UnsafeBufferPointer<hb_ot_name_entry_t>

  init(of face: OpaquePointer?) {
    var count: UInt32 = 0
    let start = hb_ot_name_list_names(face, &count)
    self.face = face
    entries = UnsafeBufferPointer(start: start, count: start == nil ? 0 : Int(count))
  }

  /// The string with an ID, in each of up to 32 languages.
  func texts(_ id: hb_ot_name_id_t) -> [String] {
    entries.filter { $0.name_id == id }.prefix(32).map { entry in
      var text = [UInt8](repeating: 0, count: 256)
      var length = UInt32(text.count)
      hb_ot_name_get_utf8(face, id, entry.language, &length, &text)
      return String(decoding: text.prefix(Int(length)), as: UTF8.self)
    }
  }
}

/// OpenType's name IDs. HarfBuzz's constants for them have a type that differs between its versions.
extension hb_ot_name_id_t {
  fileprivate static var family: Self { 1 }
  fileprivate static var style: Self { 2 }
  fileprivate static var fullName: Self { 4 }
  fileprivate static var typographicFamily: Self { 16 }
}
