import CSystem
import VitrineModel

/// What the pointer and the keyboard do to a window.
///
/// GNOME and weston draw no title bars. So dragging a preview moves it, dragging its rim resizes it, and Esc closes it.
/// A cover only hides the cursor.
final class WindowControls {
  var onClose: () -> Void = {}
  var size = PixelSize(width: 0, height: 0)

  private let role: WaylandDisplay.Role
  private let toplevel: Proxy
  private let globals: Globals
  private var pointer: Proxy?
  private var keyboard: Proxy?
  /// The edges that the pointer is near, as the protocol's bits.
  private var edges = 0

  private static var rimWidth: Int { 16 }
  // These are the kernel's BTN_LEFT and KEY_ESC.
  private static var leftButton: Int { 0x110 }
  private static var escapeKey: Int { 1 }
  private static var pressed: Int { 1 }

  init(role: WaylandDisplay.Role, toplevel: Proxy, globals: Globals) {
    self.role = role
    self.toplevel = toplevel
    self.globals = globals
  }

  /// Starts listening to the devices that have appeared.
  func followSeat() {
    guard let seat = globals[.seat] else { return }
    if globals.hasPointer && pointer == nil {
      pointer = seat.make(.pointer, by: Requests.Seat.getPointer).handling { [unowned(unsafe) self] in point($0) }
    }
    if globals.hasKeyboard && keyboard == nil && role == .preview {
      keyboard = seat.make(.keyboard, by: Requests.Seat.getKeyboard).handling { [unowned(unsafe) self] in type($0) }
    }
  }

  private func point(_ event: Proxy.Event) {
    switch (role, event.opcode) {
    case (.cover, Events.Pointer.enter):
      pointer?.send(Requests.Pointer.setCursor, [.number(event[0]), .object(nil), .number(0), .number(0)])
    case (.preview, Events.Pointer.enter): findEdges(x: event[2], y: event[3])
    case (.preview, Events.Pointer.motion): findEdges(x: event[1], y: event[2])
    case (.preview, Events.Pointer.button) where event[2] == Self.leftButton && event[3] == Self.pressed:
      let grab: [Proxy.Argument] = [.object(globals[.seat]), .number(event[0])]
      if edges == 0 {
        toplevel.send(Requests.Toplevel.move, grab)
      } else {
        toplevel.send(Requests.Toplevel.resize, grab + [.number(edges)])
      }
    default: break
    }
  }

  /// The position is in 256ths of a pixel.
  private func findEdges(x: Int, y: Int) {
    func edge(at position: Int, of length: Int, first: Int, last: Int) -> Int {
      position / 256 < Self.rimWidth ? first : position / 256 >= length - Self.rimWidth ? last : 0
    }
    edges = edge(at: y, of: size.height, first: 1, last: 2) | edge(at: x, of: size.width, first: 4, last: 8)
  }

  private func type(_ event: Proxy.Event) {
    switch event.opcode {
    // Esc is in the same place on every layout, so the keymap's file is not needed.
    case Events.Keyboard.keymap: close(Int32(event[1]))
    case Events.Keyboard.key where event[2] == Self.escapeKey && event[3] == Self.pressed: onClose()
    default: break
    }
  }
}
