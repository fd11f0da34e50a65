// A window as a display. Nothing here waits for the compositor: each turn of the loop reads what has come, and sends
// what has been asked for before the loop sleeps. A compositor that fails in any way only ends the window.

import VitrineDisplay
import VitrineModel
import VitrineSystem

/// One window under a Wayland compositor.
package final class WaylandDisplay: Display {
  package enum Role {
    /// An ordinary window on a desktop.
    case preview
    /// A full-screen window that steps aside for as long as another has the focus.
    case cover
  }

  package enum Ending {
    /// Somebody has closed the window.
    case closed
    case failed(VitrineError)
  }

  /// Is called once, when the compositor has the first frame. Windows that open from then on come in front.
  package var onShown: () -> Void = {}
  /// These are called when another window has appeared over a cover, and when all such windows have gone again.
  package var onReplaced: () -> Void = {}
  package var onUncovered: () -> Void = {}
  /// Is called once, when the window has gone, unless `close` ended it.
  package var onEnd: (Ending) -> Void = { _ in }
  /// Whether a cover will learn that it has been replaced. A compositor with no input devices gives no focus.
  package var noticesReplacement: Bool { window?.hasHadFocus == true }

  package var outputs: [any Output] {
    guard use == .shown, !isStalled, let output = window?.output else { return [] }
    return [output]
  }
  package var use = DisplayUse.shown { didSet { if use == .blanked && oldValue != use { needsBlanking = true } } }
  package var notes: [String] { isStalled ? ["wayland: the window is hidden, or the compositor is not answering"] : [] }
  package var isChanging: Bool { false }
  package var isInUse: Bool { false }
  package var retainsPicture: Bool { false }

  private let role: Role
  private let options: DisplayOptions
  private let loop: EventLoop
  private var connection: Connection?
  private var globals: Globals?
  private var window: Window?
  /// The round trip that is under way, and what follows it.
  private var roundTrip: Proxy?
  private var nextStep: (() throws(VitrineError) -> Void)?
  private var hasSentFrame = false
  private var needsBlanking = false
  /// The output is withdrawn while this is set, so that nothing waits for its frames.
  private var isStalled = false
  private var stallTimer: EventLoop.Timer?
  private var watch: EventLoop.Watch?
  private var turns: Observers.Observation?

  /// How long the compositor may take to ask for another frame.
  private static var stallTime: Nanoseconds { .milliseconds(500) }

  package init(role: Role, options: DisplayOptions, loop: EventLoop) {
    self.role = role
    self.options = options
    self.loop = loop
  }

  deinit { close(keepingPicture: false) }

  /// Starts to open the window, over a connection on which nothing has been said yet.
  package func open(on socket: FileDescriptor, with library: WaylandLibrary) throws(VitrineError) {
    let connection = try Connection(socket: socket, library: library)
    let globals = Globals(connection: connection)
    self.connection = connection
    self.globals = globals
    watch = EventLoop.Watch(socket.number, on: loop) { [unowned(unsafe) self] in receive() }
    turns = loop.beforeSleeping.add { [unowned(unsafe) self] in finishTurn() }
    stallTimer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in isStalled = window?.output?.canPresent == false }
    afterRoundTrip { [unowned(unsafe) self] () throws(VitrineError) in
      window = try Window(role: role, options: options, globals: globals)
    }
  }

  package func finishChanging(within patience: Int64) {
    let deadline = SystemClock.monotonic + patience
    while let connection, window?.output == nil, SystemClock.monotonic < deadline {
      connection.flush()
      if connection.socket.waitUntilReadable(atMost: deadline - SystemClock.monotonic) { receive() }
    }
  }

  package func showConsole() {}

  package func close(keepingPicture: Bool) {
    connection?.hangUp()
    watch = nil
    turns = nil
    stallTimer = nil
    roundTrip = nil
    nextStep = nil
    window = nil
    globals = nil
    connection = nil
  }

  /// The step runs outside the library's dispatch, so it may end the connection.
  private func afterRoundTrip(_ step: @escaping () throws(VitrineError) -> Void) {
    nextStep = step
    roundTrip = connection?.sync { [unowned(unsafe) self] in roundTrip = nil }
  }

  /// Compositors configure a window when they are next idle, which is after the first answer.
  private func afterConfiguration(_ step: @escaping () throws(VitrineError) -> Void) {
    afterRoundTrip { [unowned(unsafe) self] in afterRoundTrip(step) }
  }

  private func stepAside() {
    window?.stepAside()
    isStalled = false
    stallTimer?.deadline = nil
    afterConfiguration { [unowned(unsafe) self] () throws(VitrineError) in try window?.shrink() }
    onReplaced()
  }

  private func comeBack() {
    window?.askForScreen()
    afterConfiguration { [unowned(unsafe) self] () throws(VitrineError) in
      // Another window may have opened meanwhile.
      guard window?.hasFocus == true else { return stepAside() }
      try window?.comeBack()
      onUncovered()
    }
  }

  private func receive() {
    do throws(VitrineError) {
      try connection?.receive()
      if roundTrip == nil, let step = nextStep.take() { try step() }
      if window?.isAskedToClose == true { return end(.closed) }
      if role == .cover && nextStep == nil && noticesReplacement && window?.hasFocus == window?.isAside {
        return window?.isAside == true ? comeBack() : stepAside()
      }
      let previous = window?.output
      try window?.update()
      if use == .blanked && window?.output !== previous { needsBlanking = true }
      guard window?.output?.canPresent == true else { return }
      isStalled = false
      stallTimer?.deadline = nil
    } catch {
      end(.failed(error))
    }
  }

  private func finishTurn() {
    if needsBlanking && use == .blanked {
      do { try window?.blank() } catch { Log.write(error.description) }
    }
    needsBlanking = false
    if !hasSentFrame && window?.output?.isLit == true {
      hasSentFrame = true
      afterConfiguration { [unowned(unsafe) self] () throws(VitrineError) in try announceWindow() }
    }
    if !isStalled && window?.output?.canPresent == false && stallTimer?.deadline == nil {
      stallTimer?.fire(after: Self.stallTime)
    }
    connection?.flush()
  }

  private func announceWindow() throws(VitrineError) {
    if role == .cover && !noticesReplacement && globals?[.seat] != nil {
      throw VitrineError("the window was not given the focus, so it might hide the application's")
    }
    onShown()
  }

  private func end(_ ending: Ending) {
    close(keepingPicture: false)
    // The owner may drop us.
    withExtendedLifetime(self) { onEnd(ending) }
  }
}
