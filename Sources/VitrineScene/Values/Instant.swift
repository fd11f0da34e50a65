import CSystem
import VitrineSystem

/// A point in time, as a feed gives it.
struct Instant {
  /// Since 1970, in UTC.
  let seconds: Double
  /// How many seconds east of UTC it was written, unless that was in UTC or in no zone.
  private(set) var offset: Double?
  /// Whether more was given than a time of day.
  private(set) var hasDate = true

  /// The name of the value that holds the time now, for `until`.
  static var clockName: String { "currentTime" }
  static var clockFormat: String { "%Y-%m-%dT%H:%M:%S%z" }

  private static var day: Double { 86400 }
  /// A larger count since 1970 is of milliseconds. As seconds it would be past the year 5000.
  private static var mostSeconds: Double { 1e11 }

  /// Reads seconds or milliseconds since 1970, a date with a time in ISO 8601, or a time of day. That is taken as the
  /// one nearest to `now`.
  init(_ value: Value, near now: Double = 0, usesDeviceZone: Bool) throws(Problem) {
    if case .number(let count) = value.content, abs(count) < 1000 * Self.mostSeconds {
      seconds = abs(count) < Self.mostSeconds ? count : count / 1000
      return
    }
    var reader = TimeReader(rest: Array(value.text.utf8)[...].trimmed)
    var parts = Self.parts(of: now, inDeviceZone: usesDeviceZone)
    hasDate = reader.takeDate(into: &parts)
    let hasTime = reader.takeTime(into: &parts)
    let zone = reader.takeZone()
    guard hasDate || hasTime, reader.rest.isEmpty else {
      throw value.expected("a time such as 17:30, 2026-01-05T17:30:00Z or seconds since 1970")
    }
    parts.tm_isdst = -1
    let written = Double(zone == nil && usesDeviceZone ? mktime(&parts) : timegm(&parts)) - (zone ?? 0)
    seconds = hasDate ? written : written - ((written - now) / Self.day).rounded() * Self.day
    offset = zone == 0 ? nil : zone
  }

  /// Its date and time of day: where it was written if it says so, and otherwise on the device.
  func parts(usesDeviceZone: Bool) -> tm {
    Self.parts(of: seconds + (offset ?? 0), inDeviceZone: usesDeviceZone && offset == nil)
  }

  static func parts(of seconds: Double, inDeviceZone: Bool) -> tm {
    var time = time_t(clamping: Int64(seconds.rounded(.down)))
    var parts = tm()
    if inDeviceZone { localtime_r(&time, &parts) } else { gmtime_r(&time, &parts) }
    return parts
  }
}

/// Takes the parts of an ISO 8601 time from the start of some text. A part that is not there is left alone.
private struct TimeReader {
  var rest: ArraySlice<UInt8>

  mutating func takeDate(into parts: inout tm) -> Bool {
    var trial = self
    guard let year = trial.take(1900...9999, digits: 4), trial.take("-"), let month = trial.take(1...12),
      trial.take("-"), let day = trial.take(1...31)
    else { return false }
    _ = trial.take("T") || trial.take(" ")
    self = trial
    parts = tm()
    parts.tm_year = year - 1900
    parts.tm_mon = month - 1
    parts.tm_mday = day
    return true
  }

  mutating func takeTime(into parts: inout tm) -> Bool {
    var trial = self
    // Timetables write the small hours of a day's service as 24:10 and so on.
    guard let hour = trial.take(0...47), trial.take(":"), let minute = trial.take(0...59),
      let second = trial.take(":") ? trial.take(0...60) : 0
    else { return false }
    if trial.take(".") { trial.rest = trial.rest.drop { $0.isDigit } }
    self = trial
    parts.tm_hour = hour
    parts.tm_min = minute
    parts.tm_sec = second
    return true
  }

  /// In seconds east of UTC.
  mutating func takeZone() -> Double? {
    if take("Z") || take(" UTC") { return 0 }
    var trial = self
    _ = trial.take(" ")
    let sign: Double = trial.take("+") ? 1 : trial.take("-") ? -1 : 0
    guard sign != 0, let hours = trial.take(0...23) else { return nil }
    _ = trial.take(":")
    let minutes = trial.take(0...59) ?? 0
    self = trial
    return sign * Double(hours * 3600 + minutes * 60)
  }

  private mutating func take(_ sign: String) -> Bool {
    guard let after = rest.after(sign) else { return false }
    rest = after
    return true
  }

  private mutating func take(_ range: ClosedRange<Int32>, digits: Int = 2) -> Int32? {
    let taken = rest.prefix(digits).prefix { $0.isDigit }
    guard let number = Int32(taken.text), range.contains(number) else { return nil }
    rest = rest[taken.endIndex...]
    return number
  }
}
