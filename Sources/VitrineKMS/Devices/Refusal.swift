import VitrineSystem

/// Why a device cannot be used.
enum Refusal: Error {
  case inUse
  case noPermission
  case unsuitable(String)
  case failed(Errno)

  /// Runs a step of opening a device.
  static func wrapping<Result>(_ step: () throws(Errno) -> Result) throws(Refusal) -> Result {
    do { return try step() } catch { throw error.meansNotMaster ? .noPermission : .failed(error) }
  }

  /// Whether the device is there and would suit, so that a lesser one must not be used in its place.
  var locksOut: Bool {
    switch self {
    case .inUse, .noPermission: true
    case .unsuitable, .failed: false
    }
  }

  var reason: String {
    switch self {
    case .inUse: "in use by another program"
    case .noPermission: "no permission to open it (run as root, or join the video group)"
    case .unsuitable(let reason): reason
    case .failed(let error): error.description
    }
  }
}
