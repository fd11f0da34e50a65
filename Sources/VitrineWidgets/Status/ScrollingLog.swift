import VitrineModel

/// The latest lines of a log, oldest first. Once it is full, a new line pushes the others up. Older ones are fainter.
public final class ScrollingLog: Layer {
  /// The lines, oldest first. Each takes one row, and is cut short if it is too long.
  public var lines: [String] = [] {
    didSet {
      if lines.count > 0 && lines != oldValue && lines.dropLast() == oldValue.suffix(lines.count - 1) {
        arrivals += 1
        setValue(Double(arrivals), for: .logPosition)
      }
      setNeedsDisplay()
    }
  }

  /// The most lines that are shown, and that `append(_:)` keeps.
  public var capacity = 60 { didSet { setNeedsDisplay() } }
  /// The typefaces to draw in. Nil takes the tree's `defaultFont`.
  public var font: (any Font)? { didSet { setNeedsDisplay() } }
  /// The size of the em. Rows are 1.4 times this apart.
  public var fontSize = 18.0 { didSet { setNeedsDisplay() } }
  /// The colour of the newest line.
  public var foregroundColor = StatusPalette.secondaryText { didSet { setNeedsDisplay() } }

  /// A line keeps its row as it moves up, so that it is shaped only once.
  private(set) var rows: [TextLayer] = []
  private var arrivals: Int64 = 0

  public override init() {
    super.init()
    masksToBounds = true
    setValue(0, for: .logPosition)
  }

  /// Adds a line at the bottom, and forgets those past `capacity`.
  public func append(_ line: String) { lines = lines.suffix(max(1, capacity) - 1) + [line] }

  public override func display() {
    let pitch = (fontSize * 1.4).rounded().clamped(to: 1...1e6)
    let fitting = (bounds.height / pitch).rounded(.down).clamped(to: 0...Double(max(0, capacity)))
    // The lag is in rows. A flood of lines still scrolls by no more than one.
    let lag = (Double(arrivals) - (value(of: .logPosition) ?? 0)).clamped(to: 0...1)
    let vacant = max(0, fitting - (Double(lines.count) - lag))
    while rows.count <= min(Int(min(fitting, 1e6)), lines.count) { addRow() }
    for age in rows.indices {
      let row = rows[(Int((arrivals - Int64(age)) % Int64(rows.count)) + rows.count) % rows.count]
      let height = Double(age) - lag
      row.isHidden = age >= lines.count || height >= fitting
      guard !row.isHidden else { continue }
      let line = lines[lines.count - 1 - age].utf8.map {
        $0 == UInt8(ascii: "\n") || $0 == UInt8(ascii: "\r") ? UInt8(ascii: " ") : $0
      }
      row.string = String(decoding: line, as: UTF8.self)
      row.font = font
      row.fontSize = fontSize
      let strength = min(1, fitting - height, 1 + height) * (1 - 0.6 * max(0, height) / fitting)
      row.foregroundColor = foregroundColor.withAlphaComponent(foregroundColor.alpha * strength)
      row.frame = Rect(
        x: bounds.minX, y: (bounds.maxY - (vacant + height + 1) * pitch).rounded(), width: bounds.width, height: pitch)
    }
  }

  private func addRow() {
    let row = TextLayer()
    row.truncationMode = .end
    row.verticalAlignment = .center
    rows.append(row)
    addSublayer(row)
  }
}

extension Property<Double> {
  /// How many lines have scrolled in.
  fileprivate static var logPosition: Self { Self(custom: "logPosition") }
}
