import VitrineDisplay
import VitrineModel
import VitrineSystem

/// What the devices of one display share: the kernel, the options, and the record of the latest scan.
final class DeviceContext {
  let kernel: any Kernel
  let options: DisplayOptions
  /// Why each device and connector was taken or passed over.
  private(set) var notes: [String] = []
  /// Whether the scan met trouble that may pass with no event to tell of it.
  var wantsRetry = false

  init(kernel: any Kernel, options: DisplayOptions) {
    self.kernel = kernel
    self.options = options
  }

  func beginScan() {
    notes = []
    wantsRetry = false
  }

  func note(_ text: String) { notes.append(text) }

  func noteShowing(_ info: OutputInfo) {
    let subject = info.device.hasSuffix(info.name) ? info.device : "\(info.device) \(info.name)"
    if let size = options.mode[info.name]?.size, size != info.size {
      note("\(subject): cannot have the size \(size.description)")
    }
    if let format = options.format, format.name != info.format.name {
      note("\(subject): cannot have the format \(format.name)")
    }
    var details = [info.size.description, info.format.name]
    details.append(info.bufferCount == 1 ? "1 buffer" : "\(info.bufferCount) buffers")
    if info.rotation != .upright { details.append("turned \(info.rotation.rawValue) degrees") }
    if info.frameInterval > 0 { details.append("frames at least \(info.frameInterval / 1_000_000) ms apart") }
    if info.isFlipped { details.append("flipped") }
    note("\(subject): showing on \(info.driver) at \(details.joined(separator: ", "))")
  }

  /// `panelOrientation` is the value of the connector's property of that name.
  func orientation(of connector: String, panelOrientation: UInt64?) -> Orientation {
    Orientation(
      connector: connector, requested: options.rotation[connector], panelOrientation: panelOrientation,
      kernelCommandLine: kernel.commandLine)
  }
}
