// A device that keeps failing is tried for ever, so neither the tries nor their messages may run away.

import VitrineModel
import VitrineSystem

/// The pauses between scans while there is trouble. They double from 20 ms up to a second.
struct RetrySchedule {
  private var lastTrouble: Int64?
  private var interval: Int64 = 0

  /// Whether nothing has needed a retry for five seconds.
  func isCalm(now: Int64) -> Bool { lastTrouble.map { now - $0 >= .seconds(5) } ?? true }

  mutating func nextInterval(now: Int64) -> Int64 {
    interval = isCalm(now: now) ? .milliseconds(20) : min(2 * interval, .seconds(1))
    lastTrouble = now
    return interval
  }
}

/// Picks the notes of a scan that are worth a line in the log.
struct NoteFilter {
  private var earlierNotes: [String] = []
  /// How often each note has been logged since things were last calm.
  private var timesLogged: [String: Int] = [:]

  /// The notes that the scan before did not make. While trouble lasts, each is news three times at most.
  mutating func news(in notes: [String], isCalm: Bool) -> [String] {
    if isCalm { timesLogged = [:] }
    let news = notes.filter { !earlierNotes.contains($0) && timesLogged[$0, default: 0] < 3 }
    for note in news { timesLogged[note, default: 0] += 1 }
    earlierNotes = notes
    return news
  }
}
