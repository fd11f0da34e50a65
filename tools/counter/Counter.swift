// The program behind `tools/bench --arch`. It is built as the device binary is, and marks the stretches whose
// instructions tools/peers/count_plugin.c counts. After each count it prints that count's name.
//
//   Counter kernels
//   Counter WORKLOAD full|incremental [SCREEN]

import CSystem
import VitrineAssets
import VitrineCompositor
import VitrineModel
import VitrineRaster

/// The plugin watches for attempts to close these descriptors.
private enum Marker: Int32 {
  case start = -1001
  case stop = -1002
  case report = -1003

  func send() { close(rawValue) }
}

/// The workloads' pictures, as tools/peers/count.py has left them in the working folder.
enum Bitmaps {
  static var logo: Image { read("logo", width: 320, height: 320) }
  static var picture: Image { read("picture", width: 1920, height: 1080) }

  private static func read(_ name: String, width: Int, height: Int) -> Image {
    Image(width: width, height: height) {
      let file = fopen(name, "rb")
      precondition(fread($0.baseAddress, 4, numericCast($0.count), file) == $0.count)
      fclose(file)
    }
  }
}

private func countKernels() {
  KernelRace.forEach(on: .best) { race in
    for (name, body) in [("vitrine", race.vitrine), ("pixman", race.pixman)] {
      body()
      Marker.start.send()
      body()
      Marker.stop.send()
      Marker.report.send()
      print("\(race.name) \(name)")
    }
  }
}

/// Counts every 17th frame, as tools/peers/replay.h does, and writes the last of them to the file `frames`.
private func countFrames(of workload: Workload, _ mode: Mode, on screen: Screen, font: any Font) {
  let pixels = UnsafeMutableRawPointer.allocate(byteCount: screen.byteCount, alignment: 4096)
  let stage = Stage(workload, mode, on: screen, font: font, pixels: pixels)
  for frame in 0..<Workload.frameCount {
    let isCounted = frame % 17 == 8
    if isCounted { Marker.start.send() }
    stage.update(to: frame)
    // Emulation is slow. The frame before a counted one leaves it the same damage as all the earlier ones would.
    if isCounted || frame % 17 == 7 { stage.paint(frame) }
    if isCounted { Marker.stop.send() }
  }
  let file = fopen("frames", "wb")
  fwrite(pixels, 1, numericCast(screen.byteCount), file)
  fclose(file)
  Marker.report.send()
  print(workload.name)
}

@_cdecl("Counter_main")
public func main(_ count: Int32, _ values: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?) -> Int32 {
  // The model casts to this class. Embedded Swift then wants its methods, but compiles them only if one is made.
  _ = ReplicatorLayer()
  let words = UnsafeBufferPointer(start: values, count: Int(count)).dropFirst().compactMap {
    $0.map { String(cString: $0) }
  }
  guard words != ["kernels"] else {
    countKernels()
    return 0
  }
  guard words.count >= 2, let workload = Workload.compared.first(where: { $0.name == words[0] }),
    let mode = Mode(rawValue: words[1]), let font = try? FontList(),
    let screen = words.count == 2 ? Screen() : Screen.variants.first(where: { $0.name == words[2] })?.screen
  else { return 2 }
  countFrames(of: workload, mode, on: screen, font: font)
  return 0
}
