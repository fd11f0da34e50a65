import Testing
import VitrineControl
import VitrineScene

@Suite struct ConfigurationTests {
  private func configuration(_ file: String, _ kernel: String = "") -> Configuration {
    Configuration(file: Array(file.utf8), path: "/etc/v/conf", kernelCommandLine: kernel)
  }

  @Test func aFileIsReadAsPeopleWriteIt() {
    for text in [
      "scene=a.yaml", "\u{FEFF}# Note\r\n\r\n  Scene\t= a.yaml \r\n", "scene = \"a.yaml\" # note",
      "scene = a.yaml # note", "# Note\rscene = a.yaml\r", "scene = b\nscene = 'a.yaml'",
      "\u{A0}\u{A0}# Note\n\u{A0}\n\u{A0}scene\u{A0}= \u{A0}a.yaml\u{A0}",
    ] {
      #expect(configuration(text).scene == "/etc/v/a.yaml" && configuration(text).problems.isEmpty)
    }
    #expect(configuration("scene = mine").scene == "/etc/v/mine")
    #expect(configuration("scene = # the default").scene == "retro")
    #expect(configuration("\nrings").problems == ["/etc/v/conf:2: expected KEY = VALUE"])
    let overridden = configuration("scene = rings", "vitrine.scene=spinner \"vitrine.reboot_message=Back soon\"\n")
    #expect(overridden.scene == "spinner" && overridden["reboot-message"]?.value == "Back soon")
    #expect(overridden.withoutKernelSettings.scene == "rings")
  }

  @Test(arguments: [
    ("title=Acme Kiosk", "Acme Kiosk"), ("title = Acme Kiosk", "Acme Kiosk"), ("\"title=Acme Kiosk\"", "Acme Kiosk"),
    ("title=\"Acme Kiosk\" # ours", "Acme Kiosk"), ("title = 'No # 1'", "No # 1"), ("title = #FF0000", "#FF0000"),
    ("title=Till #2 is #FF0000", "Till #2 is #FF0000"), ("'title=\"Acme\"'", "\"Acme\""), ("title=a=b", "a=b"),
    ("title=\"A\" and \"B\"", "\"A\" and \"B\""), ("title=", ""),
  ])
  func aValueIsReadAsPeopleWriteIt(written: String, meant: String) {
    let read = configuration("set = " + written)
    #expect(
      read.values.map { [$0.assignment.name, $0.assignment.text, $0.origin] } == [["title", meant, "/etc/v/conf:1"]])
    #expect(configuration(read.settings[0].line).settings[0].value == read.settings[0].value)
  }

  @Test(arguments: ["/a b", "/No # 1.yaml", "/\"x\" # y", "/it's #", "/a "])
  func aPathIsWrittenSoThatItIsReadBack(path: String) {
    #expect(configuration(Configuration.Setting(key: "scene", value: path, source: .file).line).scene == path)
  }

  @Test func anotherEncodingIsNamed() {
    let utf16: [UInt8] = [0xFF, 0xFE] + "scene = rings".utf8.flatMap { [$0, 0] }
    #expect(Configuration(file: utf16, path: "c", kernelCommandLine: "").problems.first?.contains("UTF-16") == true)
    let latin1 = Array("# Caf".utf8) + [0xE9] + Array("\nset = title=Caf".utf8) + [0xE9]
    let warnings = Configuration(file: latin1, path: "c", kernelCommandLine: "").warnings
    #expect(warnings == ["c:2: this line is not UTF-8 text; save the file as UTF-8"])
  }

  @Test func whoDecidesOnTheSplash() {
    let table = [
      ("", "quiet", true), ("enable = no", "quiet", false), ("enable = no", "splash", true),
      ("", "splash nosplash", false), ("", "nosplash splash", true), ("", "plymouth.enable=0", false),
      ("", "vitrine.enable=0 splash", false), ("", "nosplash vitrine.enable", true), ("", "single splash", false),
      ("", "systemd.unit=rescue.target vitrine.enable=1", false), ("", "systemd.unit=graphical.target", true),
      ("", "init=/bin/bash", false), ("", "init=/sbin/init a=\"b single\"", true), ("", "break=mount", false),
      ("", "splash plymouth.enable=off", false), ("", "plymouth.enable=1", true),
    ]
    for (file, kernel, shows) in table {
      for isEarly in [true, false] {
        let objection = configuration(file, kernel).objectionToSplash(isBeforeSwitchRoot: isEarly)
        #expect((objection == nil) == shows, "\(kernel)")
      }
    }
  }

  /// dracut.cmdline(7) says that it disables the splash "only for the initramfs".
  @Test(arguments: [
    ("rd.plymouth=0", false), ("rd.plymouth=0 splash", false), ("splash rd.plymouth=no", false),
    ("rd.plymouth=0 rd.plymouth=1", true), ("rd.plymouth", true), ("rd.plymouth=0 vitrine.enable=1", true),
  ])
  func dracutsSwitchHoldsInTheInitramfs(kernel: String, shows: Bool) {
    #expect((configuration("", kernel).objectionToSplash(isBeforeSwitchRoot: true) == nil) == shows)
    #expect(configuration("", kernel).objectionToSplash(isBeforeSwitchRoot: false) == nil)
  }
}
