import VitrineModel
import VitrineSystem

/// A display in memory, whose one screen can be resized, turned, unplugged and plugged in again.
package final class OffscreenDisplay: Display {
  package static var defaultSize: PixelSize { PixelSize(width: 1920, height: 1080) }

  /// The screen. Changing it acts like plugging in another monitor. Its size must be allowed.
  package var info: OutputInfo { didSet { reconnect() } }
  package var isPluggedIn = true { didSet { if isPluggedIn != oldValue { reconnect() } } }
  package var use = DisplayUse.shown { didSet { if use != oldValue { reconnect() } } }
  /// Is given the damage of each frame.
  package var onPresent: (([PixelRect]) -> Void)? {
    didSet { for output in outputs { (output as? MemoryOutput)?.onPresent = onPresent } }
  }
  package private(set) var outputs: [any Output] = []
  package private(set) var notes: [String] = []
  package var isChanging: Bool { false }
  package var isInUse: Bool { false }
  package var retainsPicture: Bool { false }
  private let paintsFrames: Bool

  /// With `paintsFrames` off, frames are paced and counted but cost no pixels, which suits taking snapshots.
  package init(options: DisplayOptions, paintsFrames: Bool = true) {
    let name = "offscreen"
    let size = options.mode[name]?.size ?? Self.defaultSize
    let period = options.mode[name]?.hertz.map { Int64.seconds(1) / Int64(max($0, 1)) }
    info = OutputInfo(
      name: name, device: "", driver: name, size: size, format: options.format ?? .xrgb8888,
      rotation: options.rotation[name] ?? .upright, refreshPeriod: period, bufferCount: 1,
      frameInterval: options.frameInterval ?? 0)
    self.paintsFrames = paintsFrames
    reconnect()
  }

  package func finishChanging(within patience: Int64) {}

  package func showConsole() {}

  package func close(keepingPicture: Bool) { use = .released }

  private func reconnect() {
    outputs = []
    notes = []
    guard isPluggedIn, use == .shown else { return }
    guard info.size.isAllowed else {
      notes = ["offscreen: the size \(info.size.description) is not allowed"]
      return
    }
    // Rows start on cache lines.
    let pitch = (info.format.byteCount(ofPixels: info.size.width) + 63) / 64 * 64
    do throws(Errno) {
      let memory = paintsFrames ? try MappedMemory(size: pitch * info.size.height) : nil
      let output = MemoryOutput(info: info, memory: memory, offset: 0, pitch: pitch)
      output.onPresent = onPresent
      outputs = [output]
    } catch {
      notes = ["offscreen: \(error.description)"]
    }
  }
}
