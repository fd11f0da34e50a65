import VitrinePlayer
import VitrineScene

/// The sources behind a scene's built-in values.
final class DeviceSources {
  /// A source outlives a reload that leaves its declaration alone, and so do its reading and any read that hangs.
  private var sources: [String: (declaration: SourceDeclaration, source: any ValueSource)] = [:]

  /// Each takes an inotify instance, and all of a user's programs together get 128. Further files are polled.
  private static var followedFileLimit: Int { 32 }

  /// Detaches the sources that `scene` has no use for. Call it before the player is given that scene.
  func detachUnused(by scene: Scene, from player: ScenePlayer) {
    let wanted = Dictionary(uniqueKeysWithValues: scene.sources.map { ($0.name, $0.declaration) })
    for (name, entry) in sources where wanted[name] != entry.declaration {
      player.detachSource(from: name)
      sources[name] = nil
    }
  }

  /// Attaches a source to each value of the player's scene that declares one.
  func attach(to player: ScenePlayer) {
    for (name, declaration) in player.scene.sources {
      let source = sources[name]?.source ?? makeSource(declaration)
      sources[name] = (declaration, source)
      try? player.attach(source, to: name)
    }
  }

  private func makeSource(_ declaration: SourceDeclaration) -> any ValueSource {
    if declaration.followsChanges,
      sources.values.count(where: { $0.declaration.followsChanges }) < Self.followedFileLimit,
      let source = try? FileSource(declaration)
    {
      return source
    }
    return PolledSource(interval: declaration.interval, read: Sensor(declaration).read)
  }
}
