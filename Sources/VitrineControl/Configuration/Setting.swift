import VitrineSystem

extension Configuration {
  /// One line of the file, one kernel argument or one option of `show`.
  package struct Setting {
    /// A later source overrides an earlier one.
    package enum Source: Comparable { case file, kernel, commandLine }

    /// The key is in lower case, with dashes between its words.
    package let key: String
    package internal(set) var value: String
    package let source: Source
    /// Where it stands, for messages: `FILE:LINE` or `kernel command line`.
    package let origin: String
    /// The value as a file has it, with any quotes and comment.
    var writtenValue: String

    package init(key: String, value: String, source: Source, origin: String = "") {
      // The kernel takes a dash and an underscore for the same, and people follow it.
      self.key = key.lowercased().utf8.map { $0 == UInt8(ascii: "_") ? UInt8(ascii: "-") : $0 }[...].text
      self.value = value
      self.source = source
      self.origin = origin
      let needsQuotes = value.utf8.contains(UInt8(ascii: "#")) || value.utf8.last?.isSpace == true
      let quote = !needsQuotes ? "" : value.utf8.contains(UInt8(ascii: "\"")) ? "'" : "\""
      writtenValue = quote + value + quote
    }

    /// The setting as a line of a file, with its line break.
    package var line: String { "\(key) = \(writtenValue)\n" }
  }
}

/// A starting value that a scene may refuse without harm: it is reported by its origin, and passed over.
package struct ConfiguredValue {
  package let assignment: Assignment
  /// Where it stands, for messages.
  package let origin: String
  /// The folder from which a relative path in it starts. With nil, the scene decides.
  package let folder: String?

  /// A value that `--set` gives.
  package init(option assignment: Assignment) { self.init(assignment, origin: "--set", folder: nil) }

  init(_ assignment: Assignment, origin: String, folder: String?) {
    self.assignment = assignment
    self.origin = origin
    self.folder = folder
  }
}
