import VitrineModel
import VitrineRaster

/// One operation on one run's tiles.
struct Step: BitwiseCopyable {
  enum Kind: BitwiseCopyable {
    case draw(UnsafePointer<Item>)
    /// Sets the backdrop aside.
    case enterGroup(isIsolated: Bool)
    /// Joins what has been drawn since with the backdrop. `soleMask` is set if one item's coverage is the whole mask.
    /// In the `dithered` tiles, the group fades a dithered gradient.
    case leaveGroup(UnsafePointer<GroupEffect>, soleMask: UnsafePointer<Item>?, dithered: TileSet)
  }

  var kind: Kind
  var tiles: TileSet
  /// Tiles that need no coverage bytes.
  var full: TileSet = 0
  /// Tiles that no later step touches, and that may therefore go straight to the framebuffer.
  var last: TileSet = 0
}

/// Walks a run's items from the front, and keeps only what shows.
struct Culler: ~Copyable {
  /// The state within one open group, or outside them all.
  private struct Scope: BitwiseCopyable {
    var group: UnsafePointer<GroupEffect>?
    /// Tiles where items further back still show.
    var open: TileSet
    /// Tiles that no step in front touches.
    var last: TileSet
    /// Tiles where the group is not simply drawn through.
    var mixed: TileSet = 0
    var drawn: TileSet = 0
    var hidden: TileSet = 0
    var leaveStep = 0
  }

  /// The steps, from front to back.
  private(set) var steps = Buffer<Step>()
  private var scope = Scope(open: 0, last: 0)
  private var outerScopes = Buffer<Scope>()

  /// Fills `steps`. Only tiles in `direct` are marked as last.
  mutating func cull(_ entries: UnsafeBufferPointer<Bins.Entry>, in run: Run, tiles: TileSet, direct: TileSet) {
    steps.count = 0
    scope = Scope(open: tiles, last: direct)
    var index = entries.count
    var open = tiles
    while index > 0 && open != 0 {
      index &-= 1
      guard entries[index].tiles & open != 0 else { continue }
      let item = UnsafePointer(entries[index].item)
      let (touched, full) = item.pointee.stencil.classes(in: run)
      guard touched & open != 0 else { continue }
      if item.pointee.group != scope.group { move(to: item.pointee.group, of: entries, at: index, in: run) }
      let shown = touched & scope.open
      if shown != 0 {
        steps.append(Step(kind: .draw(item), tiles: shown, full: full, last: scope.last & shown))
        note(drawn: shown, hidden: item.pointee.isOpaque ? full & shown : 0)
      }
      if outerScopes.count == 0 { open = scope.open }
    }
    while outerScopes.count > 0 { closeScope() }
  }

  @inline(__always) private mutating func note(drawn: TileSet, hidden: TileSet) {
    scope.drawn |= drawn
    scope.last &= ~drawn
    scope.hidden |= hidden
    scope.open &= ~hidden
  }

  /// Closes and opens groups until `group` is the innermost. It holds the entry at `index`.
  private mutating func move(
    to group: UnsafePointer<GroupEffect>?, of entries: UnsafeBufferPointer<Bins.Entry>, at index: Int, in run: Run
  ) {
    while outerScopes.count > group?.pointee.depth ?? 0 { closeScope() }
    guard let group, group != scope.group else { return }
    move(to: group.pointee.parent, of: entries, at: index, in: run)

    var mask = MaskTiles()
    var mixed = TileSet.max
    var dithered: TileSet = 0
    if case .mixed(let alpha, let mode) = group.pointee.kind {
      if let mode, let entries = group.pointee.mask?.pointee.entries(in: run) {
        mask = MaskTiles(entries, mode: mode, in: run)
      }
      if alpha == 255 {
        mixed = ~mask.full
      } else {
        dithered = ditheredTiles(of: group, entries, around: index, in: run)
      }
    }
    let leave = Step.Kind.leaveGroup(group, soleMask: mask.soleItem, dithered: dithered)
    steps.append(Step(kind: leave, tiles: 0, full: mask.full, last: scope.last))
    outerScopes.append(scope)
    scope = Scope(
      group: group, open: scope.open & mask.touched, last: scope.last & ~mixed, mixed: mixed, leaveStep: steps.count - 1
    )
  }

  /// The tiles that a group's dithered gradients touch. Hidden ones count too, so that culling changes no pixel.
  private func ditheredTiles(
    of group: UnsafePointer<GroupEffect>, _ entries: UnsafeBufferPointer<Bins.Entry>, around member: Int, in run: Run
  ) -> TileSet {
    var index = member
    while index &+ 1 < entries.count && entries[index &+ 1].item.pointee.lies(within: group) { index &+= 1 }
    var tiles: TileSet = 0
    while index >= 0 && entries[index].item.pointee.lies(within: group) {
      let item = entries[index].item
      if item.pointee.isDithered { tiles |= item.pointee.stencil.classes(in: run).touched }
      index &-= 1
    }
    return tiles
  }

  private mutating func closeScope() {
    let inner = scope
    outerScopes.count -= 1
    scope = outerScopes.start[outerScopes.count]
    steps[inner.leaveStep].tiles = inner.drawn & inner.mixed
    var isIsolated = false
    var hidden = inner.hidden & ~inner.mixed
    if case .isolated(let mode) = inner.group?.pointee.kind {
      isIsolated = true
      hidden = mode == .normal ? inner.hidden : 0
    }
    steps.append(Step(kind: .enterGroup(isIsolated: isIsolated), tiles: inner.drawn & inner.mixed))
    note(drawn: inner.drawn, hidden: hidden)
  }
}

/// What a mask does to one run's tiles. By default there is no mask.
private struct MaskTiles {
  /// Tiles where the mask may let something through.
  var touched = TileSet.max
  /// Tiles where it lets everything through.
  var full = TileSet.max
  /// The item whose coverage is the whole mask, if there is one.
  var soleItem: UnsafePointer<Item>?
}

extension MaskTiles {
  @inline(__always) init(_ entries: UnsafeBufferPointer<Bins.Entry>, mode: MaskMode, in run: Run) {
    self.init(touched: 0, full: 0)
    let usesLuminance = mode.usesLuminance
    for index in 0..<entries.count {
      let item = UnsafePointer(entries[index].item)
      let classes = item.pointee.stencil.classes(in: run)
      guard classes.touched != 0 else { continue }
      var isPlain = item.pointee.isOpaque && item.pointee.group == nil
      if usesLuminance {
        // Only white is full, and anything in front of it may darken it again.
        isPlain = isPlain && item.pointee.fill == nil && item.pointee.color == .max
        if !isPlain { full &= ~classes.touched }
      }
      soleItem = touched == 0 && isPlain ? item : nil
      touched |= classes.touched
      if isPlain { full |= classes.full }
    }
    if mode.isInverted { self = MaskTiles(touched: ~full, full: ~touched) }
  }
}
