// The program behind tools/bench.
import Foundation
import VitrineCompositor
import VitrineRaster

let usage =
  "usage: tools/bench [--workload NAME]... [--mode full|incremental] [--json] [--dump DIR] [--breadth] [--memory]"

func fail(_ message: String, status: Int32) -> Never {
  FileHandle.standardError.write(Data((message + "\n").utf8))
  exit(status)
}

var arguments = CommandLine.arguments.dropFirst()
var names: [String] = []
var isJSON = false
var isBroad = false
var measuresMemory = false
var dumpFolder: String?
var onlyMode: Mode?
while let argument = arguments.popFirst() {
  switch argument {
  case "--json": isJSON = true
  case "--memory": measuresMemory = true
  case "--breadth": isBroad = true
  case "--workload" where !arguments.isEmpty: names.append(arguments.removeFirst())
  case "--mode" where Mode(rawValue: arguments.first ?? "") != nil: onlyMode = Mode(rawValue: arguments.removeFirst())
  case "--dump" where !arguments.isEmpty: dumpFolder = arguments.removeFirst()
  default: fail(usage, status: 2)
  }
}

let known = Workload.compared + Workload.breadth
if let unknown = names.first(where: { name in !known.contains { $0.name == name } }) {
  fail("no workload is called \(unknown); there are: \(known.map(\.name).joined(separator: ", "))", status: 2)
}
let usual = isBroad ? known : Array(known.prefix(Workload.compared.count + 1))
let workloads = names.isEmpty && !measuresMemory ? usual : known.filter { names.contains($0.name) }

var report: [String: [String: [String: [String: Double]]]] = [:]

@MainActor func record(_ timing: Timing, in section: String, _ workload: String, _ variant: String) {
  report[section, default: [:]][workload, default: [:]][variant] = [
    "mean_ms": timing.mean, "median_ms": timing.median, "p99_ms": timing.p99, "first_ms": timing.first,
    "passes": Double(timing.passes),
  ]
  let label = "\(workload) \(variant)".padding(toLength: 40, withPad: " ", startingAt: 0)
  if !isJSON {
    print(label + String(format: "%9.4f %9.4f %9.4f %9.3f", timing.mean, timing.median, timing.p99, timing.first))
  }
}

do {
  if let dumpFolder { try FileManager.default.createDirectory(atPath: dumpFolder, withIntermediateDirectories: true) }
  if !isJSON && !workloads.isEmpty {
    print("ms a frame, one thread                       mean    median       p99     first")
  }
  for workload in workloads {
    let isCompared = Workload.compared.contains { $0.name == workload.name }
    for mode in isCompared ? Mode.allCases : [.incremental] where mode == onlyMode ?? mode {
      let dump = dumpFolder.map { "\($0)/\(workload.name)-\(mode.rawValue)-vitrine-" }
      record(try workload.measure(mode, dump: dump), in: "results", workload.name, mode.rawValue)
    }
    for (name, screen) in isBroad && isCompared ? Screen.variants : [] {
      record(try workload.measure(.incremental, on: screen), in: "screens", workload.name, name)
    }
  }
  for (name, bytes) in measuresMemory ? try Footprint.measureAll() : [] {
    report["memory", default: [:]][name] = ["layer": ["bytes": Double(bytes)]]
    if !isJSON {
      print("bytes for each \(name)".padding(toLength: 40, withPad: " ", startingAt: 0) + String(format: "%9d", bytes))
    }
  }
  let racesKernels = names.isEmpty && !measuresMemory
  if !isJSON && racesKernels { print("\nµs for 1920x16 pixels                     vitrine    pixman     ratio") }
  for instructionSet in racesKernels ? InstructionSet.supported : [] {
    KernelRace.forEach(on: instructionSet) { race in
      let ours = fastest(race.vitrine)
      let theirs = fastest(race.pixman)
      report["kernels", default: [:]][race.name, default: [:]]["\(instructionSet)"] = [
        "vitrine_us": ours, "pixman_us": theirs, "ratio": theirs / ours,
      ]
      let label = "\(race.name) \(instructionSet)".padding(toLength: 40, withPad: " ", startingAt: 0)
      if !isJSON { print(label + String(format: "%9.2f %9.2f %8.1fx", ours, theirs, theirs / ours)) }
    }
  }
  if isJSON {
    print(
      String(
        decoding: try JSONSerialization.data(withJSONObject: report, options: [.prettyPrinted, .sortedKeys]),
        as: UTF8.self))
  }
} catch {
  fail("\(error)", status: 1)
}
