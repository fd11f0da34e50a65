// swift-tools-version:6.2
import PackageDescription

/// What the tools ask of this package. In any other package's build, these variables count for nothing.
func request(_ name: String) -> String? {
  Context.environment["VITRINE_CHECKOUT"] == Context.packageDirectory ? Context.environment[name] : nil
}

/// Set by tools/build to the device's architecture; selects the small device build, which that tool links.
let deviceArchitecture = request("VITRINE_EMBEDDED")
let isEmbedded = deviceArchitecture != nil

/// Each file imports every module whose members it uses, as Embedded Swift demands anyway.
let strict: [SwiftSetting] = [.treatAllWarnings(as: .error), .enableUpcomingFeature("MemberImportVisibility")]
let embedded: [SwiftSetting] = [
  .enableExperimentalFeature("Embedded"),
  .unsafeFlags(["-Osize", "-enforce-exclusivity=unchecked", "-Xfrontend", "-function-sections"]),
]
/// An Embedded module holds a copy of all that it calls, so only the program emits code, at a quarter of the size.
/// It also makes all the constant arrays: if a library made some, two could get one name, and silently one value.
let compiledByProgram: [SwiftSetting] = [
  .unsafeFlags(["-Xfrontend", "-emit-empty-object-file", "-Xllvm", "-sil-disable-pass=object-outliner"])
]
/// The program optimises all that it calls. So would each module on the way there, which doubles the time of a build.
let optimisedByProgram: [SwiftSetting] =
  isEmbedded ? [.unsafeFlags(["-Onone", "-assert-config", "Release", "-no-emit-module-separately-wmo"])] : []
let portable: [SwiftSetting] = strict + (isEmbedded ? embedded : [])

/// A debug build compiles each module in one piece, which takes much less processor time.
let quickInDebug: [SwiftSetting] = [
  .unsafeFlags(
    ["-wmo", "-disable-batch-mode", "-num-threads", "1", "-no-emit-module-separately-wmo"], .when(configuration: .debug)
  )
]

let unchecked = ["-O", "-enforce-exclusivity=unchecked", "-assert-config", "Release"]
/// For code on a frame's path. It is optimised in debug builds too, so that users' snapshot tests are fast.
let optimised: [SwiftSetting] = [
  .unsafeFlags(unchecked), .unsafeFlags(["-gline-tables-only"], .when(configuration: .debug)),
]
/// For code that a device spends time in, but a snapshot test does not.
let optimisedInRelease: [SwiftSetting] = [.unsafeFlags(unchecked, .when(configuration: .release))]

/// `emitsCode` is for modules that are built for a processor of their own.
func module(
  _ name: String, _ imports: [String] = [], settings: [SwiftSetting] = optimisedByProgram, emitsCode: Bool = false
) -> Target {
  let emission = isEmbedded && !emitsCode ? compiledByProgram : []
  // Rounding and square roots are calls to libm on processors that lack the instructions.
  return .target(
    name: name, dependencies: imports.map { .target(name: $0) },
    swiftSettings: portable + quickInDebug + settings + emission, linkerSettings: [.linkedLibrary("m")])
}

/// One build of the kernels' single source. The linker keeps the first copy of any shared symbol, and modules are
/// linked in name order, so the baseline build must sort before the others.
func kernels(_ suffix: String, x86Level: String? = nil) -> Target {
  let flags = x86Level.map { ["-Qunused-arguments", "-Xarch_x86_64", "-march=\($0)"].flatMap { ["-Xcc", $0] } } ?? []
  let settings: [SwiftSetting] =
    [.enableExperimentalFeature("BuiltinModule"), .unsafeFlags(flags)]
    + (x86Level.map { [.define($0 == "x86-64-v4" ? "AVX512" : "AVX2")] } ?? [])
  return module("VitrineKernels\(suffix)", ["VitrineKernels"], settings: optimised + settings, emitsCode: true)
}

/// Puts the themes in the binary, so that their names work wherever it is installed.
func withThemes(_ target: Target) -> Target {
  let themes = ["retro", "rings", "reveal", "spinner", "status", "update", "bgrt"]
  target.resources = themes.map { .embedInCode("../../kiosk/themes/\($0).yaml") }
  return target
}

/// A device's headers are in a sysroot, of which pkg-config knows nothing.
func library(_ name: String, pkgConfig: String, debian: String) -> Target {
  .systemLibrary(name: name, pkgConfig: isEmbedded ? nil : pkgConfig, providers: [.apt([debian])])
}

