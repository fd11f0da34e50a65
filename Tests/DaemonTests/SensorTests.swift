import Foundation
import Testing
import VitrinePlayer
import VitrineScene

@testable import VitrineDaemon

@Suite struct SensorTests {
  let root = ScratchFolder()

  @Test func readingsComeFromTheKernelsFiles() throws {
    let files = [
      "proc/sys/kernel/hostname": "till-4\n", "proc/uptime": "3725.51 99.0\n",
      "proc/stat": "cpu  10 0 10 70 10 0 0 0 5 0\ncpu0 1 1 1 1 1\n",
      "proc/meminfo": "MemTotal:   1000 kB\nMemFree:  10 kB\nMemAvailable:  250 kB\n",
      "sys/class/thermal/thermal_zone0/temp": "51600\n",
    ]
    for (name, text) in files { try root.write(text, to: name) }
    let sensors = [SourceDeclaration.Sensor.hostname, .uptime, .cpu, .memory, .temperature].map {
      Sensor(SourceDeclaration($0), root: root.path)
    }
    #expect(sensors.map { $0.read(at: 0) } == ["till-4", "3720.0", "0.2", "0.75", "51.6"].map { .text($0) })

    try root.write("cpu  100 0 10 80 10 0 0 0 5 0\n", to: "proc/stat")
    try root.write("", to: "proc/meminfo")
    #expect(sensors[2].read(at: 0) == .text("0.9") && sensors[3].read(at: 0) == .missing(cause: nil))
  }

  @Test func eachFileSystemOnTheMachinesOwnStorageIsListedOnce() {
    let table = #"""
      20 1 179:2 / / rw shared:1 - ext4 /dev/root rw
      21 20 0:20 / /run rw - tmpfs tmpfs rw
      22 20 8:1 /www /srv/www rw shared:2 master:1 - xfs /dev/sda1 rw
      23 20 8:1 / /data rw - xfs /dev/sda1 rw
      24 20 8:17 / /media/My\040Stick rw - vfat /dev/sdb1 rw
      25 20 7:0 / /snap/core ro - squashfs /dev/loop0 ro
      26 20 0:40 / /mnt/nas rw - nfs4 nas:/export rw
      27 20 8:33 / /hidden rw - ext4 /dev/sdc1 rw
      28 27 0:41 / /hidden rw - tmpfs  rw
      29 20 0:42 / /tank rw - zfs tank rw
      """#
    #expect(Mount.disks(in: Array(table.utf8)[...]).map { $0.path } == ["/", "/data", "/media/My Stick", "/tank"])
  }

  @Test func trafficIsCountedSinceTheLastReading() throws {
    var network = Network(root: root.path)
    network.all = ["lo", "eth0", "eth0:1"].map { .init(name: $0, isTunnel: false) }
    var list = InterfaceList()
    let rates = try [(1000, 1), (9000, 5), (10, 9)].map { count, time in
      try root.write("\(count)\n", to: "sys/class/net/eth0/statistics/rx_bytes")
      let text = list.read(network, at: Int64(time) * second)
      return try #require(JSONSerialization.jsonObject(with: Data(text.utf8)) as? [[String: Any]]).map {
        $0["receiving"] as? Int
      }
    }
    #expect(rates == [[nil], [2000], [nil]])
  }

  /// `hardware` has the entries of /sys/class/net, and `routes` the default routes' interfaces and metrics.
  private func uplinks(running: String, hardware: [String], routes: [(String, Int)] = []) throws -> String {
    let root = ScratchFolder()
    for entry in hardware { try root.write("", to: "sys/class/net/" + entry) }
    try root.write("280\n", to: "sys/class/net/can0/type")
    let table = routes.map { "\($0)\t00000000\t0102000A\t0003\t0\t0\t\($1)\t00000000\t0\t0\t0\n" }
    try root.write(
      "docker0\t000011AC\t00000000\t0001\t0\t0\t0\t0000FFFF\t0\t0\t0\n" + table.joined(), to: "proc/net/route")
    var network = Network(root: root.path)
    network.all = running.split(separator: " ").map { .init(name: String($0), isTunnel: $0.hasPrefix("wg")) }
    return network.uplinks.map { $0.name }.joined(separator: " ")
  }

  @Test func onlyInterfacesThatLeadOutOfTheMachineCount() throws {
    let ports = ["eth0/device", "wlan0/device", "can0/device", "docker0/lower_veth1"]
    #expect(
      try uplinks(running: "lo docker0 veth1 can0 wg0", hardware: ports, routes: [("eth0", 0), ("wg0", 0)]) == "")
    #expect(try uplinks(running: "lo docker0 wg0 eth0", hardware: ports) == "eth0 wg0")
    #expect(
      try uplinks(running: "eth0 wlan0", hardware: ports, routes: [("eth0", 700), ("wlan0", 60)]) == "wlan0 eth0")
    #expect(try uplinks(running: "docker0 eth0", hardware: [], routes: [("eth0", 0)]) == "eth0")

    let bridged = ports + ["br0/lower_eth0.5", "br0/lower_veth1", "eth0.5/lower_eth0"]
    #expect(try uplinks(running: "br0 eth0 veth1", hardware: bridged) == "br0 eth0")
    #expect(try uplinks(running: "br0 veth1", hardware: bridged, routes: [("br0", 0)]) == "")
  }
}
