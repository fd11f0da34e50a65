import CSystem
import CWayland
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A window at one size: buffers in memory that is shared with the compositor, paced by its frame callbacks.
final class WindowOutput: Output {
  let info: OutputInfo
  private(set) var isLit = false
  var canPresent: Bool { frameCallback == nil && isBusy.contains(false) }
  /// A frame that has been sent is the compositor's, and stays up whatever we do next.
  var isSettled: Bool { true }
  var lastFlip: Flip? { nil }

  private let surface: Proxy
  private let memory: MappedMemory
  private let pitch: Int
  private var buffers: [Proxy] = []
  /// Which buffers the compositor may still be reading.
  private var isBusy: [Bool]
  private var frameCallback: Proxy?

  init(info: OutputInfo, format: NamedFormat, surface: Proxy, sharedMemory: Proxy) throws(Errno) {
    self.info = info
    self.surface = surface
    // Rows start on cache lines, and compositors want a whole number of pixels in each.
    pitch = (info.size.width + 63) / 64 * 64 * info.format.bytesPerPixel
    isBusy = Array(repeating: false, count: info.bufferCount)
    let bufferSize = pitch * info.size.height
    let poolSize = bufferSize * info.bufferCount
    let file = try FileDescriptor.sealedMemory(size: poolSize)
    memory = try MappedMemory(size: poolSize, of: file)

    let pool = sharedMemory.makePool(of: file, size: poolSize)
    for index in 0..<info.bufferCount {
      let layout = [index * bufferSize, info.size.width, info.size.height, pitch, format.waylandCode]
      let buffer = pool.make(.buffer, by: Requests.Pool.createBuffer, [.new] + layout.map { .number($0) })
      buffers.append(buffer.handling { [unowned(unsafe) self] _ in isBusy[index] = false })
    }
    pool.send(Requests.Pool.destroy)
  }

  deinit { for buffer in buffers { buffer.send(Requests.Buffer.destroy) } }

  func takeLossOfContents() -> Bool { false }

  func present(damage: [PixelRect], paint: (ScanoutBuffer) -> Void) {
    guard let index = isBusy.firstIndex(of: false) else { return }
    paint(ScanoutBuffer(pixels: memory.start + index * pitch * info.size.height, pitch: pitch, index: index))
    isBusy[index] = true
    surface.send(Requests.Surface.attach, [.object(buffers[index]), .number(0), .number(0)])
    for area in isLit ? damage : [PixelRect(width: info.size.width, height: info.size.height)] {
      surface.send(Requests.Surface.damageBuffer, [area.minX, area.minY, area.width, area.height].map { .number($0) })
    }
    frameCallback = surface.make(.callback, by: Requests.Surface.frame).handling { [unowned(unsafe) self] _ in
      frameCallback = nil
    }
    surface.send(Requests.Surface.commit)
    isLit = true
  }
}

extension FileDescriptor {
  /// A file of zeroes in memory, to share with a compositor.
  fileprivate static func sealedMemory(size: Int) throws(Errno) -> FileDescriptor {
    let file = FileDescriptor(owning: try systemCall { vitrine_make_memory_file() })
    try systemCall { ftruncate(file.number, off_t(size)) }
    // The seals keep the compositor from taking the memory from under us.
    let addSeals: Int32 = 1033
    let noShrinkingOrFurtherSeals: Int32 = 3
    try systemCall { vitrine_fcntl(file.number, addSeals, noShrinkingOrFurtherSeals) }
    return file
  }
}

/// Requests to `wl_shm`.
extension Proxy {
  fileprivate func makePool(of file: FileDescriptor, size: Int) -> Proxy {
    withExtendedLifetime(file) {
      make(.pool, by: Requests.SharedMemory.createPool, [.new, .number(Int(file.number)), .number(size)])
    }
  }

  /// A buffer of one transparent pixel.
  func makeClearPixel() throws(Errno) -> Proxy {
    let formatWithAlpha = 0
    let layout = [0, 1, 1, 4, formatWithAlpha]
    let pool = makePool(of: try FileDescriptor.sealedMemory(size: 4), size: 4)
    defer { pool.send(Requests.Pool.destroy) }
    return pool.make(.buffer, by: Requests.Pool.createBuffer, [.new] + layout.map { .number($0) })
  }
}

extension NamedFormat {
  /// Wayland's codes are DRM's, but for the one format that every compositor has.
  var waylandCode: Int { self == .xrgb8888 ? 1 : Int(fourCC) }
}
