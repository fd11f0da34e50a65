import CSystem
import VitrineControl
import VitrineScene
import VitrineSystem

/// An open evdev device, from which the kernel sends us only the keys that a scene names.
final class InputDevice {
  /// Its name in /dev/input.
  let node: String
  let file: FileDescriptor
  /// The scene's key for each of the device's codes that is read.
  private let keys: [UInt16: InputKey]

  /// Returns nil, without opening the device, if the scene has no use for it. It may block.
  init?(node: String, for map: KeyMap) throws(VitrineError) {
    let description = Description(node: node)
    guard map.devices.isEmpty || map.devices.contains(where: { fnmatch($0, description.name, 0) == 0 }) else {
      return nil
    }
    var keys: [UInt16: InputKey] = [:]
    for key in map.actions.keys {
      if let code = description.code(for: key), keys[code] == nil || key != .tap { keys[code] = key }
    }
    guard !keys.isEmpty else { return nil }
    self.node = node
    self.keys = keys
    do throws(Errno) {
      file = try FileDescriptor(path: "/dev/input/" + node, flags: O_RDONLY | O_NONBLOCK)
      // The kernel takes longer than a frame to close one.
      file.closesInBackground = true
      try Self.restrict(file, type: EV_KEY, to: keys.keys.map { Int($0) })
      // The mask of this type is that of the types themselves.
      try Self.restrict(file, type: EV_SYN, to: [Int(EV_KEY)])
    } catch {
      throw VitrineError("cannot read the keys of \(description.name) (/dev/input/\(node)): \(error.description)")
    }
  }

  /// The keys that have gone down since the last call. A key that is held counts once. Throws once the device has gone.
  func readPresses() throws(Errno) -> [InputKey] {
    // An event is a time of two longs, whatever the size of `time_t`; and then a type, a code and a value.
    let start = 2 * MemoryLayout<UInt>.size
    let size = start + 8
    let bytes = try file.read(upTo: 64 * size)[...]
    return stride(from: start, to: bytes.count, by: size).compactMap { offset in
      let isPress = bytes.integer(at: offset) as UInt16 == EV_KEY && bytes.integer(at: offset + 4) as Int32 == 1
      return isPress ? keys[bytes.integer(at: offset + 2)] : nil
    }
  }

  private static func restrict(_ file: FileDescriptor, type: Int32, to codes: [Int]) throws(Errno) {
    var words = [UInt](repeating: 0, count: InputKey.codeLimit / UInt.bitWidth)
    for code in codes { words[code / UInt.bitWidth] |= 1 << (code % UInt.bitWidth) }
    try systemCall {
      words.withUnsafeBytes { vitrine_mask_input(file.number, UInt32(type), $0.baseAddress, UInt32($0.count)) }
    }
  }
}

/// What sysfs says of a device. Opening one to ask would power it up.
private struct Description {
  let name: String
  private let keys: [UInt]
  private let axes: [UInt]

  init(node: String) {
    func read(_ attribute: String) -> ArraySlice<UInt8> {
      ((try? Files.read("/sys/class/input/\(node)/device/\(attribute)", limit: 4096)) ?? [])[...].trimmed
    }
    // A set of bits is written as longs of the reader's size, the highest first.
    func bits(_ kind: String) -> [UInt] {
      read("capabilities/" + kind).words.reversed().map { UInt($0, radix: 16) ?? 0 }
    }
    name = read("name").text
    keys = bits("key")
    axes = bits("abs")
  }

  /// The code that the device sends for `key`, if it has that key.
  func code(for key: InputKey) -> UInt16? {
    if Self.has(Int(key.code), in: keys) { return key.code }
    // Many USB touch screens pose as a mouse that knows where it is.
    let isScreen = Self.has(Int(ABS_X), in: axes) && Self.has(Int(BTN_LEFT), in: keys)
    return key == .tap && isScreen ? UInt16(BTN_LEFT) : nil
  }

  private static func has(_ bit: Int, in words: [UInt]) -> Bool {
    (words.dropFirst(bit / UInt.bitWidth).first ?? 0) >> (bit % UInt.bitWidth) & 1 == 1
  }
}
