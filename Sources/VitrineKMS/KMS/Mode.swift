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
    let (width, height) = (size.width, size.height)
    let ratios = [(4, 3, 4), (16, 9, 5), (16, 10, 6), (5, 4, 7), (15, 9, 7)]
    let syncLines = ratios.first { width * $0.1 == height * $0.0 }?.2 ?? 10
    // Blanking lasts at least 460 µs.
    let blankLines = max(460 * hertz * height / (1_000_000 - 460 * hertz) + 1, 3 + syncLines + 6)
    info = drmModeModeInfo()
    (info.hdisplay, info.hsync_start) = (UInt16(width), UInt16(width + 48))
    (info.hsync_end, info.htotal) = (UInt16(width + 80), UInt16(width + 160))
    (info.vdisplay, info.vsync_start) = (UInt16(height), UInt16(height + 3))
    (info.vsync_end, info.vtotal) = (UInt16(height + 3 + syncLines), UInt16(height + blankLines))
    info.clock = UInt32(max(hertz * Int(info.htotal) * Int(info.vtotal) / 250_000, 1) * 250)
    info.flags = UInt32(DRM_MODE_FLAG_PHSYNC | DRM_MODE_FLAG_NVSYNC)
  }

  package var size: PixelSize { PixelSize(width: Int(info.hdisplay), height: Int(info.vdisplay)) }
  var isPreferred: Bool { info.type & UInt32(DRM_MODE_TYPE_PREFERRED) != 0 }

  /// Nanoseconds between vblanks, from the timings, since the stated rate is rounded.
  package var period: Int64? {
    guard info.clock > 0, info.htotal > 0, info.vtotal > 0 else { return nil }
    var period = Int64(info.htotal) * Int64(info.vtotal) * 1_000_000 / Int64(info.clock)
    if info.flags & UInt32(DRM_MODE_FLAG_INTERLACE) != 0 { period /= 2 }
    if info.flags & UInt32(DRM_MODE_FLAG_DBLSCAN) != 0 { period *= 2 }
    return period > 0 ? period : nil
  }

  var hertz: Int { period.map { Int((.seconds(1) + $0 / 2) / $0) } ?? 0 }

  /// Such as `1920x1080@60`.
  var name: String { "\(size.description)@\(hertz)" }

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
  /// The modes to try, best first. Leaving the `current` one alone saves the flicker of a mode set.
  func rankedModes(request: ModeRequest?, current: Mode?, isForced: Bool) -> [Mode] {
    var ranked: [Mode] = []
    // Firmware's timings may differ a little from those that the monitor lists.
    let reusable = current.flatMap { mode in modes.isEmpty || modes.contains { $0.size == mode.size } ? mode : nil }
    let listed = modes.filter { $0.isPreferred } + modes.filter { !$0.isPreferred }
    let known = (request == .preferred ? [] : reusable.map { [$0] } ?? []) + listed
    if case .size(let size, let hertz) = request {
      ranked = known.filter { $0.size == size }
      if let hertz {
        ranked.sort { $0.hertz.distance(to: max(hertz, 0)).magnitude < $1.hertz.distance(to: max(hertz, 0)).magnitude }
      }
      if isForced && size.isAllowed { ranked.append(Mode(size: size, hertz: hertz ?? 60)) }
    }
    ranked += known
    if isForced { ranked.append(Mode(size: PixelSize(width: 1024, height: 768), hertz: 60)) }
    return ranked.reduce(into: []) { if $1.size.isAllowed && !$0.contains($1) { $0.append($1) } }
  }
}
