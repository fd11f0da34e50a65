import CSystem
import VitrineModel

/// Where on the device a built-in value comes from. A scene only declares this, and is handed the readings.
package struct SourceDeclaration: Equatable {
  package enum Sensor: String, CaseIterable {
    case clock, date, hostname, ip, ipv6, addresses, link, uptime, cpu, memory, disk, temperature, file
    case wifiSignal, interfaces, disks, failedUnits
  }

  package let sensor: Sensor
  /// The file to read, or a folder on the disk to measure.
  package var path: String?
  /// The network interface, or nil for those that lead out of the machine.
  package var interface: String?
  /// The format is that of `strftime`.
  package var timeFormat = ""
  package var interval: Nanoseconds
  /// A file that has not been written for this long counts as missing.
  package var maximumAge: Nanoseconds?
  /// Whether a file is read only when it changes, where the kernel tells of that, and not at every interval.
  package var followsChanges = false
  /// Whether a file is for a list or a record.
  package var holdsJSON = false
  /// The value's default, which stands in for a file in a reproducible picture.
  private var fileSample = ""

  private var locale = SceneLocale()

  static var keys: [String] { ["source", "path", "interface", "interval"] }

  package init(_ sensor: Sensor) {
    self.sensor = sensor
    timeFormat = sensor == .clock ? "%H:%M" : "%a %-d %b %Y"
    let seconds: Double =
      switch sensor {
      case .cpu, .memory, .temperature, .file: 2
      case .ip, .ipv6, .addresses, .link, .wifiSignal, .interfaces, .failedUnits: 4
      case .hostname, .disk, .disks: 20
      case .clock, .date, .uptime: 60
      }
    interval = Nanoseconds.seconds(seconds)
  }

  /// The source in a value's declaration, if it has one.
  init?(_ fields: Fields, locale: SceneLocale, _ reader: Reader) throws(Problem) {
    func refuse(_ key: String, unless isWanted: Bool) throws(Problem) {
      if !isWanted, let written = fields[key] {
        throw written.problem("\(key.quoted) means nothing with this value's source")
      }
    }
    guard fields["source"] != nil else {
      for key in Self.keys { try refuse(key, unless: false) }
      return nil
    }
    self.init(try fields.require("source", .choice(Sensor.allCases.map { ($0.rawValue, $0) })).typical)
    try refuse("path", unless: [.file, .disk, .temperature].contains(sensor))
    try refuse("interface", unless: [.ip, .ipv6, .addresses, .link, .wifiSignal].contains(sensor))
    if sensor == .file || fields["path"] != nil {
      _ = try fields.require("path", Kind<String>.text.requiring("a path") { !$0.isEmpty })
      path = fields["path"]?.file.path
    }
    interface = fields.fixed("interface", .text)
    maximumAge = fields.fixed("staleAfter", .interval).map { Nanoseconds.seconds($0) }
    followsChanges = sensor == .file && fields["interval"] == nil
    fileSample = fields["default"]?.dataText ?? ""
    if isTime {
      self.locale = locale
      timeFormat = fields.fixed("format", .text) ?? (sensor == .date ? locale.dateFormat : timeFormat)
      // Two moments in one minute differ only if seconds show.
      if time(at: 0, isLocal: false) != time(at: 1, isLocal: false) { interval = Nanoseconds.seconds(1) }
    }
    if let seconds = fields.fixed("interval", .interval) { interval = Nanoseconds.seconds(seconds) }
  }

  /// The source as it must be read for all that the scene does with `value`.
  func fitted(to value: Declaration) -> SourceDeclaration {
    var fitted = self
    fitted.holdsJSON = value.takesJSON
    // A chart's width is time, so it needs a sample at each interval.
    fitted.followsChanges = followsChanges && value.sampleLimit == 0
    return fitted
  }

  var isList: Bool { [.interfaces, .disks, .failedUnits].contains(sensor) }
  var isTime: Bool { sensor == .clock || sensor == .date }
  var isNumber: Bool { numberFormat != nil }

  var numberFormat: NumberFormat? {
    switch sensor {
    case .cpu, .memory, .disk: NumberFormat("0%")
    case .temperature, .wifiSignal: NumberFormat("0")
    case .uptime: .duration
    case .clock, .date, .hostname, .ip, .ipv6, .addresses, .link, .file, .interfaces, .disks, .failedUnits: nil
    }
  }

  /// A time in seconds since 1970, in `timeFormat`.
  package func time(at seconds: Int64, isLocal: Bool) -> String {
    // The zone may have been set, or the real root mounted, since the last reading.
    if isLocal { tzset() }
    return locale.text(of: Instant.parts(of: Double(seconds), inDeviceZone: isLocal), format: timeFormat)
  }

  /// The time that samples show, in seconds since 1970.
  static var sampleTime: Int64 { 1_767_606_060 }

  /// A reading that never changes, so that a picture of a scene is the same on every machine.
  var sample: String {
    switch sensor {
    case .clock, .date: time(at: Self.sampleTime, isLocal: false)
    case .hostname: "kiosk"
    case .ip: "192.0.2.10"
    case .ipv6: "2001:db8::10"
    case .addresses: "192.0.2.10 2001:db8::10"
    case .link: "up"
    case .uptime: "273600"
    case .cpu: "0.23"
    case .memory: "0.41"
    case .disk: "0.62"
    case .temperature: "48"
    case .file: fileSample
    case .wifiSignal: "-58"
    case .interfaces:
      """
      [{"name": "eth0", "link": "up", "ip": "192.0.2.10", "ipv6": "2001:db8::10", "mac": "00:00:5e:00:53:01",
        "receiving": 1250000, "sending": 86000},
       {"name": "wlan0", "link": "down", "ip": null, "ipv6": null, "mac": "00:00:5e:00:53:02",
        "receiving": 0, "sending": 0}]
      """
    case .disks:
      """
      [{"path": "/", "device": "/dev/mmcblk0p2", "type": "ext4",
        "size": 32000000000, "used": 18600000000, "free": 11400000000, "share": 0.62},
       {"path": "/data", "device": "/dev/sda1", "type": "ext4",
        "size": 4000000000000, "used": 3480000000000, "free": 520000000000, "share": 0.87}]
      """
    case .failedUnits:
      """
      [{"name": "backup.service", "description": "Nightly backup"}]
      """
    }
  }
}
