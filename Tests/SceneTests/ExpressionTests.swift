import Foundation
import TestSupport
import Testing
import VitrineModel
import VitrineWidgets

@testable import VitrineScene

/// What `text` shows in a scene with these values, and these further keys of the document.
private func shown(_ text: String, values: String = "", document: String = "", set: KeyValuePairs<String, String> = [:])
  throws -> String?
{
  let scene = try load("\(document)\nvalues: {\(values)}\nsublayers: [{name: t, type: text, text: \"\(text)\"}]")
  let screen = scene.show()
  try scene.set(set)
  return screen.text("t")
}

private func refusal(_ text: String, values: String = "a: 1, word: abc") throws -> String {
  try problems(in: "values: {\(values)}\nsublayers: [{type: text, text: \"\(text)\"}]").joined(separator: "\n")
}

@Suite struct ExpressionTests {
  static let values =
    "a: 6, b: 4, zero: 0, name: Ada, lit: true, empty: '', gone: {source: file, path: x, type: number, default: 1}, "
    + "car: {default: {soc: 80, rx-bytes: 7, seat: {heat: 2}}}, cars: [{kwh: 1.5}, {kwh: 2.25}], battery.level: 3"

  @Test(arguments: [
    ("a + b * 2", "14"), ("(a + b) * 2", "20"), ("a - b - 1", "1"), ("a / b", "1.5"), ("a % b", "2"), ("-1 % b", "3"),
    ("-a", "-6"), ("0.1 + 0.2", "0.3"), ("0.1 + 0.2 == 0.3", "true"), ("10 / 3", "3.333333333"), ("a * 50%", "3"),
    ("10%4", "2"), ("2min / 30s", "4"), ("$a+$b", "10"), ("a > b and not a < b", "true"), ("a < b || !lit", "false"),
    ("name == 'Ada'", "true"), ("name != 'Ada'", "false"), ("lit == true", "true"), ("'09:41' < '12:00'", "true"),
    ("a > 9 ? 'high' : a > 5 ? 'mid' : 'low'", "mid"), ("a > b ? a : b:0.0", "6.0"), ("'+' + a + ' min}'", "+6 min}"),
    ("empty ? 1 : 2", "2"), ("min(a, b, 5)", "4"), ("max(cars.kwh)", "2.25"), ("sum(cars.kwh)", "3.75"),
    ("count(cars)", "2"), ("round(2.5)", "3"), ("round(1 / 3, 2)", "0.33"), ("floor(-0.5)", "-1"), ("ceil(-0.5)", "0"),
    ("abs(b - a)", "2"), ("format(a, '0.00') + '!'", "6.00!"), ("car.soc", "80"), ("car.seat.heat", "2"),
    ("car['rx-bytes']", "7"), ("cars[1].kwh", "2.25"), ("cars.0.kwh", "1.5"), ("cars[-1].kwh", "2.25"),
    ("battery.level * 2", "6"), ("a > 5 ? cpu : memory", "23%"),
    ("125:mm:ss", "02:05"), ("3725:mm:ss", "62:05"), ("3725:h:mm:ss", "1:02:05"), ("-65:m:ss", "-1:05"),
    ("a / zero", "--"), ("a % zero:0.0", "--"), ("car.missing", "--"), ("cars[2].kwh + 1", "--"), ("empty * 2", "--"),
    ("car.missing > 1 ? 'x' : 'y'", "--"), ("stale(car.missing) ? 'none' : 'some'", "none"),
    ("zero != 0 and a / zero > 1", "false"), ("1e308 * 10", "--"),
    // Python's decimal module gives these.
    ("floor(0.29 * 100)", "29"), ("ceil(0.07 * 100)", "7"), ("16.5 * 0.35:0.00", "5.78"), ("4.1 * 60:mm:ss", "04:06"),
    ("0.145:0%", "15%"), ("1.005:0.00", "1.01"), ("round(1.005, 2)", "1.01"), ("0.3 % 0.1 == 0", "true"),
    ("ceil((1000.1 - 1000) * 10)", "1"), ("floor(1700000000.999)", "1700000000"), ("9999999999 % 1e10", "9999999999"),
    ("'2026-01-05 10:45:00 +0100':%H:%M", "10:45"), ("until('2026-01-05 10:45:00 +0100')", "240"),
    ("until('2026-01-05 09:45:00 UTC')", "240"),
  ])
  func itComesTo(expression: String, expected: String) throws {
    #expect(try shown("${\(expression)}", values: Self.values) == expected)
  }

