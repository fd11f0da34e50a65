import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

extension Script {
  /// Reads a script's file. An error begins `FILE:LINE:`.
  package init(contentsOf path: String) throws(VitrineError) {
    let bytes = try VitrineError.wrapping { () throws(FileError) in try Files.read(path, limit: Self.sizeLimit) }
    try self.init(bytes: bytes, file: path)
  }

  package init(bytes: [UInt8], file: String) throws(VitrineError) {
    guard !bytes.contains(0) else { throw VitrineError("\(file): this is not UTF-8 text") }
    var reader = ScriptReader()
    for line in bytes[...].lines {
      do { try reader.read(line) } catch { throw VitrineError("\(file):\(reader.lineNumber): \(error.description)") }
    }
    self = reader.script
    self.file = file
    setup.size = sizes.first ?? setup.size
    checkpoints.sort { $0.time < $1.time }
    end = max(reader.lastTime ?? 0, checkpoints.last?.time ?? 0)
  }
}

/// Builds a script from its lines: first settings, which have no time, and then commands.
private struct ScriptReader {
  private(set) var script = Script()
  private(set) var lineNumber = 0
  /// The time of the last command.
  private(set) var lastTime: Nanoseconds?
  private var scanner = LineScanner([])
  private var checkpointNames = Set<String>()

  private static var timeNotation: String { Nanoseconds.notation(atMost: Stage.longestRun) }

  mutating func read(_ line: ArraySlice<UInt8>) throws(VitrineError) {
    lineNumber += 1
    guard let text = line.commandText else { return }
    scanner = LineScanner(text)
    let first = scanner.word()
    if first.utf8.first.map("0123456789.+-".utf8.contains) == true {
      try readCommand(at: try time(first))
    } else if lastTime == nil {
      try readSetting(first.lowercased())
    } else {
      throw expected("a time, since settings come before the first timed line", first)
    }
    guard scanner.isAtEnd else { throw expected("the end of the line", scanner.word()) }
  }

  private func time(_ word: String) throws(VitrineError) -> Nanoseconds {
    let (isRelative, last) = (word.hasPrefix("+"), lastTime ?? 0)
    guard let number = Self.parseTime(isRelative ? String(word.dropFirst()) : word),
      case let time = isRelative ? last + number : number, time <= .seconds(Int64(Stage.longestRun))
    else { throw expected(Self.timeNotation, word) }
    guard time >= last else {
      throw VitrineError(
        "the time \(word) is before \(last.secondsText), the one above; +\(word) would count from there")
    }
    return time
  }

  private mutating func readCommand(at time: Nanoseconds) throws(VitrineError) {
    lastTime = time
    let verb = scanner.word().lowercased()
    if let action = try action(verb) {
      script.steps.append(Script.Step(time: time, action: action, line: lineNumber))
    } else if verb == "snapshot" {
      let name = scanner.isAtEnd ? nil : try value("a name of letters, digits, _, - and .", Self.parseName)
      try add(Script.Checkpoint(time: time, name: name))
    } else if verb != "end" {
      throw expected("set, resize, rotate, format, unplug, plug, snapshot or end", verb)
    }
  }

  private mutating func readSetting(_ name: String) throws(VitrineError) {
    switch name {
    case "scene":
      script.scene = try scanner.value(of: name)
      if script.scene == "" { throw expected("a theme or a file", "") }
    case "size", "sizes":
      for size in try list(PixelSize.notation, { PixelSize(text: $0) }) where !script.sizes.contains(size) {
        guard script.sizes.count < 100 else { throw VitrineError("a script may list at most 100 sizes") }
        script.sizes.append(size)
      }
    case "time", "times":
      for time in try list(Self.timeNotation, Self.parseTime) { try add(Script.Checkpoint(time: time)) }
    case "background": script.setup.background = try restAsColor()
    case "tolerance": script.tolerance.channel = try integer(in: Tolerance.channelRange)
    case "allow": script.tolerance.pixels = try integer(in: 0...Image.maximumPixelCount)
    case "ignore":
      script.tolerance.ignoredRegions += try list(PixelRect.notation) { PixelRect(text: $0) }
      if script.tolerance.ignoredRegions.count > 1000 {
        throw VitrineError("a script may ignore at most 1,000 regions")
      }
    default:
      switch try action(name) {
      case .set(let assignments): script.values += assignments
      case .rotate(let rotation): script.setup.rotation = rotation
      case .format(let format): script.setup.format = format.layout
      case .connect(let isPluggedIn): script.setup.isPluggedIn = isPluggedIn
      case .resize, nil:
        throw expected(
          "a time, or scene, sizes, times, set, rotate, format, background, unplug, tolerance, allow or ignore", name)
      }
    }
  }

  private mutating func action(_ verb: String) throws(VitrineError) -> Script.Action? {
    switch verb {
    case "set":
      var assignments: [Assignment] = []
      repeat { assignments.append(try scanner.assignment()) } while !scanner.isAtEnd
      return .set(assignments)
    case "resize": return .resize(try value(PixelSize.notation) { PixelSize(text: $0) })
    case "rotate": return .rotate(try value("0, 90, 180 or 270") { Int($0).flatMap { Rotation(rawValue: $0) } })
    case "format":
      let names = NamedFormat.allCases.map { $0.rawValue }.joined(separator: ", ")
      return .format(try value("one of " + names) { NamedFormat(rawValue: $0.lowercased()) })
    case "plug", "unplug": return .connect(verb == "plug")
    default: return nil
    }
  }

  private mutating func add(_ checkpoint: Script.Checkpoint) throws(VitrineError) {
    // Some file systems ignore case.
    guard checkpointNames.insert(checkpoint.name.lowercased()).inserted else {
      throw VitrineError("there is already a snapshot called \(checkpoint.name)")
    }
    script.checkpoints.append(checkpoint)
  }

  // MARK: Words

  private mutating func value<Value>(_ what: String, _ parse: (String) -> Value?) throws(VitrineError) -> Value {
    let word = scanner.word()
    guard let value = parse(word) else { throw expected(what, word) }
    return value
  }

  /// One or more words, each of which may end in a comma.
  private mutating func list<Value>(_ what: String, _ parse: (String) -> Value?) throws(VitrineError) -> [Value] {
    var values: [Value] = []
    repeat {
      values.append(try value(what) { parse($0.hasSuffix(",") ? String($0.dropLast()) : $0) })
    } while !scanner.isAtEnd
    return values
  }

  private mutating func integer(in range: ClosedRange<Int>) throws(VitrineError) -> Int {
    try value("a whole number from \(range.lowerBound) to \(range.upperBound)") {
      Int($0).flatMap { range.contains($0) ? $0 : nil }
    }
  }

  private mutating func restAsColor() throws(VitrineError) -> Color {
    let text = try scanner.value(of: "background")
    guard let color = Color(css: text) else { throw expected("a colour such as #0B0B10", text) }
    return color
  }

  private static func parseTime(_ word: String) -> Nanoseconds? {
    Nanoseconds(timeText: word, atMost: Stage.longestRun)
  }

  private static func parseName(_ word: String) -> String? {
    Request.isName(word) && !word.hasPrefix(".") && word.utf8.count <= 200 ? word : nil
  }

  private func expected(_ what: String, _ found: String) -> VitrineError {
    VitrineError("expected \(what), found \(found.isEmpty ? "nothing" : String(found.prefix(40)).jsonQuoted)")
  }
}
