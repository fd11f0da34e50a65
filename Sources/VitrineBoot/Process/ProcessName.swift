import CSystem

/// The name that other programs see this process by.
enum ProcessName {
  /// An `@` at the start of `argv[0]` has systemd spare the process when it kills all others.
  static func markAsSurvivor() { vitrine_program_name().pointee = CChar(UInt8(ascii: "@")) }

  /// As much of `name` as fits.
  static func replace(by name: String) {
    strncpy(vitrine_program_name(), name, strlen(vitrine_program_name()))
    vitrine_set_thread_name(name)
  }
}
