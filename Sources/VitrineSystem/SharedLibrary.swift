import CSystem

/// A C library that is loaded when it is first needed, so that it costs nothing to a run that does without it.
///
/// It is never unloaded. So it goes on working after `switch_root`, and `vitrine bundle`, which takes the libraries of
/// its own process once it has loaded the scenes, takes exactly those that they need.
package struct SharedLibrary {
  private let file: String
  private let handle: UnsafeMutableRawPointer

  /// The first call for a file reads it from disk, which may block. Later ones only look it up.
  package init(_ file: String) throws(VitrineError) {
    guard let handle = dlopen(file, RTLD_LAZY) else { throw VitrineError("\(file), which is missing") }
    self.file = file
    self.handle = handle
  }

  /// The address of a function or a variable. `Symbol` is a `@convention(c)` function or a pointer.
  package func symbol<Symbol>(_ name: String) throws(VitrineError) -> Symbol {
    guard let address = dlsym(handle, name) else { throw VitrineError("a newer \(file), with \(name)") }
    return unsafeBitCast(address, to: Symbol.self)
  }

  /// Loads a library that `CSystem/on-demand.h` describes, given its names, such as `LibGIF_names()`.
  ///
  /// As with the other calls, an error's words complete a sentence such as "Reading a GIF needs …".
  package static func functions<Table>(_ names: UnsafePointer<CChar>) throws(VitrineError) -> Table {
    let words = Array(String(cString: names).utf8)[...].words
    let library = try SharedLibrary(words[0])
    let addresses = try words.dropFirst().map { name throws(VitrineError) -> UnsafeRawPointer in
      try library.symbol(name)
    }
    return addresses.withUnsafeBytes { bytes in
      precondition(bytes.count == MemoryLayout<Table>.size, "the names are those of another table")
      return bytes.load(as: Table.self)
    }
  }
}
