import Foundation
import Testing
import VitrineModel

@testable import VitrineScene

@Suite struct SensorTests {
  @Test func readingsComeFromTheKernelsFiles() throws {
    let root = try Folder()
    let files = [
      "proc/sys/kernel/hostname": "till-4\n", "proc/uptime": "3725.51 99.0\n",
      "proc/stat": "cpu  10 0 10 70 10 0 0 0 5 0\ncpu0 1 1 1 1 1\n",
      "proc/meminfo": "MemTotal:   1000 kB\nMemFree:  10 kB\nMemAvailable:  250 kB\n",
      "sys/class/thermal/thermal_zone0/temp": "51600\n", "job": "\u{FEFF}$hostname\r\n",
    ]
    for (name, text) in files { try root.write(text, to: name) }
    var options = Scene.Options()
    options.sensors = DeviceSensors(root: root.path)
    let text = """
      values: {job: {source: file, path: job, staleAfter: 1h}, lo: {source: ip, interface: lo}}
      sublayers: [{name: t, type: text, text: $hostname $uptime $cpu $memory $temperature $job $lo}]
      """
    let scene = try Scene.load(root.write(text), options: options)
    let screen = scene.show()
    #expect(screen.text("t") == "till-4 1h 2m 20% 75% 52 $hostname 127.0.0.1" && !scene.declares("disk"))

    try root.write("cpu  100 0 10 80 10 0 0 0 5 0\n", to: "proc/stat")
    try root.write("", to: "proc/meminfo")
    try FileManager.default.setAttributes([.modificationDate: Date() - 4000], ofItemAtPath: root.path + "/job")
    try scene.set(["temperature": "7"])
    scene.refresh(at: Nanoseconds(seconds: 5))
    #expect(screen.text("t") == "till-4 1h 2m 90% -- 7 -- 127.0.0.1")
  }

  @Test func aMinuteClockWakesAsEachMinuteTurns() throws {
    var now = Nanoseconds(0)
    var options = Scene.Options()
    options.sensors = DeviceSensors { Nanoseconds(seconds: 6015) + now }
    let scene = try load("type: text\ntext: $clock", options: options)
    let screen = scene.show()
    var seen = [scene["clock"]]
    for expected in [45.0, 105, 165] {
      now = try #require(scene.nextRefresh)
      scene.refresh(at: now)
      seen.append(scene["clock"])
      #expect(now == Nanoseconds(seconds: expected) && screen.run(to: expected).tree.nextChange == nil)
    }
    #expect(Set(seen).count == 4)
    let seconds = try load("values: {t: {source: clock, format: '%T'}}", options: options)
    #expect(seconds.nextRefresh == Nanoseconds(seconds: 1))
  }

  @Test func aStillSceneNeverWakes() throws {
    let scene = try load("values: {message: Hi}\ntype: text\ntext: $message", options: .live)
    #expect(scene.nextRefresh == nil && scene.show().tree.nextChange == nil)
  }
}