/// A library that is not linked, but loaded when it is first needed. See Sources/CSystem/on-demand.h.
func onDemand(_ name: String, debian: String) -> Target { .systemLibrary(name: name, providers: [.apt([debian])]) }

func tests(_ name: String, _ imports: [String], exclude: [String] = [], linking: [String] = []) -> Target {
  .testTarget(
    name: name, dependencies: imports.map { .target(name: $0) }, exclude: exclude, swiftSettings: strict,
    linkerSettings: linking.map { .linkedLibrary($0) })
}

let isARMDevice = deviceArchitecture?.hasPrefix("arm") == true
let x86Kernels = isARMDevice ? [] : [kernels("V3", x86Level: "x86-64-v3"), kernels("V4", x86Level: "x86-64-v4")]
let kernelBuilds = ["VitrineKernels", "VitrineKernelsBase"] + x86Kernels.map(\.name)

// Each target lists exactly what its files import. `tools/test lint` checks that.
let device: [Target] = [
  .systemLibrary(name: "CSystem"),
  .systemLibrary(name: "CProcessor"),
  library("CDRM", pkgConfig: "libdrm", debian: "libdrm-dev"),
  library("CPNG", pkgConfig: "libpng", debian: "libpng-dev"),
  library("CZlib", pkgConfig: "zlib", debian: "zlib1g-dev"),
  onDemand("CJPEG", debian: "libjpeg62-turbo-dev"),
  onDemand("CWebP", debian: "libwebp-dev"),
  onDemand("CGIF", debian: "libgif-dev"),
  onDemand("CLCMS", debian: "liblcms2-dev"),
  library("CHarfBuzz", pkgConfig: "harfbuzz", debian: "libharfbuzz-dev"),
  // It is loaded on demand. Only pkg-config knows where its headers are.
  library("CFreeType", pkgConfig: "freetype2", debian: "libfreetype-dev"),
  library("CFriBidi", pkgConfig: "fribidi", debian: "libfribidi-dev"),
  library("CUnibreak", pkgConfig: "libunibreak", debian: "libunibreak-dev"),
  library("CQREncode", pkgConfig: "libqrencode", debian: "libqrencode-dev"),
  library("CYAML", pkgConfig: "yaml-0.1", debian: "libyaml-dev"),
  module("VitrineModel", settings: optimised),
  module("VitrineWidgets", ["VitrineModel"]),
  module("VitrineKernels", settings: optimised),
  kernels("Base"),
  module("VitrineRaster", kernelBuilds + ["CProcessor"], settings: optimised),
  module("VitrineCompositor", ["VitrineModel", "VitrineRaster"], settings: optimised),
  module("VitrineSystem", ["VitrineModel", "CSystem"]),
  module(
    "VitrineAssets",
    [
      "VitrineModel", "VitrineSystem", "CSystem", "CPNG", "CZlib", "CJPEG", "CWebP", "CGIF", "CLCMS", "CHarfBuzz",
      "CFreeType", "CFriBidi", "CUnibreak", "CQREncode",
    ],
    settings: optimised),
  onDemand("CExpat", debian: "libexpat1-dev"),
  module(
    "VitrineArtwork", ["VitrineAssets", "VitrineModel", "VitrineSystem", "CExpat", "CSystem", "CZlib"],
    settings: optimisedInRelease),
  module(
    "VitrineDisplay", ["VitrineModel", "VitrineCompositor", "VitrineRaster", "VitrineSystem", "CSystem"]),
  .systemLibrary(name: "CWayland"),
  module("VitrineWayland", ["VitrineDisplay", "VitrineModel", "VitrineSystem", "CSystem", "CWayland"]),
  module("VitrineKMS", ["VitrineDisplay", "VitrineModel", "VitrineSystem", "CSystem", "CDRM"]),
  module(
    "VitrineRuntime",
    ["VitrineAssets", "VitrineDisplay", "VitrineKMS", "VitrineModel", "VitrineSystem", "VitrineWayland"]),
  withThemes(
    module(
      "VitrineScene",
      [
        "VitrineModel", "VitrineWidgets", "VitrineArtwork", "VitrineAssets", "VitrineControl", "VitrineSystem",
        "CSystem",
        "CYAML",
      ])),
  module("VitrineControl", ["VitrineModel", "VitrineSystem", "CSystem"]),
  module(
    "VitrinePlayer", ["VitrineControl", "VitrineDisplay", "VitrineModel", "VitrineScene", "VitrineSystem"]),
  module(
    "VitrineDaemon",
    [
      "VitrineControl", "VitrineDisplay", "VitrineModel", "VitrinePlayer", "VitrineRuntime", "VitrineScene",
      "VitrineSystem", "VitrineWayland", "CSystem",
    ]),
  module(
    "VitrineBoot",
    [
      "VitrineAssets", "VitrineBundle", "VitrineCompositor", "VitrineControl", "VitrineDaemon", "VitrineDisplay",
      "VitrineModel", "VitrinePlayer", "VitrineScene", "VitrineSnapshot", "VitrineSystem", "VitrineWayland", "CSystem",
    ]),
  module(
    "VitrineSnapshot",
    [
      "VitrineAssets", "VitrineCompositor", "VitrineControl", "VitrineDisplay", "VitrineModel", "VitrinePlayer",
      "VitrineScene", "VitrineSystem", "CSystem",
    ]),

  .systemLibrary(name: "CLoader"),
  module(
    "VitrineBundle",
    ["VitrineAssets", "VitrineControl", "VitrineModel", "VitrineScene", "VitrineSystem", "CLoader", "CSystem"]),
  .executableTarget(
    name: "VitrineCLI",
    dependencies: [
      "VitrineAssets", "VitrineBoot", "VitrineBundle", "VitrineCompositor", "VitrineControl", "VitrineDaemon",
      "VitrineDisplay", "VitrineKMS", "VitrineModel", "VitrineRuntime", "VitrineScene", "VitrineSnapshot",
      "VitrineSystem", "CSystem", "CWayland",
    ],
    swiftSettings: portable + [.unsafeFlags(["-parse-as-library"])]),
]

