import CDRM
import VitrineDisplay
import VitrineModel
import VitrineSystem

/// A video mode. Modes are equal if their timings are.
package struct Mode: Equatable {
  package var info: drmModeModeInfo

  package init(_ info: drmModeModeInfo) { self.info = info }

  /// VESA's CVT timings with reduced blanking, for a panel that lists no modes. `size` must be allowed.
  package init(size: PixelSize, hertz: Int) {
    let hertz = min(max(hertz, 1), 480)
    // The sync pulse's length in lines stands for the aspect ratio.
    let aspects = [(4, 3, 4), (16, 9, 5), (16, 10, 6), (5, 4, 7), (15, 9, 7)]
    let syncLines = aspects.first { size.width * $0.1 == size.height * $0.0 }?.2 ?? 10
    // Blanking lasts at least 460 µs, and has three lines before the sync pulse and at least six after it.
    let blankTime = 460 * Int64(hertz)
    let blankLines = max(Int(blankTime * Int64(size.height) / (1_000_000 - blankTime)) + 1, 3 + syncLines + 6)
    info = drmModeModeInfo()
    info.hdisplay = UInt16(size.width)
    info.hsync_start = UInt16(size.width + 48)
    info.hsync_end = UInt16(size.width + 80)
    info.htotal = UInt16(size.width + 160)
    info.vdisplay = UInt16(size.height)
    info.vsync_start = UInt16(size.height + 3)
    info.vsync_end = UInt16(size.height + 3 + syncLines)
    info.vtotal = UInt16(size.height + blankLines)
    // The clock is in kHz, rounded down to a step of 250.
    info.clock = UInt32(max(Int64(hertz) * Int64(info.htotal) * Int64(info.vtotal) / 250_000, 1) * 250)
    info.flags = UInt32(DRM_MODE_FLAG_PHSYNC | DRM_MODE_FLAG_NVSYNC)
  }

  package var size: PixelSize { PixelSize(width: Int(info.hdisplay), height: Int(info.vdisplay)) }
  var isPreferred: Bool { info.type & UInt32(DRM_MODE_TYPE_PREFERRED) != 0 }
  /// Whether `video=` on the kernel's command line asks for it.
  var isUserDefined: Bool { info.type & UInt32(DRM_MODE_TYPE_USERDEF) != 0 }
  var isInterlaced: Bool { info.flags & UInt32(DRM_MODE_FLAG_INTERLACE) != 0 }

  /// Nanoseconds between vblanks, from the timings, since the stated rate is rounded.
  package var period: Int64? {
    guard info.clock > 0, info.htotal > 0, info.vtotal > 0 else { return nil }
    var period = Int64(info.htotal) * Int64(info.vtotal) * 1_000_000 / Int64(info.clock)
    if isInterlaced { period /= 2 }
    if info.flags & UInt32(DRM_MODE_FLAG_DBLSCAN) != 0 { period *= 2 }
    return period > 0 ? period : nil
  }

  var hertz: Int { period.map { Int((.seconds(1) + $0 / 2) / $0) } ?? 0 }

  /// The mode as `--mode` spells it, such as `1920x1080@60` or `1920x1080i@50`.
  var name: String { "\(size.description)\(isInterlaced ? "i" : "")@\(hertz)" }

  package static func == (a: Mode, b: Mode) -> Bool {
    func timings(_ mode: drmModeModeInfo) -> [UInt16] {
      [
        mode.hdisplay, mode.hsync_start, mode.hsync_end, mode.htotal, mode.vdisplay, mode.vsync_start, mode.vsync_end,
        mode.vtotal, mode.hskew, mode.vscan,
      ]
    }
    return a.info.clock == b.info.clock && a.info.flags == b.info.flags && timings(a.info) == timings(b.info)
  }
}

extension Connector {
  /// The modes to try, best first. `current` is the one that is set, and leaving it alone saves a flicker.
  func rankedModes(request: ModeRequest?, current: Mode?, isForced: Bool) -> [Mode] {
    var usual = modes.filter { $0.isPreferred } + modes.filter { $0.isUserDefined } + modes
    if request != .preferred {
      // Firmware's timings may differ a little from those that the monitor lists.
      if let current, modes.isEmpty || modes.contains(where: { $0.size == current.size }) { usual = [current] + usual }
      usual = modes.filter { $0.isUserDefined } + usual
    }
    var ranked: [Mode] = []
    if let request, let size = request.size {
      func misfit(_ mode: Mode) -> (scan: Int, rate: Int) {
        (mode.isInterlaced == request.isInterlaced ? 0 : 1, request.hertz.map { abs(mode.hertz - max($0, 0)) } ?? 0)
      }
      ranked = usual.filter { $0.size == size }.sorted { misfit($0) < misfit($1) }
      if isForced && size.isAllowed { ranked.append(Mode(size: size, hertz: request.hertz ?? 60)) }
    }
    ranked += usual
    if isForced { ranked.append(Mode(size: PixelSize(width: 1024, height: 768), hertz: 60)) }
    return ranked.reduce(into: []) { if $1.size.isAllowed && !$0.contains($1) { $0.append($1) } }
  }
}
