// Some keys write to the same properties: `scale` and `rotation` are both parts of the transform, and `frame` is both
// the bounds and the position. If each were given to the layer alone, the picture would depend on which came last.
// So they are all given to a blank draft, in the order of the key table, and the draft sets those properties whole.

import VitrineModel

/// The properties that several keys write to.
enum SharedStorage {
  case geometry, transform, picture, gradientShape, textFlow

  func makeDraft() -> Draft {
    switch self {
    case .geometry: GeometryDraft()
    case .transform: TransformDraft()
    case .picture: PictureDraft()
    case .gradientShape: GradientShapeDraft()
    case .textFlow: TextFlowDraft()
    }
  }
}

/// A `SharedStorage` with the class of its draft.
struct DraftType<Shared: Draft> {
  let storage: SharedStorage
}

/// What the keys of one `SharedStorage` have said so far.
class Draft {
  /// Returns what gives a layer the outcome, with defaults for all that no key has said.
  func finish(at site: Site) -> Setter { preconditionFailure("a draft overrides this") }

  /// What is doubtful about the keys together, though each is sound by itself.
  var warnings: [Problem] { warningsAboutValues }

  /// Those of the `warnings` that a new value can bring. They are looked for at each change, and so must be cheap.
  var warningsAboutValues: [Problem] { [] }
}

/// What is known of a layer before it is made.
struct Site {
  /// How a layer belongs to its parent.
  enum Role {
    case root, sublayer, mask
    /// It is listed under the parent's `LayerType.Members`.
    case member
  }

  let traits: LayerType.Traits
  let role: Role
  let hasStackParent: Bool
  /// Whether its parent is a widget that sets its frame.
  let isArranged: Bool

  var isInStack: Bool { hasStackParent && role == .sublayer }
}

final class TransformDraft: Draft {
  /// Its transform takes the parts, so that they mean what they do in animations.
  let scratch = Layer()

  override func finish(at site: Site) -> Setter {
    .layer { [transform = scratch.transform] (layer: Layer, _) in layer.transform = transform }
  }
}

final class GradientShapeDraft: Draft {
  var type = Gradient.Kind.axial
  var startPoint, endPoint: Point?

  override func finish(at site: Site) -> Setter {
    .layer { [type, startPoint, endPoint] (layer: GradientLayer, _) in
      layer.type = type
      layer.startPoint = startPoint ?? type.defaultStart
      layer.endPoint = endPoint ?? type.defaultEnd
    }
  }
}

final class TextFlowDraft: Draft {
  var isWrapped = false
  var truncation: TextTruncation?

  override func finish(at site: Site) -> Setter {
    // Wrapped text has no natural height, so in a stack it gives way to its neighbours.
    let truncation = truncation ?? (isWrapped && site.isInStack ? .end : TextTruncation.none)
    return .layer { [isWrapped] (layer: TextLayer, _) in
      layer.isWrapped = isWrapped
      layer.truncationMode = truncation
    }
  }
}

extension DraftType<GeometryDraft> {
  static var geometry: Self { Self(storage: .geometry) }
}

extension DraftType<TransformDraft> {
  static var transform: Self { Self(storage: .transform) }
}

extension DraftType<PictureDraft> {
  static var picture: Self { Self(storage: .picture) }
}

extension DraftType<GradientShapeDraft> {
  static var gradientShape: Self { Self(storage: .gradientShape) }
}

extension DraftType<TextFlowDraft> {
  static var textFlow: Self { Self(storage: .textFlow) }
}
