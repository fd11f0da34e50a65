import VitrineModel

/// Gets the pixels of deferred pictures for the nodes that show them. Nodes that show a source at one size share a feed,
/// which lasts while any of them does.
final class PictureFeeds {
  private final class Feed {
    let source: any PictureSource
    let reduction: Reduction
    let decoder: any PictureFeed
    /// Scratch for `finishUpdate`.
    var wantedFrames: [Int] = []

    init(source: any PictureSource, reduction: Reduction) {
      self.source = source
      self.reduction = reduction
      decoder = source.makeFeed(reducedBy: reduction)
    }
  }

  private struct Viewer {
    let node: RenderNode
    let feed: Feed
    let wantedFrame: Int
    let shown: (image: Image, frame: Int)?
    let isLate: Bool
  }

  /// Whether to wait for a picture that is not decoded yet. If not, an earlier one stands in for it.
  var waits = true
  private var feeds: [Feed] = []
  private var viewers: [ObjectIdentifier: Viewer] = [:]

  /// The nodes that show a stand-in.
  private(set) var lateNodes: [RenderNode] = []

  /// What `node` is to draw for `image`, which `transform` takes to the canvas. It may have another size.
  func pixels(of image: Image, under transform: AffineTransform, for node: RenderNode) -> Image {
    guard let (source, frame) = image.deferred else { return image }
    let feed = feed(of: source, reducedBy: Reduction(of: image.pixelSize, under: transform))
    let earlier = viewers[ObjectIdentifier(node)].flatMap { $0.feed.source === source ? $0.shown : nil }
    let taken = feed.decoder.take(frame, after: earlier?.frame, waits: waits)
    let shown = taken ?? earlier
    viewers[ObjectIdentifier(node)] = Viewer(
      node: node, feed: feed, wantedFrame: frame, shown: shown, isLate: taken?.frame != frame)
    return shown?.image ?? source.preview
  }

  /// Lets go of what is no longer shown, and has the next frames decoded.
  func finishUpdate() {
    guard !feeds.isEmpty else { return }
    viewers = viewers.filter { _, viewer in
      viewer.node.element(in: .picture) != nil
        && viewer.node.layer.picture?.image.deferred?.source === viewer.feed.source
    }
    lateNodes.removeAll()
    for feed in feeds { feed.wantedFrames.removeAll(keepingCapacity: true) }
    for viewer in viewers.values {
      viewer.feed.wantedFrames.append(viewer.wantedFrame)
      if viewer.isLate { lateNodes.append(viewer.node) }
    }
    for feed in feeds { feed.decoder.prepare(feed.wantedFrames) }
    guard feeds.contains(where: { $0.wantedFrames.isEmpty }) else { return }
    // A picture that pulses may cross between two sizes again and again, so the last one that it left is kept too.
    feeds = feeds.filter { feed in
      guard feed.wantedFrames.isEmpty else { return true }
      let siblings = feeds.filter { $0.source === feed.source }
      return siblings.contains { !$0.wantedFrames.isEmpty } && siblings.last { $0.wantedFrames.isEmpty } === feed
    }
  }

  /// Frees the frames that were decoded ahead.
  func rest() { for feed in feeds { feed.decoder.prepare([]) } }

  private func feed(of source: any PictureSource, reducedBy reduction: Reduction) -> Feed {
    if let feed = feeds.first(where: { $0.source === source && $0.reduction == reduction }) { return feed }
    let feed = Feed(source: source, reduction: reduction)
    feeds.append(feed)
    return feed
  }
}
