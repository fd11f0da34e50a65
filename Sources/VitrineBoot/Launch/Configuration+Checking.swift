import CSystem
import VitrineBundle
import VitrineControl
import VitrineDaemon
import VitrineDisplay
import VitrineModel
import VitrineSystem

extension Configuration {
  /// A message for each setting that a daemon would pass over, or that would keep it from taking commands.
  package var badSettings: [String] {
    let unknownGroups = settings.filter { $0.key == "group" && !$0.value.isEmpty && getgrnam($0.value) == nil }
    return LaunchKey.read(settings).problems
      + unknownGroups.map { "\($0.origin): there is no group \($0.value.jsonQuoted)" }
  }

  /// A message for everything that the next boot would pass over, fail to show or miss in its initramfs.
  ///
  /// The kernel's arguments may be gone by then or may stay, so the file is checked both with and without them. `size`
  /// and `values` override the configuration, as the options of `show` do.
  package func problemsOfNextBoot(size: PixelSize?, values: [Assignment]) -> [String] {
    var all = problems + warnings + badSettings
    for variant in [withoutKernelSettings] + (settings.contains { $0.source == .kernel } ? [self] : []) {
      let display = (try? Launch(plymouthdIn: .bootUp, options: [], configuration: variant))?.daemon.display
      let framebuffer = size ?? display?.mode.fallback?.size ?? OffscreenDisplay.defaultSize
      all += Bundle.problems(
        in: variant, values: variant.values + values.map { ConfiguredValue(option: $0) },
        onScreenOf: framebuffer.sceneSize(turned: display?.rotation.fallback ?? .upright))
    }
    var seen = Set<String>()
    return sortedByLine(all.filter { seen.insert($0).inserted })
  }
}
