import CSystem
import VitrineControl
import VitrineScene
import VitrineSystem

/// Reads a scene's keys from the devices that have them, as those come and go, for as long as it is held.
final class Buttons {
  /// Why a device that the scene needs cannot be read.
  private(set) var problems: [String] = []

  /// What comes back from the worker.
  private final class Scan {
    var opened: [InputDevice] = []
    var problems: [String] = []
  }

  private let map: KeyMap
  private let loop: EventLoop
  private let onPress: (InputKey) -> Void
  /// A driver may take long to open its device. The child of a `BackgroundJob` could not hand that over.
  private let worker: WorkerThread
  private let changes: FileWatch
  private var changeWatch: EventLoop.Watch?
  private var isScanning = false
  private var isScanOwed = false
  private var devices: [String: EventLoop.Watch] = [:]

  private static var folder: String { "/dev/input" }

  init(_ map: KeyMap, on loop: EventLoop, onPress: @escaping (InputKey) -> Void) throws(Errno) {
    self.map = map
    self.loop = loop
    self.onPress = onPress
    worker = try WorkerThread(on: loop)
    changes = try FileWatch()
    changeWatch = EventLoop.Watch(changes.descriptor, on: loop) { [unowned(unsafe) self] in
      if changes.readChanges() != nil { scan() }
    }
    scan()
  }

  private func scan() {
    isScanOwed = isScanning
    guard !isScanning else { return }
    isScanning = true
    // The watch is the worker's for now. Its events wait in the kernel.
    changeWatch?.interest = .nothing
    let result = Scan()
    worker.run { [map, changes, known = Set(devices.keys)] in
      changes.watchOnly(.entries, of: Self.folder)
      for node in (try? Files.list(Self.folder)) ?? [] where node.hasPrefix("event") && !known.contains(node) {
        do throws(VitrineError) {
          if let device = try InputDevice(node: node, for: map) { result.opened.append(device) }
        } catch {
          result.problems.append(error.description)
        }
      }
    } then: { [unowned(unsafe) self] in
      for problem in result.problems where !problems.contains(problem) { Log.write(problem) }
      problems = result.problems
      result.opened.forEach(listen)
      changeWatch?.interest = .reading
      isScanning = false
      if isScanOwed { scan() }
    }
  }

  private func listen(to device: InputDevice) {
    devices[device.node] = EventLoop.Watch(device.file.number, on: loop) { [unowned(unsafe) self] in
      do throws(Errno) {
        try device.readPresses().forEach(onPress)
      } catch {
        guard error.code != EAGAIN else { return }
        devices[device.node] = nil
        // Another device may already have taken its name.
        scan()
      }
    }
  }
}
