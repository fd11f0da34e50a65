// The part of the Wayland protocol that a window speaks. A request or an event is known by its opcode, which is its
// place in its interface's list.

enum InterfaceName: String, CaseIterable {
  case registry = "wl_registry"
  case callback = "wl_callback"
  case compositor = "wl_compositor"
  case surface = "wl_surface"
  case region = "wl_region"
  case sharedMemory = "wl_shm"
  case pool = "wl_shm_pool"
  case buffer = "wl_buffer"
  case output = "wl_output"
  case seat = "wl_seat"
  case pointer = "wl_pointer"
  case keyboard = "wl_keyboard"
  case shell = "xdg_wm_base"
  case shellSurface = "xdg_surface"
  case toplevel = "xdg_toplevel"
  case decorationManager = "zxdg_decoration_manager_v1"
  case decoration = "zxdg_toplevel_decoration_v1"

  /// The lists of version 1, as `NAME:SIGNATURE`, for the interfaces that libwayland does not describe itself.
  var messages: (requests: String, events: String)? {
    switch self {
    case .shell: ("destroy create_positioner:n get_xdg_surface:no pong:u", "ping:u")
    case .shellSurface:
      ("destroy get_toplevel:n get_popup:n?oo set_window_geometry:iiii ack_configure:u", "configure:u")
    case .toplevel:
      (
        """
        destroy set_parent:?o set_title:s set_app_id:s show_window_menu:ouii move:ou resize:ouu set_max_size:ii
        set_min_size:ii set_maximized unset_maximized set_fullscreen:?o unset_fullscreen
        """, "configure:iia close"
      )
    case .decorationManager: ("destroy get_toplevel_decoration:no", "")
    case .decoration: ("destroy set_mode:u", "configure:u")
    default: nil
    }
  }
}

/// The opcodes of requests, by interface.
enum Requests {
  enum Display { static let sync = 0, getRegistry = 1 }
  enum Registry { static let bind = 0 }
  enum Compositor { static let createSurface = 0, createRegion = 1 }
  enum Surface {
    static let attach = 1, frame = 3, setOpaqueRegion = 4, setInputRegion = 5, commit = 6
    static let setBufferScale = 8, damageBuffer = 9
  }
  enum Region { static let add = 1 }
  enum SharedMemory { static let createPool = 0 }
  enum Pool { static let createBuffer = 0, destroy = 1 }
  enum Buffer { static let destroy = 0 }
  enum Seat { static let getPointer = 0, getKeyboard = 1 }
  enum Pointer { static let setCursor = 0 }
  enum Shell { static let getSurface = 2, pong = 3 }
  enum ShellSurface { static let getToplevel = 1, acknowledge = 4 }
  enum Toplevel {
    static let setTitle = 2, setAppID = 3, move = 5, resize = 6
    static let setMaximized = 9, setFullScreen = 11, unsetFullScreen = 12
  }
  enum DecorationManager { static let getDecoration = 1 }
  enum Decoration { static let setMode = 1 }
}

/// The opcodes of events, for the interfaces that have several.
enum Events {
  enum Registry { static let global = 0 }
  enum Output { static let geometry = 0, mode = 1, scale = 3 }
  enum Seat { static let capabilities = 0 }
  enum Pointer { static let enter = 0, motion = 2, button = 3 }
  enum Keyboard { static let keymap = 0, key = 3 }
  enum Toplevel { static let configure = 0, close = 1 }
}
