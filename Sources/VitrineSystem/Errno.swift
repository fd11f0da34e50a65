import CSystem

/// Why a system call failed.
public struct Errno: Error, Hashable, Sendable, CustomStringConvertible {
  /// The value of `errno`, such as `ENOENT`.
  public let code: Int32

  public init(_ code: Int32) { self.code = code }

  /// The error that the last C call on this thread left.
  package static var current: Errno { Errno(vitrine_errno()) }

  /// The C library's words for it, such as "No such file or directory".
  public var description: String { String(cString: strerror(code)) }
}

/// Makes a C call that returns a negative number on failure, again for as long as signals interrupt it.
@discardableResult
package func systemCall<Result: SignedInteger>(_ call: () -> Result) throws(Errno) -> Result {
  while true {
    let result = call()
    if result >= 0 { return result }
    let error = Errno.current
    if error.code != EINTR { throw error }
  }
}
