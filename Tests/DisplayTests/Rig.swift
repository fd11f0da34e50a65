import FakeKernel
import Testing
import VitrineDisplay
import VitrineKMS
import VitrineModel

func size(_ width: Int, _ height: Int) -> PixelSize { PixelSize(width: width, height: height) }

/// A display on a fake machine, with a painter that fills whole frames with one byte.
final class Rig {
  let kernel = FakeKernel()
  var options = DisplayOptions()
  lazy var display = DeviceDisplay(options: options, loop: kernel.loop, kernel: kernel)

  var infos: [OutputInfo] { display.outputs.map(\.info) }
  var sizes: [PixelSize] { infos.map(\.size) }

  /// Presents a frame on each output that can take one, and lets time pass.
  func draw(_ byte: UInt8, thenRun milliseconds: Int64 = 50) {
    for output in display.outputs where output.canPresent {
      let size = output.info.size
      let rowSize = output.info.size.width * output.info.format.bytesPerPixel
      output.present(damage: [PixelRect(width: size.width, height: size.height)]) { buffer in
        for y in 0..<size.height {
          (buffer.pixels + y * buffer.pitch).initializeMemory(as: UInt8.self, repeating: byte, count: rowSize)
        }
      }
    }
    kernel.run(milliseconds: milliseconds)
  }

  /// Presents frames for long enough to get past any fault that is not permanent.
  func keepDrawing(_ byte: UInt8) {
    for _ in 0..<20 { draw(byte, thenRun: 250) }
  }

  /// Changes the display's use, and lets the workers finish.
  func setUse(_ use: DisplayUse) {
    display.use = use
    kernel.run(milliseconds: 0)
  }

  func hotplug() {
    kernel.sendUevent()
    kernel.run(milliseconds: 50)
  }
}

extension FakeGPU {
  /// The byte that fills a monitor; nil if it is dark or shows something else.
  func shade(on port: Int = 0) -> UInt8? { picture(on: port).flatMap { Set($0).count == 1 ? $0.first : nil } }
}

func expectShows(_ gpu: FakeGPU, _ byte: UInt8, on port: Int = 0, sourceLocation: SourceLocation = #_sourceLocation) {
  #expect(gpu.shade(on: port) == byte, sourceLocation: sourceLocation)
  #expect(gpu.violations.isEmpty && gpu.blobCount == 0, "\(gpu.violations)", sourceLocation: sourceLocation)
}
