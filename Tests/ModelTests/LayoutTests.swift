import Testing
import VitrineModel

@Suite struct LayoutTests {
  private func placed(_ placement: Placement) -> Layer { configured(Layer()) { $0.placement = placement } }
  private func edges(_ layer: Layer) -> [Double] {
    [layer.frame.minX, layer.frame.minY, layer.frame.width, layer.frame.height]
  }

  private func label(_ string: String) -> TextLayer {
    configured(TextLayer()) { ($0.string, $0.font, $0.fontSize) = (string, BlockFont(), 20) }
  }

  @Test func placementsResolveAgainstThe400By300Parent() {
    let cases: [(Placement, [Double])] = [
      (Placement(), [0, 0, 400, 300]),
      (.frame(x: .percent(25), y: 10, width: .percent(50) - 20, height: .screenPercent(10)), [100, 10, 180, 30]),
      (Placement(x: -5, width: 40, height: 20, alignment: .bottomRight), [355, 280, 40, 20]),
      (Placement(aspectRatio: 1), [50, 0, 300, 300]),
      (Placement(width: 100, aspectRatio: 2, alignment: .top), [150, 0, 100, 50]),
      (Placement(height: 2, maxWidth: 100, minHeight: 10), [150, 145, 100, 10]),
    ]
    for (placement, expected) in cases { #expect(edges(Fixture(placed(placement)).layer) == expected) }
  }

  @Test func picturesKeepTheirProportionsAndShrinkToFit() {
    let cases: [(Int, Placement, [Double])] = [
      (40, Placement(), [180, 140, 40, 20]), (800, Placement(), [0, 50, 400, 200]),
      (40, Placement(height: 100), [100, 100, 200, 100]),
    ]
    for (width, placement, expected) in cases {
      let picture = configured(placed(placement)) { $0.contents = blankImage(width: width, height: width / 2) }
      #expect(edges(Fixture(picture).layer) == expected)
    }
  }

  @Test func autoresizingSharesTheChangeAmongTheFlexibleParts() {
    let cases: [(AutoresizingMask, [Double])] = [
      ([], [10, 10, 20, 20]), ([.flexibleWidth, .flexibleHeight], [10, 10, 120, 70]),
      ([.flexibleLeftMargin, .flexibleTopMargin], [110, 60, 20, 20]),
      ([.flexibleLeftMargin, .flexibleWidth, .flexibleRightMargin], [20, 10, 40, 20]),
    ]
    for (mask, expected) in cases {
      let (parent, child) = (Layer(), Layer())
      parent.bounds.size = Size(width: 100, height: 100)
      (child.frame, child.autoresizingMask) = (Rect(x: 10, y: 10, width: 20, height: 20), mask)
      parent.addSublayer(child)
      parent.bounds.size = Size(width: 200, height: 150)
      #expect(edges(child) == expected)
    }
  }

  @Test func aRowSharesWhatItsFixedMembersLeave() {
    let members = [
      label("abcd"), placed(Placement(flex: 3)), placed(Placement(height: 10)), placed(Placement(maxWidth: 10)),
    ]
    let row = StackLayer(.horizontal, spacing: 10, alignment: .top, sublayers: members)
    (row.placement, row.padding) = (Placement(height: 60), Padding(20))
    let fixture = Fixture(row)
    #expect(members.map(edges) == [[20, 20, 40, 20], [70, 20, 210, 20], [290, 20, 70, 10], [370, 20, 10, 20]])
    members[1].isHidden = true
    fixture.run(to: 1)
    fixture.run(to: 2)
    #expect(edges(members[2]) == [70, 20, 290, 10] && fixture.nextChange == nil)
  }

  @Test func nestedStacksFollowTheirText() {
    let (short, long) = (label("ab"), configured(label("abcdef")) { $0.isWrapped = true })
    let column = StackLayer(.vertical, spacing: 4, sublayers: [short, StackLayer(.overlay, sublayers: [long])])
    column.placement = Placement()
    let fixture = Fixture(column)
    #expect(edges(column) == [170, 128, 60, 44] && edges(short) == [20, 0, 20, 20])
    long.string = String(repeating: "x", count: 50)
    fixture.run(to: 1)
    #expect(edges(column) == [0, 118, 400, 64] && edges(long) == [0, 0, 400, 40] && fixture.nextChange == nil)
  }

  @Test func stretchingStacksLeaveRoomForWhatFollows() {
    let cards = [placed(Placement()), placed(Placement())]
    let (rows, footer) = (cards.map { StackLayer(.horizontal, sublayers: [$0, placed(Placement())]) }, label("ab"))
    _ = Fixture(configured(StackLayer(.vertical, sublayers: rows + [footer])) { $0.placement = Placement() })
    #expect(rows.map(edges) == [[0, 0, 400, 140], [0, 140, 400, 140]] && edges(footer) == [190, 280, 20, 20])
    #expect(edges(cards[1]) == [0, 0, 200, 140])
  }

  @Test func picturesGiveWayToTheRest() {
    let members = [configured(Layer()) { $0.contents = blankImage(width: 500, height: 500) }, label("ab")]
    _ = Fixture(configured(StackLayer(.vertical, sublayers: members)) { $0.placement = Placement() })
    #expect(members.map(edges) == [[0, 0, 280, 280], [130, 280, 20, 20]])
  }

  @Test func oneSceneFitsEveryScreen() {
    let title = configured(label("Starting")) { $0.relativeFontSize = .screenPercent(10) }
    let logo = placed(Placement(height: .screenPercent(40), aspectRatio: 1))
    let bar = placed(Placement(width: .percent(60), height: .screenPercent(5)))
    let column = StackLayer(.vertical, spacing: .screenPercent(5), sublayers: [logo, title, bar])
    column.placement = Placement()
    let fixture = Fixture(column)
    for (width, height) in [(240.0, 240.0), (800, 480), (1080, 1920), (3840, 2160)] {
      fixture.tree.resize(to: Size(width: width, height: height))
      fixture.run(to: 0)
      let unit = min(width, height) / 20
      #expect(edges(column) == [0, height / 2 - 6.5 * unit, width, 13 * unit])
      #expect(edges(title) == [width / 2 - 4 * unit, 9 * unit, 8 * unit, 2 * unit])
      #expect(edges(bar) == [width / 5, 12 * unit, width * 3 / 5, unit] && fixture.nextChange == nil)
    }
  }

  @Test func layoutSharesTheAnimationOfTheResizeThatCausedIt() {
    let child = placed(Placement())
    let fixture = Fixture(configured(Layer()) { $0.addSublayer(child) })
    fixture.tree.transaction(duration: 2, timingFunction: .linear) { fixture.layer.bounds.size.width = 100 }
    for time in [0.0, 1] { fixture.run(to: time) }
    #expect(child.bounds.width == 100 && child.presentationValue(of: .boundsWidth) == 50)
  }

  @Test func aChangeToOneSublayerMeasuresNoOther() {
    final class Counted: Layer {
      var measurements = 0

      override func preferredSize(fitting available: Size) -> Size? {
        measurements += 1
        return nil
      }
    }
    let bystander = configured(Counted()) { $0.placement = Placement() }
    let stage = Fixture(configured(placed(Placement())) { $0.addSublayer(bystander) })
    let newcomer = placed(Placement(width: 20, height: 10))
    bystander.measurements = 0
    stage.layer.addSublayer(newcomer)
    stage.run(to: 1)
    newcomer.placement?.width = 40
    stage.run(to: 2)
    #expect(edges(newcomer) == [180, 145, 40, 10] && bystander.measurements == 0)
    stage.layer.padding = Padding(10)
    stage.run(to: 3)
    #expect(edges(bystander) == [10, 10, 380, 280])
  }

  @Test func aSizeRuleRunsOnlyWhenItsLengthChanges() {
    let child = Layer()
    let parent = configured(Layer()) { $0.addSublayer(StackLayer(sublayers: [child])) }
    var sides: [Double] = []
    child.setSizeRule(id: 0, bases: [.surroundingSide]) { sides.append(ShareBasis.surroundingSide.length(for: $0)) }
    for (width, height) in [(50.0, 20.0), (90, 20), (10, 20)] {
      parent.bounds.size = Size(width: width, height: height)
    }
    child.setSizeRule(id: 0, bases: []) { _ in }
    parent.bounds.size = .zero
    #expect(sides == [20, 10])
  }
}
