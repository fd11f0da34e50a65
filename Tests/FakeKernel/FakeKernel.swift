import CDRM
import CSystem
import VitrineDisplay
import VitrineKMS
import VitrineModel
import VitrineSystem

/// A machine for tests, on a virtual clock. Its devices hold their client to the kernel's rules.
package final class FakeKernel: Kernel {
  package enum ConsoleMode { case text, graphics }

  package var loop: EventLoop { threads.loop }
  /// How many jobs have been given to workers.
  package var jobCount: Int { threads.jobCount }
  package var commandLine = ""
  package var links: [String: String] = [:]
  package var sendsUevents = true
  package private(set) var consoleMode = ConsoleMode.text
  /// Whether a switch away from our terminal waits for consent.
  package private(set) var isSwitchPending = false
  package private(set) var messages: [String] = []

  private let threads = FakeThreads()
  private var gpus: [String: FakeGPU] = [:]
  private var framebuffers: [String: FakeFramebuffer] = [:]
  private var onUevent: ((String?) -> Void)?
  private var onSwitch: ((Bool) -> Void)?

  package init() {}

  /// Loads a DRM driver with one monitor of each size, on connectors `HDMI-A-1` and up.
  @discardableResult
  package func addGPU(
    _ path: String = "/dev/dri/card0", monitors: [PixelSize?] = [PixelSize(width: 64, height: 48)],
    configure: (FakeGPU) -> Void = { _ in }
  ) -> FakeGPU {
    let gpu = FakeGPU(threads: threads, monitors: monitors)
    configure(gpu)
    gpus[path] = gpu
    sendUevent()
    return gpu
  }

  package func add(_ framebuffer: FakeFramebuffer, at path: String = "/dev/fb0") {
    framebuffers[path] = framebuffer
    sendUevent()
  }

  package func remove(_ path: String) {
    gpus.removeValue(forKey: path)?.isGone = true
    framebuffers.removeValue(forKey: path)?.isGone = true
    onUevent?(path)
  }

  package func sendUevent() { onUevent?(nil) }

  package func switchConsole(toOurs: Bool) {
    guard consoleMode == .graphics else { return }
    isSwitchPending = !toOurs
    onSwitch?(toOurs)
  }

  package func run(milliseconds: Int64) { loop.run(until: loop.now + .milliseconds(milliseconds)) }

  /// How many messages contain `text`.
  package func timesLogged(_ text: String) -> Int { messages.count { $0.contains(text) } }

  // MARK: Kernel

  package var now: Int64 { threads.now }

  package func makeWorker() -> any Worker { FakeWorker(threads: threads) }

  package func controller(ofFramebuffer path: String) -> String? { framebuffers[path]?.controller }

  package func chip(ofCard path: String) -> String? { gpus[path]?.chip }

  package func displayNodes() -> [String] { gpus.keys.sorted() + framebuffers.keys.sorted() }

  package func resolve(_ path: String) -> String? { displayNodes().first { $0 == links[path] ?? path } }

  package func openCard(_ path: String) throws(Errno) -> any Card {
    guard let gpu = gpus[path] else { throw Errno(ENOENT) }
    return try FakeCard(opening: gpu)
  }

  package func openFramebuffer(_ path: String) throws(Errno) -> any FramebufferDevice {
    guard let framebuffer = framebuffers[path] else { throw Errno(ENOENT) }
    return framebuffer
  }

  package func watchDevices(_ action: @escaping (String?) -> Void) throws(Errno) {
    guard sendsUevents else { throw Errno(EPROTONOSUPPORT) }
    onUevent = action
  }

  package func watchConsole(_ action: @escaping (Bool) -> Void) { onSwitch = action }

  package func stopWatching() {
    onUevent = nil
    onSwitch = nil
  }

  package func takeConsole() { consoleMode = .graphics }
  package func allowConsoleSwitch() { isSwitchPending = false }
  package func acceptConsoleReturn() -> Bool { true }
  package func lendConsole() {}
  package func restoreConsole() { consoleMode = .text }
  package func rescueConsole() { consoleMode = .text }
  package func log(_ message: String) { messages.append(message) }
}

/// A /dev/fbN. Its memory starts out as 0xAA, so that stray writes show.
package final class FakeFramebuffer: FramebufferDevice {
  package var fixed = fb_fix_screeninfo()
  package var variable = fb_var_screeninfo()
  package var belongsToDRM = false
  package var controller: String?
  /// Nil where the driver cannot blank.
  package var isBlanked: Bool?
  package let memory: MappedMemory
  var isGone = false

  /// `channels` are red, green and blue.
  package init(
    size: PixelSize, depth: UInt32 = 32, pitch: Int,
    channels: [(shift: UInt32, bits: UInt32)] = [(16, 8), (8, 8), (0, 8)]
  ) throws {
    memory = try MappedMemory(size: 2 * pitch * size.height)
    memory.start.initializeMemory(as: UInt8.self, repeating: 0xAA, count: memory.size)
    fixed.visual = UInt32(FB_VISUAL_TRUECOLOR)
    fixed.line_length = UInt32(pitch)
    fixed.smem_len = UInt32(memory.size)
    variable.xres = UInt32(size.width)
    variable.yres = UInt32(size.height)
    variable.bits_per_pixel = depth
    let fields = channels.map { fb_bitfield(offset: $0.shift, length: $0.bits, msb_right: 0) }
    variable.red = fields[0]
    variable.green = fields[1]
    variable.blue = fields[2]
  }

  package var bytes: [UInt8] { Array(UnsafeRawBufferPointer(start: memory.start, count: memory.size)) }

  package func screenInfo() throws(Errno) -> (fixed: fb_fix_screeninfo, variable: fb_var_screeninfo) {
    if isGone { throw Errno(ENODEV) }
    return (fixed, variable)
  }

  package func map(size: Int) throws(Errno) -> MappedMemory {
    if size > memory.size { throw Errno(EINVAL) }
    return memory
  }

  package func setBlanked(_ isBlanked: Bool) throws(Errno) {
    guard self.isBlanked != nil else { throw Errno(EINVAL) }
    self.isBlanked = isBlanked
  }
}
