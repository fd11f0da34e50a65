import VitrineModel
import VitrineSystem

/// What the machine is doing, by Plymouth's names.
package enum BootMode: String, CaseIterable {
  case bootUp = "boot-up"
  case shutdown, reboot, updates
  case systemUpgrade = "system-upgrade"
  case firmwareUpgrade = "firmware-upgrade"
  case systemReset = "system-reset"

  /// Whether the machine is on its way down.
  package var isEnding: Bool { self == .shutdown || self == .reboot }
  /// Whether the machine is being changed, and must not lose its power.
  var isUpdate: Bool { !isEnding && self != .bootUp }
}

/// A daemon's part in a boot. With the defaults, it only reports to the service manager.
package struct BootOptions {
  package var servesPlymouth = false
  package var servesPsplash = false
  package var followsSystemd = false
  /// How long a boot may take before the scene is told that it has failed.
  package var timeout: Nanoseconds?
  /// How long a kiosk application may take to draw.
  package var handOverTimeout: Nanoseconds? = 60_000_000_000
  package var mode = BootMode.bootUp
  package var shutdownMessage = "Shutting down"
  package var rebootMessage = "Restarting"
  package var updater = Updater.none
  /// With none, SWUpdate's progress socket is looked for in its usual places.
  package var swupdateSocket: String?
  /// How long an update's result shows before the earlier scene is back. With nil, it stays.
  package var updateResultTime: Nanoseconds? = .seconds(60)
  /// The only terminal to ask on. With none, the active virtual terminal and every serial console are used.
  package var terminal: String?
  package var pidFile: String?
  /// Whether to go into the background.
  package var detaches = false
  /// Where a daemon in the background logs.
  package var logFile: String?

  package init() {}

  /// Whether it stands in for another splash program, and so must never be the reason that a boot stops.
  package var isSplash: Bool { servesPlymouth || servesPsplash }
}
