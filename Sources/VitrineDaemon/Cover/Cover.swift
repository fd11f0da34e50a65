// Between a compositor's start and its application's first window, the scene covers the screen from inside the
// compositor.
//
// The daemon never looks for that compositor. `vitrine cover`, which runs under it as its user, connects to it and
// passes the connection on. It does so over a socket of its own, the window socket, which takes nothing else. So that
// user needs no right to give commands, and nobody can make the daemon open a path.

import CSystem
import VitrineControl
import VitrineDisplay
import VitrineModel
import VitrinePlayer
import VitrineSystem
import VitrineWayland

/// Shows the scene in a full-screen window while the display is released, until another window replaces it.
///
/// A compositor does not tell whose that window is, and it may be a dialogue or a splash screen that soon closes. So our
/// own stays for a while with no picture, and the scene comes back if that is left with the focus.
final class Cover {
  private let player: ScenePlayer
  private let socketPath: String
  private var listener: SocketListener?
  private var acceptor: Acceptor?
  /// The client that is waiting for the window. A newer one takes its place.
  private var client: FileDescriptor?
  private var clientWatch: EventLoop.Watch?
  private var library: WaylandLibrary?
  private var libraryLoad: BackgroundJob?
  private var window: WaylandDisplay? { didSet { runtime.guest = window } }
  private var isShown = false
  /// This ends the wait for a window, or once there is one, the watch on it.
  private var timeoutTimer: EventLoop.Timer?
  /// When the application must have a window.
  private var deadline: Nanoseconds?
  private var valuesBeforeTimeout: [Assignment] = []
  private var turns: Observers.Observation?
  private var runtime: Runtime { player.runtime }
  private var isAside: Bool { window != nil && runtime.guest == nil }

  /// A window that has stayed for this long is taken to be the application's for good.
  private static var trialTime: Nanoseconds { .seconds(60) }

  init(player: ScenePlayer, controlPath: String) {
    self.player = player
    socketPath = CoverClient.socketPath(beside: controlPath)
    timeoutTimer = EventLoop.Timer(on: player.runtime.loop) { [unowned(unsafe) self] in timeOut() }
    turns = player.runtime.afterEachTurn.add { [unowned(unsafe) self] in
      if window != nil && runtime.display.use != .released { leave(because: "the display has been taken back") }
    }
  }

  deinit { runtime.guest = nil }

  /// Opens the window socket to one user, in place of any other.
  func invite(user: UInt32) -> Reply {
    acceptor = nil
    listener = nil
    do {
      let listener = try SocketListener(path: socketPath, owner: user)
      self.listener = listener
      acceptor = Acceptor(listener: listener.socket, loop: runtime.loop) { [unowned(unsafe) self] in admit($0) }
      return .ok()
    } catch {
      guard case .other(let cause) = error else { return .error("another daemon is listening on \(socketPath)") }
      return .error("cannot listen on \(socketPath): \(cause)")
    }
  }

  private func admit(_ newClient: FileDescriptor) {
    answer("error: another window is being opened")
    client = newClient
    clientWatch = EventLoop.Watch(newClient.number, on: runtime.loop) { [unowned(unsafe) self] in readRequest() }
  }

  private func readRequest() {
    clientWatch = nil
    guard let request = try? client?.receiveConnection() else { return answer("error: expected a connection") }
    if library != nil { return open(on: request.connection, timeout: request.value) }
    // A load that hangs holds a thread, so there is never a second.
    guard libraryLoad?.isRunning != true else { return answer("error: libwayland-client is still being loaded") }
    libraryLoad = BackgroundJob(on: runtime.loop) {
      Result { () throws(VitrineError) in try WaylandLibrary() }
    } completion: { [unowned(unsafe) self] outcome in
      do throws(VitrineError) { library = try outcome.get() } catch { return leave(because: error.description) }
      open(on: request.connection, timeout: request.value)
    }
  }

  private func open(on connection: FileDescriptor, timeout: Nanoseconds) {
    guard let library, runtime.display.use == .released else { return answer("error: the display is not released") }
    // An application that keeps failing before it has a window must not put its timeout off for ever.
    guard !isShown || isAside else { return answer("ok") }
    closeWindow()
    var options = DisplayOptions()
    options.rotation.fallback = runtime.latestRotation
    let window = WaylandDisplay(role: .cover, options: options, loop: runtime.loop)
    window.onShown = { [unowned(unsafe) self] in
      isShown = true
      deadline = timeout > 0 ? runtime.loop.now + timeout : nil
      timeoutTimer?.deadline = deadline
      answer("ok")
    }
    window.onReplaced = { [unowned(unsafe) self] in stepAside() }
    window.onUncovered = { [unowned(unsafe) self] in comeBack() }
    window.onEnd = { [unowned(unsafe) self] in windowEnded($0) }
    do { try window.open(on: connection, with: library) } catch { return leave(because: error.description) }
    changeState(from: "ready", to: "booting")
    self.window = window
  }

  /// Any other state is somebody's news, which we leave alone.
  private func changeState(from old: String, to new: String) {
    if player.value(of: "state") == old { player.offer("state", new) }
  }

  private func stepAside() {
    timeoutTimer?.fire(after: Self.trialTime)
    guard !isAside else { return }
    Log.write("stepping aside: the application has a window")
    if player.value(of: "state") == "failed" { for (name, text) in valuesBeforeTimeout { player.offer(name, text) } }
    valuesBeforeTimeout = []
    runtime.guest = nil
    changeState(from: "booting", to: "ready")
  }

  private func comeBack() {
    Log.write("showing the scene again: the application's window has closed")
    changeState(from: "ready", to: "booting")
    runtime.guest = window
    // An application whose splash screen has outlasted its time gets a little more.
    timeoutTimer?.deadline = deadline.map { max($0, runtime.loop.now + .seconds(5)) }
  }

  private func timeOut() {
    guard !isAside else { return leave(because: "the application's window has stayed") }
    guard window?.noticesReplacement == true else {
      leave(because: "the compositor does not tell whether the application has a window")
      return changeState(from: "booting", to: "ready")
    }
    Log.write("the application has not opened a window in time")
    guard player.value(of: "state") != "updating" else { return }
    // With no message, a theme shows its own words for a failure.
    for (name, text) in [("state", "failed"), ("message", "")] {
      if let old = player.value(of: name) { valuesBeforeTimeout.append((name, old)) }
      player.offer(name, text)
    }
  }

  private func windowEnded(_ ending: WaylandDisplay.Ending) {
    switch ending {
    case .closed: leave(because: "it has been closed")
    case .failed(let error): leave(because: error.description)
    }
  }

  private func leave(because reason: String) {
    Log.write("leaving the compositor: \(reason)")
    answer("error: " + reason)
    closeWindow()
  }

  private func closeWindow() {
    window = nil
    isShown = false
    timeoutTimer?.deadline = nil
    valuesBeforeTimeout = []
  }

  /// One short line always fits into the socket's buffer.
  private func answer(_ line: String) {
    _ = try? client?.send(Array((line + "\n").utf8)[...])
    clientWatch = nil
    client = nil
  }
}
