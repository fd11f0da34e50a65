import VitrineModel

/// What lengths are measured against while a value is given to a layer. It notes which of them were asked for, so
/// that the value can be given again when one of those changes.
final class Metrics {
  /// Whether the change that is being made should be seen to happen.
  let isAnimated: Bool
  private(set) var hasUsedScreen = false
  private(set) var usedBases: [ShareBasis] = []

  private let layer: Layer?
  private let screen: Screen

  /// The sizes of an output, in pixels.
  struct Screen: Equatable {
    let output: Size
    /// What the scene is laid out for, and `vw` and `vh` are shares of. Only a `designSize` makes it differ.
    let design: Size

    /// Stands in while a file is checked, before there is any screen.
    static var typical: Screen {
      Screen(output: Size(width: 1920, height: 1080), design: Size(width: 1920, height: 1080))
    }
  }

  init(layer: Layer? = nil, screen: Screen = .typical, isAnimated: Bool = false) {
    self.layer = layer
    self.screen = screen
    self.isAnimated = isAnimated
  }

  func useScreen() -> Screen {
    hasUsedScreen = true
    return screen
  }

  func length(of basis: ShareBasis) -> Double {
    if !usedBases.contains(basis) { usedBases.append(basis) }
    return layer.map { basis.length(for: $0) } ?? 0
  }
}

/// A value that has been read and checked, but may still depend on sizes, as `4vmin` does. Resolving it cannot fail.
enum Responsive<Resolved> {
  case fixed(Resolved)
  case varying((Metrics) -> Resolved)

  /// A value made of parts. If they are all fixed, it is made at once.
  init(isFixed: Bool, _ make: @escaping (Metrics) -> Resolved) {
    self = isFixed ? .fixed(make(Metrics())) : .varying(make)
  }

  var isFixed: Bool { if case .fixed = self { true } else { false } }

  /// Its value on a typical screen, with every share of a layer as zero.
  var typical: Resolved {
    switch self {
    case .fixed(let value): value
    case .varying(let resolve): resolve(Metrics())
    }
  }

  func callAsFunction(_ metrics: Metrics) -> Resolved {
    switch self {
    case .fixed(let value): value
    case .varying(let resolve): resolve(metrics)
    }
  }

  func map<Other>(_ transform: @escaping (Resolved) -> Other) -> Responsive<Other> {
    switch self {
    case .fixed(let value): .fixed(transform(value))
    case .varying(let resolve): .varying { transform(resolve($0)) }
    }
  }

  static func all(_ parts: [Self]) -> Responsive<[Resolved]> {
    parts.allSatisfy { $0.isFixed }
      ? .fixed(parts.map { $0.typical }) : .varying { metrics in parts.map { $0(metrics) } }
  }
}
