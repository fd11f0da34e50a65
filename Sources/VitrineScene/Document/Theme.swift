/// The scenes that are built in. Package.swift embeds their files.
enum Theme: String, CaseIterable {
  case retro, rings, reveal, spinner, status, update, bgrt

  var text: [UInt8] {
    switch self {
    case .retro: PackageResources.retro_yaml
    case .rings: PackageResources.rings_yaml
    case .reveal: PackageResources.reveal_yaml
    case .spinner: PackageResources.spinner_yaml
    case .status: PackageResources.status_yaml
    case .update: PackageResources.update_yaml
    case .bgrt: PackageResources.bgrt_yaml
    }
  }
}
