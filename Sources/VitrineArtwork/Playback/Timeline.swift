extension Artwork {
  /// The time that animated artwork takes, whatever its format.
  ///
  /// Its layers are a function of their own time, from zero to `duration`, and an `ArtworkLayer` sets that time.
  public struct Timeline: Equatable, Sendable {
    /// A named stretch. Times are in seconds from the start.
    public struct Marker: Equatable, Sendable {
      /// What a `Playlist` calls it.
      public let name: String
      /// When it starts.
      public let time: Double
      /// Zero means up to the next marker, or the end.
      public let duration: Double

      public init(_ name: String, time: Double, duration: Double = 0) {
        self.name = name
        self.time = time
        self.duration = duration
      }
    }

    /// In seconds. It is above zero.
    public let duration: Double
    /// Frames a second. It gives frame numbers their times.
    public let frameRate: Double
    /// The number of the frame at time zero.
    public let firstFrame: Double
    /// Its named stretches.
    public let markers: [Marker]
    /// Where frames differ in length, the start of each and then the end of the last. It stands in for `frameRate`.
    public let frameTimes: [Double]

    public init(
      duration: Double, frameRate: Double, firstFrame: Double = 0, markers: [Marker] = [], frameTimes: [Double] = []
    ) {
      self.duration = duration
      self.frameRate = frameRate
      self.firstFrame = firstFrame
      self.markers = markers
      self.frameTimes = frameTimes
    }

    /// The times at which a part starts and ends, or nil if the artwork has none of it. A marker's case does not matter.
    public func times(of part: Playlist.Part) -> (from: Double, to: Double)? {
      var from: Double
      var to: Double
      switch part {
      case .marker(let name):
        guard let marker = markers.first(where: { $0.name.lowercased() == name.lowercased() }) else { return nil }
        from = marker.time
        to =
          marker.duration > 0
          ? from + marker.duration : markers.reduce(duration) { $1.time > marker.time ? min($0, $1.time) : $0 }
      case .frames(let first, let end):
        from = time(ofFrame: first)
        to = time(ofFrame: end)
      }
      (from, to) = (min(max(from, 0), duration), min(max(to, 0), duration))
      return abs(to - from) > 2 * margin ? (from, to) : nil
    }

    private func time(ofFrame frame: Double) -> Double {
      let index = frame - firstFrame
      guard index >= 0, index < Double(frameTimes.count - 1) else { return index / frameRate }
      let start = frameTimes[Int(index)]
      return start + (frameTimes[Int(index) + 1] - start) * (index - index.rounded(.down))
    }

    /// How long before its end a part is left, in seconds. The end itself belongs to what follows, and a frame's time
    /// that has been rounded down must still count as that frame's.
    var margin: Double { 0.004 / frameRate }
  }
}
