import Testing
import VitrineAssets
import VitrineModel

@testable import VitrineBoot

@Suite struct PromptPanelTests {
  /// Returns the card's frame on a screen of 800x600 with lines of text at these heights.
  private func card(amongLines lines: [ClosedRange<Double>]) throws -> Rect {
    let root = Layer()
    for line in lines {
      let text = TextLayer()
      text.string = "Acme"
      text.frame = Rect(x: 300, y: line.lowerBound, width: 200, height: line.upperBound - line.lowerBound)
      root.addSublayer(text)
    }
    let hook = Layer()
    let panel = PromptPanel(font: try FontList())
    root.addSublayer(hook)
    hook.addSublayer(panel)
    panel.frame = Rect(x: 0, y: 0, width: 800, height: 600)
    panel.show(PromptContent(question: "Password", entry: .hidden(count: 0), note: "", hasCapsLock: false))
    panel.layoutSublayers()
    return panel.sublayers[0].frame
  }

  @Test func theCardIsInTheMiddleIfThereIsRoom() throws {
    #expect(abs(try card(amongLines: [40...90]).midY - 300) <= 1)
  }

  @Test func theCardStandsClearOfTheScenesWords() throws {
    let frame = try card(amongLines: [150...245, 270...320, 350...380])
    #expect(frame.minY > 380 && frame.maxY < 600)
  }

  @Test func withNoRoomItHidesTheLeastAndCutsNothing() throws {
    let frame = try card(amongLines: [20...280, 320...350, 440...590])
    #expect((281...320).contains(frame.minY) && (350..<440).contains(frame.maxY))
  }
}
