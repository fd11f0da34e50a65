import Foundation
import Testing
import VitrineModel

@Suite struct TimingTests {
  @Test func curvesFollowTheirBezierPolynomials() {
    let curves: [(TimingFunction, [Double])] = [
      (.linear, [0, 0, 1, 1]), (.easeIn, [0.42, 0, 1, 1]), (.easeOut, [0, 0, 0.58, 1]),
      (.easeInEaseOut, [0.42, 0, 0.58, 1]), (.default, [0.25, 0.1, 0.25, 1]),
      (TimingFunction(controlPoints: 0.3, -0.6, 0.7, 1.6), [0.3, -0.6, 0.7, 1.6]),
      (TimingFunction(controlPoints: 1, 0, 0, 1), [1, 0, 0, 1]),
    ]
    for (curve, points) in curves {
      for s in stride(from: 0.0, through: 1, by: 0.04) {
        func bezier(_ a: Double, _ b: Double) -> Double {
          3 * pow(1 - s, 2) * s * a + 3 * (1 - s) * s * s * b + pow(s, 3)
        }
        #expect(
          close(curve.progress(at: bezier(points[0], points[2])), bezier(points[1], points[3])), "\(points) at \(s)")
      }
    }
  }

  @Test(arguments: [TimingFunction.linear, .easeIn, TimingFunction(controlPoints: 0.3, -0.6, 0.7, 1.6)])
  func plainNumbersMoveExactlyAsOtherValuesDo(curve: TimingFunction) {
    let fixture = Fixture()
    let number = BasicAnimation(.positionX, from: 0.1, to: 77.7)
    let point = BasicAnimation(.anchorPoint, from: Point(x: 0.1, y: 0), to: Point(x: 77.7, y: 0))
    for animation in [number, point] as [Animation] {
      animation.timingFunction = curve
      animation.fillMode = .forwards
      animation.isRemovedOnCompletion = false
      fixture.play(animation)
    }
    for time in stride(from: 0, through: 0.3, by: 0.01) {
      #expect(fixture.shown(.positionX, at: time) == fixture.shown(.anchorPoint, at: time)?.x)
    }
  }

  /// The model value is -1, so that is what shows while the animation has no effect.
  @Test func timingPropertiesMapTimeAsCoreAnimationDoes() {
    typealias Case = (name: String, change: (BasicAnimation<Double>) -> Void, samples: [(Double, Double)])
    func holding(_ animation: Animation) {
      animation.fillMode = .forwards
      animation.isRemovedOnCompletion = false
    }
    let cases: [Case] = [
      ("plain", { _ in }, [(0, 0), (0.25, 25), (1, -1)]),
      ("transaction's duration", { $0.duration = 0 }, [(0.125, 50), (0.25, -1)]),
      ("delay", { $0.beginTime = 2 }, [(1, -1), (2, 0), (2.5, 50), (3, -1)]),
      (
        "backwards",
        {
          $0.beginTime = 2
          $0.fillMode = .backwards
        }, [(1, 0), (3, -1)]
      ),
      ("forwards but removed", { $0.fillMode = .forwards }, [(2, -1)]),
      ("forwards", holding, [(1, 100), (9, 100)]),
      ("speed", { $0.speed = 2 }, [(0.25, 50), (0.5, -1)]),
      ("backwards speed", { $0.speed = -1 }, [(0, 100), (0.25, 75), (1, -1)]),
      (
        "paused",
        {
          $0.speed = 0
          $0.timeOffset = 0.3
        }, [(0, 30), (9, 30)]
      ),
      ("offset wraps", { $0.timeOffset = 0.75 }, [(0, 75), (0.5, 25), (0.9, 65), (1, -1)]),
      ("repeats", { $0.repeatCount = 2.5 }, [(1, 0), (1.25, 25), (2.4, 40), (2.5, -1)]),
      (
        "repeat duration",
        {
          $0.repeatCount = 9
          $0.repeatDuration = 1.5
        }, [(1.25, 25), (1.5, -1)]
      ),
      ("fraction held", { holding(configured($0) { $0.repeatCount = 1.5 }) }, [(5, 50)]),
      ("boundary held", { holding(configured($0) { $0.repeatCount = 3 }) }, [(5, 100)]),
      ("autoreverse", { holding(configured($0) { $0.autoreverses = true }) }, [(1, 100), (1.25, 75), (5, 0)]),
      (
        "cumulative",
        {
          $0.repeatCount = 3
          $0.isCumulative = true
        }, [(0.5, 50), (2.5, 250)]
      ),
      ("additive", { $0.isAdditive = true }, [(0.5, 49)]),
      (
        "from, by",
        {
          $0.fromValue = 10
          $0.toValue = nil
          $0.byValue = 20
        }, [(0.5, 20)]
      ),
      (
        "by, to",
        {
          $0.fromValue = nil
          $0.byValue = 20
        }, [(0.5, 90)]
      ),
      (
        "from",
        {
          $0.fromValue = 9
          $0.toValue = nil
        }, [(0.5, 4)]
      ),
      (
        "to",
        {
          $0.fromValue = nil
          $0.toValue = 9
        }, [(0.5, 4)]
      ),
      (
        "by",
        {
          $0.fromValue = nil
          $0.toValue = nil
          $0.byValue = 20
        }, [(0.5, 9)]
      ),
    ]
    for (name, change, samples) in cases {
      let fixture = Fixture(configured(Layer()) { $0.position.x = -1 })
      fixture.play(slide(change))
      for (time, expected) in samples {
        #expect(close(fixture.shown(.positionX, at: time), expected), "\(name) at \(time)")
      }
      #expect(fixture.layer.position.x == -1)
    }
  }

  @Test func theReturnMirrorsTheEasing() {
    let fixture = Fixture()
    fixture.play(
      slide {
        $0.autoreverses = true
        $0.timingFunction = .easeIn
      })
    let outward = fixture.shown(.positionX, at: 0.3)
    #expect(outward! < 30 && fixture.shown(.positionX, at: 1.7) == outward)
  }

  @Test func groupsClipEaseAndLendTheirDuration() {
    let fixture = Fixture()
    let group = AnimationGroup([slide { $0.duration = 4 }, BasicAnimation(.positionY, from: 0, to: 100)])
    group.duration = 2
    group.timingFunction = .easeInEaseOut
    group.fillMode = .forwards
    group.isRemovedOnCompletion = false
    fixture.play(group)
    // The curve passes through (0.274375, 0.15625), where its parameter is a quarter.
    #expect(close(fixture.shown(.position, at: 2 * 0.274375), Point(x: 7.8125, y: 15.625)))
    #expect(close(fixture.shown(.position, at: 5), Point(x: 50, y: 100)))
  }

  @Test func keyframesFollowTheirCalculationMode() {
    let cases: [(CalculationMode, [Double]?, [(Double, Double)])] = [
      (.linear, nil, [(0.25, 5), (0.75, 25)]),
      (.linear, [0, 0.8, 1], [(0.4, 5), (0.9, 25)]),
      (.linear, [0.2, 0.4, 0.6], [(0.1, 0), (0.5, 25), (0.9, 40)]),
      (.discrete, nil, [(0.3, 0), (0.34, 10), (0.67, 40)]),
      (.discrete, [0, 0.1, 0.9, 1], [(0.1, 10), (0.89, 10), (0.9, 40)]),
      (.paced, [0, 0.8, 1], [(0.25, 10), (0.5, 20)]),
      // Half way along a span, a Catmull-Rom spline is (9 (p1 + p2) - p0 - p3) / 16.
      (.cubic, nil, [(0.25, 50.0 / 16), (0.5, 10), (0.75, 410.0 / 16)]),
    ]
    for (mode, keyTimes, samples) in cases {
      let fixture = Fixture()
      let animation = KeyframeAnimation(.positionX, values: [0, 10, 40])
      animation.duration = 1
      animation.calculationMode = mode
      animation.keyTimes = keyTimes
      fixture.play(animation)
      for (time, expected) in samples {
        #expect(close(fixture.shown(.positionX, at: time), expected), "\(mode) at \(time)")
      }
    }
  }

  @Test func aLayerFollowsAPathAndTurnsWithIt() {
    let fixture = Fixture()
    let animation = KeyframeAnimation(.position)
    animation.path = Path(rect: Rect(x: 0, y: 0, width: 30, height: 20))
    animation.duration = 1
    animation.rotationMode = .rotateAuto
    fixture.play(animation)
    #expect(close(fixture.shown(.position, at: 0.4), Point(x: 30, y: 10)))
    #expect(close(fixture.shown(.rotation, at: 0.4), .pi / 2))
  }

  @Test func springsFollowTheOscillatorsEquation() {
    for (damping, velocity) in [(10.0, 0.0), (4, 3), (20, 2), (90, 0)] {
      let fixture = Fixture()
      let spring = SpringAnimation(.positionX, from: 0, to: 1)
      spring.damping = damping
      spring.initialVelocity = velocity
      fixture.play(spring)
      let omega = 10.0
      let zeta = damping / 20
      func expected(_ t: Double) -> Double {
        guard zeta < 1 else { return 1 - (1 + (omega - velocity) * t) * exp(-omega * t) }
        let d = omega * sqrt(1 - zeta * zeta)
        return 1 - exp(-zeta * omega * t) * (cos(d * t) + (zeta * omega - velocity) / d * sin(d * t))
      }
      for t in [0.05, 0.2, 0.6] { #expect(close(fixture.shown(.positionX, at: t), expected(t))) }
      #expect(close(expected(spring.settlingDuration), 1, within: 0.001) && spring.settlingDuration < 5)
      fixture.run(to: spring.settlingDuration + 0.001)
      #expect(fixture.nextChange == nil)
    }
  }

  @Test func transformsInterpolateByTheirParts() {
    let fixture = Fixture()
    let end = AffineTransform(rotationAngle: .pi / 2).scaledBy(x: 3, y: 3)
    fixture.play(configured(BasicAnimation(.transform, from: .identity, to: end)) { $0.duration = 1 })
    #expect(close(fixture.shown(.rotation, at: 0.5), .pi / 4) && close(fixture.shown(.scale, at: 0.5), 2))
  }

  @Test func aLayersOwnTimePausesAndResumes() {
    let fixture = Fixture()
    fixture.play(slide())
    fixture.run(to: 0.25)
    let root = fixture.tree.root
    root.timeOffset = root.currentTime
    root.speed = 0
    #expect(fixture.shown(.positionX, at: 7) == 25 && fixture.nextChange == nil)
    root.speed = 0.5
    root.beginTime = 7
    #expect(fixture.shown(.positionX, at: 8) == 75)
  }

  @Test func after400DaysFramesAreExactlyThoseOfTheFirstMinute() {
    let days = Nanoseconds(400 * 86_400) * 1_000_000_000
    let young = Fixture()
    let old = Fixture()
    let late = Fixture(origin: days)
    for fixture in [young, old, late] {
      fixture.play(
        slide {
          $0.repeatCount = .infinity
          $0.timingFunction = .easeOut
        })
    }
    for frame in 0..<90 {
      let time = Nanoseconds(frame) * 16_666_667
      young.tree.advance(to: time)
      for fixture in [old, late] {
        fixture.tree.advance(to: days + time)
        #expect(fixture.presented.toParent == young.presented.toParent)
      }
    }
  }
}
