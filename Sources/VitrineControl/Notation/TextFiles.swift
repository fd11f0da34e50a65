import VitrineSystem

// Scripts and the configuration are UTF-8. These are the checks that both make of the bytes.

extension [UInt8] {
  /// What keeps the whole file from being read as text, or nil.
  package var encodingProblem: String? {
    contains(0) ? "this is not UTF-8 text; if it is UTF-16, which Windows calls Unicode, save it as UTF-8" : nil
  }
}

extension ArraySlice<UInt8> {
  /// What keeps this part of a line from being read as it was meant, or nil.
  package var encodingProblem: String? {
    text.utf8.elementsEqual(self) ? nil : "this line is not UTF-8 text; save the file as UTF-8"
  }

  /// What stands before and after the first `=`.
  package var splitAtEquals: (before: ArraySlice<UInt8>, after: ArraySlice<UInt8>)? {
    firstIndex(of: UInt8(ascii: "=")).map { (self[..<$0], self[($0 + 1)...]) }
  }
}

extension String {
  /// What stands before and after the first `=`. It works on bytes, since an accent after the sign would hide it.
  package var splitAtEquals: (before: String, after: String)? {
    Array(utf8)[...].splitAtEquals.map { ($0.before.text, $0.after.text) }
  }
}