let development: [Target] = [
  module(
    "Vitrine",
    [
      "VitrineArtwork", "VitrineAssets", "VitrineDaemon", "VitrineModel", "VitrinePlayer", "VitrineRuntime",
      "VitrineScene", "VitrineWidgets",
    ]),
  .target(
    name: "VitrineTesting",
    dependencies: ["VitrineControl", "VitrineModel", "VitrineScene", "VitrineSnapshot", "VitrineSystem"],
    swiftSettings: strict),
  tests("ControlTests", ["VitrineControl", "VitrineModel", "VitrineScene"]),
  tests(
    "HarnessTests",
    [
      "VitrineAssets", "VitrineCompositor", "VitrineControl", "VitrineModel", "VitrinePlayer", "VitrineSnapshot",
      "VitrineTesting",
    ],
    exclude: ["__Snapshots__", "badge.yaml"]),
  library("CCairo", pkgConfig: "cairo", debian: "libcairo2-dev"),
  tests("GeometryTests", ["VitrineModel", "CCairo", "TestSupport"]),
  tests("ModelTests", ["VitrineModel", "TestSupport"]),
  tests("WidgetTests", ["VitrineModel", "VitrineTesting", "VitrineWidgets"], exclude: ["__Snapshots__"]),
  tests("GuideTests", ["Vitrine", "VitrineCompositor", "VitrineTesting"]),
  .executableTarget(
    name: "Benchmark",
    dependencies: [
      "VitrineAssets", "VitrineCompositor", "VitrineDisplay", "VitrineModel", "VitrineRaster", "VitrineWidgets",
      "CPixman",
    ],
    path: "tools/benchmark", swiftSettings: strict),
  .target(name: "TestSupport", path: "Tests/TestSupport", swiftSettings: strict),
  tests("KernelTests", ["VitrineRaster", "TestSupport"]),
  tests(
    "CompositorTests",
    [
      "VitrineAssets", "VitrineCompositor", "VitrineDisplay", "VitrineModel", "VitrineRaster", "VitrineWidgets",
      "CCairo", "CSystem", "TestSupport",
    ]),
  tests("AssetTests", ["VitrineAssets", "VitrineModel", "CJPEG", "CZlib"], linking: ["jpeg"]),
  tests("LottieTests", ["VitrineArtwork", "VitrineAssets", "VitrineCompositor", "VitrineModel", "VitrineScene"]),
  tests("SystemTests", ["VitrineSystem"]),
  .target(
    name: "FakeKernel",
    dependencies: ["VitrineKMS", "VitrineDisplay", "VitrineModel", "VitrineSystem", "CSystem", "CDRM"],
    path: "Tests/FakeKernel", swiftSettings: strict),
  tests(
    "SceneTests",
    [
      "VitrineScene", "VitrineCompositor", "VitrineModel", "VitrineWidgets", "VitrineAssets", "VitrineSystem",
      "TestSupport",
    ]),
  tests(
    "DisplayTests", ["VitrineKMS", "VitrineDisplay", "VitrineModel", "VitrineSystem", "FakeKernel", "CSystem", "CDRM"]),
  tests("RuntimeTests", ["VitrineRuntime", "VitrineKMS", "VitrineModel", "FakeKernel", "CSystem", "CDRM"]),
  tests(
    "DaemonTests",
    [
      "VitrineAssets", "VitrineBoot", "VitrineControl", "VitrineDaemon", "VitrineModel", "VitrinePlayer",
      "VitrineRuntime",
      "VitrineScene", "VitrineSystem",
    ]),
]