  @Test(arguments: ["sum", "min", "max"]) func aBadRecordMakesItsTotalStale(function: String) throws {
    let jobs = #"[{"pages": 2}, {"pages": "lots"}]"#
    #expect(try shown("${\(function)(jobs.pages)} ${count(jobs)}", values: "jobs: []", set: ["jobs": jobs]) == "-- 2")
  }

  /// The tree is built at random and evaluated by Swift's own operators, so precedence must match Swift's.
  @Test func arithmeticAgreesWithSwift() throws {
    var random = Seeded(state: 7)
    func sum(_ depth: Int) -> (text: String, value: Double) {
      func factor() -> (text: String, value: Double) {
        guard depth > 0, random.chance(0.3) else { return random.pick([("a", 6), ("b", 4), ("-2.5", -2.5), ("7", 7)]) }
        let inner = sum(depth - 1)
        return ("(\(inner.text))", inner.value)
      }
      let (a, b, c) = (factor(), factor(), factor())
      return random.pick([
        ("\(a.text) + \(b.text) * \(c.text)", a.value + b.value * c.value),
        ("\(a.text) - \(b.text) - \(c.text)", a.value - b.value - c.value),
        ("\(a.text) / 4 * \(b.text)+\(c.text)", a.value / 4 * b.value + c.value),
      ])
    }
    for _ in 0..<40 {
      let (text, value) = sum(2)
      let result = try #require(shown("${\(text)}", values: "a: 6, b: 4").flatMap { Double($0) })
      #expect(abs(result - value) <= 1e-8 * max(1, abs(value)), "\(text)")
    }
  }

