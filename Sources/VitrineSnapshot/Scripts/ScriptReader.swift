import VitrineAssets
import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrineScene
import VitrineSystem

extension Script {
  /// Reads a script's file. An error begins `FILE:LINE:`.
  package init(contentsOf path: String) throws(VitrineError) {
    if let kind = FileKind(at: path) { throw VitrineError("\(path): " + kind.refusal(expecting: "a script")) }
    let bytes = try VitrineError.wrapping { () throws(FileError) in try Files.read(path, limit: Self.sizeLimit) }
    try self.init(bytes: bytes, file: path)
  }

  package init(bytes: [UInt8], file: String) throws(VitrineError) {
    if let problem = bytes.encodingProblem { throw VitrineError("\(file): \(problem)") }
    var reader = ScriptReader(file: file, lines: bytes[...].lines)
    while !reader.isAtEnd {
      do { try reader.readItem() } catch { throw VitrineError("\(file):\(reader.lineNumber): \(error.description)") }
    }
    self = reader.script
    setup.size = sizes.first ?? setup.size
    snapshots.sort { $0.time < $1.time }
    end = max(reader.lastTime ?? 0, snapshots.last?.time ?? 0)
  }
}

/// Builds a script from its lines: first settings, which have no time, and then commands.
private struct ScriptReader {
  private(set) var script = Script()
  /// Where the item that is being read starts.
  private(set) var lineNumber = 0
  private var lines: ArraySlice<ArraySlice<UInt8>>
  /// The time of the last command.
  private(set) var lastTime: Nanoseconds?
  private var scanner = LineScanner([])
  private var snapshotNames = Set<String>()

  init(file: String, lines: [ArraySlice<UInt8>]) {
    self.lines = lines[...]
    script.file = file
  }

  var isAtEnd: Bool { lines.isEmpty }

  /// Reads one line, or all the lines of a JSON document.
  mutating func readItem() throws(VitrineError) {
    lineNumber = lines.startIndex + 1
    guard let text = lines.removeFirst().commandText else { return }
    if let problem = text.encodingProblem { Log.write("\(script.file):\(lineNumber): \(problem)") }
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
    let last = lastTime ?? 0
    let base = word.hasPrefix("+") ? last : 0
    guard let time = Notation.stageTime.parse(word).map({ base + $0 }), time <= .seconds(Int64(Stage.longestRun))
    else { throw expected(Notation.stageTime.expectation, word) }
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
      let name = scanner.isAtEnd ? nil : try value(.snapshotName)
      try add(Script.Snapshot(time: time, name: name))
    } else if verb != "end" {
      throw expected(
        "set, json, step, press, resize, rotate, format, frame-interval, unplug, plug, snapshot or end", verb)
    }
  }

  private mutating func readSetting(_ name: String) throws(VitrineError) {
    switch name {
    case "scene":
      script.scene = try scanner.value(of: name)
      if script.scene == "" { throw expected("a theme or a file", "") }
    case "size", "sizes":
      for size in try list(.size) where !script.sizes.contains(size) {
        guard script.sizes.count < 100 else { throw VitrineError("a script may list at most 100 sizes") }
        script.sizes.append(size)
      }
    case "time", "times":
      for time in try list(.stageTime) { try add(Script.Snapshot(time: time)) }
    case "background":
      let text = try scanner.value(of: name)
      script.setup.background = try parse(text, .color)
    case "tolerance": script.tolerance.channel = try value(.wholeNumber(in: Tolerance.channelRange))
    case "allow": script.tolerance.pixels = try value(.wholeNumber(in: Tolerance.pixelRange))
    case "ignore":
      script.tolerance.ignoredRegions += try list(.region)
      if script.tolerance.ignoredRegions.count > 1000 {
        throw VitrineError("a script may ignore at most 1,000 regions")
      }
    default:
      switch try action(name) {
      case .set(let assignments): script.values += assignments
      case .json(let update): script.documents.append(update)
      case .rotate(let rotation): script.setup.rotation = rotation
      case .format(let format): script.setup.format = format.layout
      case .frameInterval(let interval): script.setup.frameInterval = Double(interval) / 1e9
      case .connect(let isPluggedIn): script.setup.isPluggedIn = isPluggedIn
      case .step, .press, .resize, nil:
        throw expected(
          "a time, or scene, sizes, times, set, json, rotate, format, frame-interval, background, unplug, tolerance, allow or ignore",
          name)
      }
    }
  }

  private mutating func action(_ verb: String) throws(VitrineError) -> Script.Action? {
    switch verb {
    case "set": return .set(try scanner.assignments())
    case "json":
      var line = scanner
      defer { scanner = line }
      return .json(try line.jsonUpdate { lines.popFirst() })
    case "step": return .step(try scanner.step())
    case "press": return .press(try value(.key))
    case "resize": return .resize(try value(.size))
    case "rotate": return .rotate(try value(.rotation))
    case "format": return .format(try value(.choice))
    case "frame-interval": return .frameInterval(try value(.stageTime))
    case "plug", "unplug": return .connect(verb == "plug")
    default: return nil
    }
  }

  private mutating func add(_ snapshot: Script.Snapshot) throws(VitrineError) {
    // Some file systems ignore case.
    guard snapshotNames.insert(snapshot.name.lowercased()).inserted else {
      throw VitrineError("there is already a snapshot called \(snapshot.name)")
    }
    script.snapshots.append(snapshot)
  }

  // MARK: Words

  private func parse<Value>(_ text: String, _ notation: Notation<Value>) throws(VitrineError) -> Value {
    guard let value = notation.parse(text) else { throw expected(notation.expectation, text) }
    return value
  }

  /// Reads the next word.
  private mutating func value<Value>(_ notation: Notation<Value>) throws(VitrineError) -> Value {
    let word = scanner.word()
    return try parse(word, notation)
  }

  /// Reads one or more words, each of which may end in a comma.
  private mutating func list<Value>(_ notation: Notation<Value>) throws(VitrineError) -> [Value] {
    var values: [Value] = []
    repeat {
      let word = scanner.word()
      values.append(try parse(word.hasSuffix(",") ? String(word.dropLast()) : word, notation))
    } while !scanner.isAtEnd
    return values
  }

  private func expected(_ what: String, _ found: String) -> VitrineError {
    let excerpt = found.isEmpty ? "nothing" : String(found.prefix(40)).jsonQuoted
    let hint = found.unicodeScalars.contains("\u{A0}") ? ", which has a no-break space in place of a plain one" : ""
    return VitrineError("expected \(what), found \(excerpt)\(hint)")
  }
}

extension Notation<String> {
  fileprivate static var snapshotName: Notation {
    Notation("a name of letters, digits, _, - and .") { word in
      Request.isName(word) && !word.hasPrefix(".") && word.utf8.count <= 200 ? word : nil
    }
  }
}

extension Notation<Color> {
  package static var color: Notation { Notation("a colour such as #0B0B10") { Color(css: $0) } }
}
