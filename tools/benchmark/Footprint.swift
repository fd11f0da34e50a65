import Foundation
import VitrineAssets
import VitrineCompositor
import VitrineModel

/// The memory that one layer takes once it has been drawn: in the model, as presented, and in the compositor.
enum Footprint {
  static func measureAll() throws -> [(name: String, bytes: Int)] {
    let font = try FontList()
    let kinds: [(name: String, add: (Layer, Rect) -> Void)] = [
      ("box", { $0.addBox($1, radius: 3, color: .white) }),
      ("placed box", { $0.addBox($1, color: .white).placement = Placement(width: 12, height: 12) }),
      ("gradient", { $0.addGradient($1, 0x2563EB, 0xF59E0B) }),
      ("text", { $0.addText("Text", font: font, size: 12, color: 0xFFFFFF, x: $1.minX, y: $1.minY) }),
    ]
    // All are kept until the end, so that none reuses memory that another has freed.
    var kept: [AnyObject] = []
    defer { withExtendedLifetime(kept) {} }
    return try kinds.map { name, add in
      let count = 50_000
      let tree = LayerTree(root: Layer())
      let compositor = Compositor(width: 1920, height: 1080)
      kept += [tree, compositor]
      let before = try residentBytes()
      for index in 0..<count {
        add(tree.root, rect(Double(index * 7919 % 1880), Double(index * 104_729 % 1039), 12, 12))
      }
      tree.resize(to: compositor.sceneSize)
      tree.advance(to: 0)
      compositor.update(from: tree)
      return (name, (try residentBytes() - before) / count)
    }
  }

  private static func residentBytes() throws -> Int {
    let pages = try String(contentsOfFile: "/proc/self/statm", encoding: .utf8).split(separator: " ")[1]
    return (Int(pages) ?? 0) * sysconf(Int32(_SC_PAGESIZE))
  }
}
