import VitrineControl
import VitrineModel

extension [TestResult] {
  /// The results as JUnit XML, in one suite.
  package func junitReport(title: String) -> [UInt8] {
    let time = reduce(0) { $0 + $1.duration }
    let counts = #"tests="\#(count)" failures="\#(count { $0.failure != nil })" errors="0" time="\#(seconds(time))""#
    var lines = [
      #"<?xml version="1.0" encoding="UTF-8"?>"#, "<testsuites \(counts)>",
      #"  <testsuite name="\#(title.escapedForMarkup)" \#(counts) skipped="0">"#,
    ]
    for result in self {
      let start =
        #"    <testcase classname="\#(result.group.escapedForMarkup)" name="\#(result.name.escapedForMarkup)" "#
        + #"time="\#(seconds(result.duration))""#
      guard let failure = result.failure else {
        lines.append(start + "/>")
        continue
      }
      let headline = String(failure.prefix { $0 != "\n" })
      lines += [
        start + ">", #"      <failure message="\#(headline.escapedForMarkup)">\#(failure.escapedForMarkup)</failure>"#,
        "    </testcase>",
      ]
    }
    return [UInt8]((lines + ["  </testsuite>", "</testsuites>", ""]).joined(separator: "\n").utf8)
  }
}

/// The schema allows three decimals.
private func seconds(_ time: Nanoseconds) -> String { (Double(time) / 1e9).decimalText(decimals: 3) }