/// Only benchmarks use it. Its header is the same for every processor, so this machine's serves them all.
let pixman = Target.systemLibrary(name: "CPixman", pkgConfig: "pixman-1", providers: [.apt(["libpixman-1-dev"])])

var targets = device + x86Kernels + [pixman] + (isEmbedded ? [] : development)

func imports(of target: Target) -> [String] {
  target.dependencies.compactMap {
    switch $0 {
    case .targetItem(let name, _), .byNameItem(let name, _): name
    default: nil
    }
  }
}

/// Adds a program that only `tools/build --module NAME` builds, to measure or test the code of another processor.
@MainActor func addDeviceProgram(_ name: String, path: String, _ imports: [String]) {
  guard request("VITRINE_ONLY") == name else { return }
  targets.append(
    .target(name: name, dependencies: imports.map { .target(name: $0) }, path: path, swiftSettings: portable))
}
addDeviceProgram("KernelDigests", path: "Tests/KernelDigests", ["VitrineKernels", "VitrineKernelsBase", "CSystem"])
addDeviceProgram(
  "Counter", path: "tools/counter",
  ["VitrineAssets", "VitrineCompositor", "VitrineModel", "VitrineRaster", "VitrineSystem", "CPixman", "CSystem"])

// It runs under `swift test`, but only for `tools/bench --interfaces`.
if request("VITRINE_ONLY") == "HarnessBenchmark" {
  targets.append(
    .testTarget(
      name: "HarnessBenchmark", dependencies: ["VitrineScene", "VitrineTesting"], path: "tools/interface-benchmark"))
}

// It links only with libFuzzer, which tools/fuzz asks for.
if request("VITRINE_ONLY") == "Fuzzer" {
  targets.append(
    .executableTarget(
      name: "Fuzzer",
      dependencies: [
        "VitrineArtwork", "VitrineAssets", "VitrineBoot", "VitrineCompositor", "VitrineControl", "VitrineDaemon",
        "VitrineModel",
        "VitrinePlayer", "VitrineRuntime", "VitrineScene", "VitrineSnapshot", "VitrineSystem", "VitrineWidgets",
        "TestSupport",
      ], path: "tools/fuzzer",
      swiftSettings: strict + [.unsafeFlags(["-parse-as-library"])],
      // Gold warns about each of AddressSanitizer's symbols.
      linkerSettings: [.unsafeFlags(["-use-ld=lld"])]))
}

// `VITRINE_ONLY=ModelTests tools/test unit` builds just the named targets and what they import.
if let only = request("VITRINE_ONLY") {
  var wanted = Set(only.split(separator: ",").map(String.init))
  for _ in targets { wanted.formUnion(targets.filter { wanted.contains($0.name) }.flatMap(imports)) }
  targets.removeAll { !wanted.contains($0.name) }
}

let libraries: Set = [
  "Vitrine", "VitrineModel", "VitrineWidgets", "VitrineCompositor", "VitrineAssets", "VitrineDisplay", "VitrineRuntime",
  "VitrineScene", "VitrinePlayer", "VitrineSnapshot", "VitrineTesting", "VitrineArtwork",
]

let package = Package(
  name: "Vitrine",
  products: targets.compactMap { target in
    if target.name == "VitrineCLI" { return .executable(name: "vitrine", targets: [target.name]) }
    return libraries.contains(target.name) ? .library(name: target.name, targets: [target.name]) : nil
  },
  targets: targets)
