import CSystem
import VitrineSystem

/// The name that other programs see this process by.
enum ProcessName {
  /// The first letter of the name that the process was started by.
  nonisolated(unsafe) private static var firstLetter: CChar?

  /// Has systemd spare the process when it kills all others: on leaving an initrd, and on the way down.
  ///
  /// An `@` at the start of `argv[0]` asks for that.
  static func setSurvival(in mode: BootMode) {
    let letter = firstLetter ?? vitrine_program_name().pointee
    firstLetter = letter
    vitrine_program_name().pointee = mode.isEnding || Files.isSystemdInitrd ? CChar(UInt8(ascii: "@")) : letter
  }

  /// Takes as much of `name` as fits.
  static func replace(by name: String) {
    strncpy(vitrine_program_name(), name, strlen(vitrine_program_name()))
    vitrine_set_thread_name(name)
  }
}