  @Test(arguments: [
    ("${a +}", "expected a number, a name or text in quotes"), ("${a = 1}", "to compare, write =="),
    ("${(a}", "expected )"), ("${a ? 1}", "expected :"), ("${1 < a < 3}", "cannot be chained"),
    ("${ceill(a)}", "did you mean 'ceil'"), ("${abs(a, a)}", "cannot take 2"), ("${a + 3px}", "unit 'px'"),
    ("${word * 2}", "expected a number, to calculate with, found 'abc'"), ("${a.b}", "not a list or a record"),
    ("${'x}", "closing quote"), ("${item.name}", "undeclared value 'item'"), ("${a:%d}", "not one of printf"),
    ("${'17:30':%a %H:%M}", "a time with its date"),
    ("${" + String(repeating: "(", count: 5000) + "}", "over the limit of 100"),
    ("${" + String(repeating: "a+", count: 5000) + "a}", "over the limit of 100"),
    ("${" + String(repeating: "not ", count: 5000) + "a}", "over the limit of 100"),
  ])
  func aMistakeIsNamed(text: String, cause: String) throws { #expect(try refusal(text).contains(cause)) }

  @Test(arguments: [
    ("count(jobs.state == 'done')", "to compare"), ("jobs < 3", "to compare"), ("jobs[0] != 1", "to compare"),
    ("count(a > 0)", "to count"), ("count(a)", "to count"), ("count(a + 1)", "to count"),
  ])
  func aListAndASingleValueDoNotPassForEachOther(expression: String, cause: String) throws {
    #expect(try refusal("${\(expression)}", values: "a: 1, jobs: [{state: done}]").contains(cause))
  }

  @Test func aDefaultOfNullIsStaleUntilDataComes() throws {
    let text = "${count(jobs)} ${stale(jobs)}"
    #expect(try shown(text, values: "jobs: {default: null}") == "-- true")
    #expect(try shown(text, values: "jobs: {default: null}", set: ["jobs": "[]"]) == "0 false")
  }

  @Test(arguments: ["type: number", "min: 0", "staleAfter: 9s"])
  func aReadingThatStartsAsNullIsStale(keys: String) throws {
    let values = "a: {default: null, \(keys)}"
    #expect(try shown("$a ${a:0.0}", values: values) == "-- --")
    #expect(try shown("$a ${a:0.0}", values: values, set: ["a": "2"]) == "2 2.0")
  }

  @Test func aBarCanStartFromNull() throws {
    let scene = try load("values: {a: {default: null}}\nsublayers: [{name: b, type: bar, value: $a}]")
    #expect((scene.show()["b"] as? ProgressBar)?.isStale == true)
  }

  @Test func aSlipInATotalIsNamedWhenDataComes() throws {
    let scene = try load("values: {jobs: []}\nsublayers: [{type: text, text: '${sum(jobs.pgaes)} in all'}]")
    #expect(scene.warnings.isEmpty)
    try scene.set(["jobs": #"[{"pages": 2}]"#])
    #expect(scene.warnings.count == 1 && scene.warnings[0].contains("did you mean 'pages'"))
  }

  @Test func aSlipInAFieldIsNamed() throws {
    #expect(try refusal("${car.chrage}", values: "car: {charge: 1}").contains("did you mean 'charge'"))
    #expect(try refusal("$car", values: "car: {defualt: 1}").contains("did you mean 'default'"))
  }

  @Test func aHintIsNeverWild() throws {
    #expect("locale".nearest(among: ["scale", "rotation"]) == nil)
    #expect("fill".nearest(among: ["kill"]) == nil)
    #expect("opactiy".nearest(among: ["opacity"]) == "opacity")
  }

  @Test func aDotLeadsOnlyIntoRecords() throws {
    #expect(try shown("$host.local $car.soc.", values: "host: nas, car: {soc: 5}") == "nas.local 5.")
  }

  @Test func aLongChainOfCalculationsIsQuick() throws {
    let links = (1...15).map {
      "v\($0): {default: {value: '${v\($0 - 1) + 1}', from: [0, 99], to: [0, 99]}, staleValue: 0}"
    }
    let text = try shown("${v15:0}", values: "v0: 0, " + links.joined(separator: ", "), set: ["v0": "2"])
    #expect(text == "17")
  }

  @Test func dataIsNeverEvaluatedAndLosesItsTerminalCodes() throws {
    let sent = "\u{1B}[1;32m${a}\u{1B}[0m \u{1B}]8;;http://x\u{7}link\u{1B}]8;;\u{1B}\\\u{1B}(B"
    #expect(try shown("${word + ''}", values: "a: 1, word: x", set: ["word": sent]) == "${a} link")
    #expect(try shown("$car.n", values: "a: 1, car: {n: x}", set: ["car": #"{"n": "\u001b[31m$a"}"#]) == "$a")
  }

  @Test func aConditionFollowsItsExpression() throws {
    let scene = try load(
      """
      values: {heat: 20, page: a}
      sublayers:
        - {name: t, type: text, text: fine, when: {"heat > 40": {text: hot}, "${heat < 0}": {text: cold}}}
        - {name: p, visibleIn: "$page == 'b'"}
      """)
    let screen = scene.show()
    for (heat, text) in [("41", "hot"), ("-1", "cold"), ("5", "fine"), ("50", "hot"), (Scene.staleText, "fine")] {
      try scene.set(["heat": heat])
      #expect(screen.text("t") == text)
    }
    #expect(screen["p"].visibility == 0)
    try scene.set(["page": "b"])
    #expect(screen["p"].visibility == 1)
  }

  @Test func aResultThatIsNotChosenIsCheckedToo() throws {
    #expect(
      try problems(in: "values: {a: 1}\nbackgroundColor: \"${a > 0 ? 'red' : 'gren'}\"").joined().contains("'gren'"))
  }

  @Test func aKeyThatCannotBeStaleCountsAsLeftOut() throws {
    let scene = try load("values: {car: {tint: red}}\nsublayers: [{name: t, type: text, text: a, color: $car.tint}]")
    let screen = scene.show()
    try scene.set(["car": "{}"])
    #expect((screen["t"] as? TextLayer)?.foregroundColor == .white)
  }

  @Test(arguments: ["bar", "gauge", "progressRing", "retroProgressBar"])
  func aStaleReadingDoesNotLookLikeZero(type: String) throws {
    let scene = try load("values: {a: 0, b: 1}\nsublayers: [{type: \(type), frame: [0, 0, 90, 40], value: '${a / b}'}]")
    let screen = scene.show()
    let zero = screen.pixels
    try scene.set(["b": "0"])
    #expect(screen.run(to: 0).pixels != zero)
    try scene.set(["b": "2"])
    #expect(screen.run(to: 0).pixels == zero)
  }
}

@Suite struct JSONValueTests {
  @Test func anObjectSetsTheValuesThatItNames() throws {
    let scene = try load("values: {a: 1, name: x, car: {default: {}}, deep.er.0: 0, kept: 5, lost: 2}")
    let text = #"{"a": 2.50, "name": "Zo\u00eb", "car": {"soc": [1, null]}, "deep": {"er": [7]}, "lost": null, "z": 1}"#
    try scene.set(scene.assignments(fromJSON: "\u{FEFF}" + text + "\r\n"), animated: false)
    #expect(scene.values.map(\.text) == ["2.50", "Zoë", #"{"soc":[1,null]}"#, "7", "5", "--"])
  }

  @Test func badJSONIsRefusedWithItsCauseAndChangesNothing() throws {
    let scene = try load("values: {cars: [1]}")
    let error = #expect(throws: (any Error).self) { try scene.set(["cars": "[1,\n2,]"]) }
    #expect("\(error!)".contains("line 2, column 3"))
    #expect(scene["cars"] == "[1]")
  }

  @Test func textThatOnlyLooksLikeJSONStaysText() throws {
    #expect(try shown("$m", values: "m: x", set: ["m": "[  OK  ] Started"]) == "[  OK  ] Started")
  }
}

@Suite struct LocaleTests {
  @Test func drawnNumbersGetTheSeparators() throws {
    let values = "n: 1234.5, version: '1.10', car: {kwh: 2.5, id: '3.5'}, cost: '${n * 2}', words: '${n:0.0} kWh'"
    let text = "${n:#,##0.00} $n $version $car.kwh $car.id $cost ${n:bytes} $words 1.5"
    #expect(
      try shown(text, values: values, document: "locale: de")
        == "1.234,50 1234,5 1.10 2,5 3.5 2469 1,2 KiB 1234,5 kWh 1.5")
    #expect(try shown("${n:#,##0.0}", values: values, document: "locale: de-CH") == "1’234.5")
  }

  @Test func otherKeysStillReadTheirNumbers() throws {
    let scene = try load(
      "locale: de\nvalues: {a: 0.25}\nsublayers: [{name: l, width: '${a * 50:0.0}%', opacity: '${a:0.00}'}]")
    #expect(scene.show()["l"].opacity == 0.25)
    #expect(scene.show()["l"].frame.width == 25)
  }

  @Test func daysAndMonthsHaveTheirNames() throws {
    #expect(try shown("$date", document: "locale: de_DE.UTF-8") == "Mo 5. Jan 2026")
    #expect(
      try shown("$d", values: "d: {source: date, format: '%A %-d %B, 100%%a'}", document: "locale: fr")
        == "lundi 5 janvier, 100%a")
    #expect(try problems(in: "locale: de_XX").joined().contains("there are de_DE, de_AT"))
  }

  @Test(arguments: [
    ("1767606360", "05:00"), ("1767606360000", "05:00"), ("2026-01-05T09:46:00Z", "05:00"), ("09:40:30", "-00:30"),
    ("2026-01-05T10:46:00.250+01:00", "05:00"), ("2026-01-05 09:46", "05:00"), ("9:46", "05:00"), ("", "--"),
  ])
  func aCountdownReadsTimesAsFeedsWriteThem(time: String, left: String) throws {
    #expect(try shown("${until(t):mm:ss}", values: "t: ''", set: ["t": time]) == left)
  }

  @Test func aCountdownRunsWithTheScenesTimeAndOverMidnight() throws {
    let scene = try load("sublayers: [{name: t, type: text, text: \"${until('00:02'):mm:ss}\"}]")
    let screen = scene.show()
    scene.refresh(at: Nanoseconds.seconds(14 * 3600 + 18 * 60 + 0.5))
    #expect(screen.text("t") == "03:00")
  }

  @Test func aTimeShowsAsItsZoneHasIt() throws {
    let values = "a: '2026-03-01T17:30:00+02:00', b: 4102444800"
    #expect(try shown("${a:%a %H:%M} ${b:%Y}", values: values, document: "locale: de") == "So 17:30 2100")
  }
}
