import Testing
import VitrineCompositor
import VitrineModel

@testable import VitrineScene

@Suite struct ArtworkTests {
  /// A scene beside `logo.svg`, which has so many circles in a box of 40 by 20.
  private func scene(_ text: String, circles: Int = 50) throws -> Scene {
    let folder = try Folder()
    let shapes = (0..<circles).map { "<circle cx='\($0 % 40)' cy='10' r='9' fill='rgb(\($0 % 256) 99 0)'/>" }
    try folder.write("<svg viewBox='0 0 40 20'>\(shapes.joined())</svg>", to: "logo.svg")
    return try withExtendedLifetime(folder) { try Scene.load(folder.write(text)) }
  }

  @Test(arguments: ["layer", "image", "zstack"]) func artworkSizesAnyLayerAsAPictureDoes(type: String) throws {
    let text = "sublayers: [{name: a, type: \(type), contents: logo.svg, height: 30}]"
    #expect(try scene(text).show()["a"].bounds.size == Size(width: 60, height: 30))
  }

  @Test func aStillLogoNeedsNoFrames() throws {
    #expect(try scene("sublayers: [{type: image, contents: logo.svg}]").show().tree.nextChange == nil)
  }

  @Test(arguments: ["keyPath: position.x, from: 20, to: 150.5", "keyPath: opacity, from: 1, to: 0.2"])
  func aLogoThatMovesOrFadesCostsTheSameHoweverManyShapesItHas(animation: String) throws {
    let text = "sublayers: [{type: image, contents: logo.svg, height: 33, animations: [{\(animation), duration: 1}]}]"
    let work = try [2, 300].map { circles in
      let instance = try scene(text, circles: circles).show()
      let compositor = Compositor(width: 200, height: 100)
      compositor.update(from: instance.run(to: 0.05).tree)
      let before = compositor.workCount
      for step in 1...9 { compositor.update(from: instance.run(to: Double(step) / 10).tree) }
      return compositor.workCount - before
    }
    #expect(work[0] == work[1] && work[0] > 0)
  }

  @Test func aSceneCannotRepeatArtworkWithoutLimit() throws {
    let layers = Array(repeating: "{contents: logo.svg}", count: 101).joined(separator: ", ")
    let error = #expect(throws: SceneError.self) { try scene("sublayers: [\(layers)]", circles: 4000) }
    #expect(error?.description.contains("more than 400000 layers") == true)
  }
}
