import VitrineDisplay
import VitrineModel
import VitrineSystem

/// What the devices of one display share: the options, the record of choices made, and the timer for the next scan.
final class DeviceContext {
  let kernel: any Kernel
  let loop: EventLoop
  let options: DisplayOptions
  var scanTimer: EventLoop.Timer?
  /// The choices of the latest scan.
  private(set) var notes: [String] = []

  private var earlierNotes: [String] = []
  /// How often each note has been logged since things were last calm, so that a failing device cannot fill the log.
  private var timesLogged: [String: Int] = [:]
  private var lastToken: UInt = 0
  private var lastTrouble: Int64?
  private var retryInterval: Int64 = 0

  init(kernel: any Kernel, loop: EventLoop, options: DisplayOptions) {
    (self.kernel, self.loop, self.options) = (kernel, loop, options)
  }

  private var isTroubled: Bool { lastTrouble.map { loop.now - $0 < .seconds(5) } ?? false }

  /// A number that tells one commit's event from all others.
  func nextToken() -> UInt {
    lastToken &+= 1
    return lastToken
  }

  /// Asks for another scan: soon at first, and once a second if the trouble goes on.
  func scanAgain() {
    guard scanTimer?.deadline == nil else { return }
    (lastTrouble, retryInterval) = (loop.now, isTroubled ? min(2 * retryInterval, .seconds(1)) : .milliseconds(20))
    scanTimer?.fire(after: retryInterval)
  }

  func beginScan() {
    scanTimer?.deadline = nil
    if !isTroubled { timesLogged = [:] }
    (earlierNotes, notes) = (notes, [])
  }

  /// Records a choice, and logs it if it is news.
  func note(_ text: String) {
    notes.append(text)
    guard !earlierNotes.contains(text), timesLogged[text, default: 0] < 3 else { return }
    timesLogged[text, default: 0] += 1
    kernel.log(text)
  }

  func noteShowing(_ info: OutputInfo) {
    let subject = info.device.hasSuffix(info.name) ? info.device : "\(info.device) \(info.name)"
    if case .size(let size, _) = options.mode[info.name], size != info.size {
      note("\(subject): cannot have the size \(size.description)")
    }
    if let format = options.format, format != info.format { note("\(subject): cannot have the format \(format.name)") }
    let turn = info.rotation == .upright ? "" : ", turned \(info.rotation.rawValue) degrees"
    let buffers = info.bufferCount == 1 ? "1 buffer" : "\(info.bufferCount) buffers"
    note("\(subject): showing on \(info.driver) at \(info.size.description), \(info.format.name), \(buffers)\(turn)")
  }

  /// From the options, else from what the kernel knows. `panelOrientation` is the value of the connector's property.
  func rotation(of connector: String, panelOrientation: UInt64?) -> Rotation {
    options.rotation[connector]
      ?? Rotation(kernelCommandLine: kernel.commandLine, connector: connector, panelOrientation: panelOrientation)
      ?? .upright
  }
}
