"""The failed units of a real systemd, and the signal of a simulated radio."""

import json
from pathlib import Path

import pytest

from displays.test_rauc import BUS
from support import debian, initramfs
from support.guest import Machine, boot
from support.program import wait_until

pytestmark = pytest.mark.full

UNIT = "[Unit]\nDescription={}\nDefaultDependencies=no\n[Service]\nExecStart={}\n"
NETWORK = 'network={{\nssid="shop"\nkey_mgmt=NONE\n{}}}\n'


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    libraries = ("libnl-3-200", "libnl-genl-3-200", "libnl-route-3-200", "libpcsclite1")
    radio = debian.cached("radio", lambda scratch: debian.unpack_into(scratch, "wpasupplicant", "iw", *libraries))
    host_programs = ["/lib/systemd/systemd", "/bin/systemctl", "/usr/bin/dbus-daemon", "/usr/bin/openssl"]
    files: initramfs.Files = {
        **initramfs.programs(map(Path, host_programs)),
        **{f"/usr/bin/{name}": radio / "sbin" / name for name in ("wpa_supplicant", "iw")},
        **{f"/usr/lib/{library.name}": library for library in radio.glob("**/lib*.so.*")},
        "/bus.conf": BUS,
        "/etc/os-release": b"ID=test\n",
        "/etc/systemd/system/default.target": b"[Unit]\nDefaultDependencies=no\nWants=dbus.socket dbus.service\n",
        "/etc/systemd/system/dbus.socket": b"[Unit]\nDefaultDependencies=no\n"
        b"[Socket]\nListenStream=/run/dbus/system_bus_socket\n",
        "/etc/systemd/system/dbus.service": UNIT.format(
            "Bus", "/usr/bin/dbus-daemon --config-file=/bus.conf --address=systemd:"
        ).encode(),
        "/etc/systemd/system/till.service": UNIT.format('The "till"', "/bin/false").encode(),
        "/etc/systemd/system/backup.service": UNIT.format("Sicherung für heute", "/bin/false").encode(),
        "/point.conf": NETWORK.format("mode=2\nfrequency=2412\n").encode(),
        "/station.conf": NETWORK.format("").encode(),
    }
    with boot(Machine(None, ["mac80211_hwsim"]), tmp_path_factory.mktemp("services"), files) as started:
        started.run("echo root:x:0:0::/:/bin/sh >>/etc/passwd")
        yield started


def show(screen, source, program="vitrine"):
    screen.guest.run(f"echo 'values: {{it: {{source: {source}, interval: 0.5}}}}' >/tmp/scene.yaml")
    screen.show("--output offscreen --size 64x64", scene="/tmp/scene.yaml", program=program)


def expect(screen, text):
    wait_until(lambda: screen.status()["values"]["it"] == text, f"the value is {text}")


def test_failed_units_come_and_go(screen, guest):
    show(screen, "failedUnits")
    wait_until(lambda: screen.status()["warnings"] == ["it: systemd is not running"], "the cause is listed")
    # Unless /run is a mount already, systemd covers it with one that only its own namespace sees.
    guest.run("mount --bind /run /run && mount -t cgroup2 none /sys/fs/cgroup")
    guest.run("container=test unshare --pid --fork --mount-proc systemd --log-target=kmsg >/dev/null 2>&1 </dev/null &")
    # On its private socket, systemd answers only processes that it can see.
    screen.stop()
    wait_until(lambda: "private" in guest.run("ls /run/systemd || true"), "systemd listens")
    inside = "nsenter -t $(pidof systemd | xargs -n 1 | sort -n | head -n 1) -p -m"
    show(screen, "failedUnits", program=f"{inside} /usr/bin/vitrine")
    expect(screen, "[]")
    systemctl = f"{inside} systemctl"
    guest.run(f"{systemctl} start till.service backup.service")
    units = [{"name": "backup.service", "description": "Sicherung für heute"}]
    both = [*units, {"name": "till.service", "description": 'The "till"'}]
    expect(screen, json.dumps(both, ensure_ascii=False, separators=(",", ":")))
    guest.run(f"{systemctl} reset-failed till.service")
    expect(screen, json.dumps(units, ensure_ascii=False, separators=(",", ":")))

    screen.stop()
    socket = "--socket /tmp/user.sock"
    guest.run(f"su user -c '/usr/bin/vitrine show /tmp/scene.yaml --output offscreen {socket}' >/tmp/log 2>&1 &")

    def as_a_user():
        return json.loads(guest.run(f"vitrine status --json --wait 20 {socket}"))["values"]["it"]

    wait_until(lambda: "backup" in as_a_user(), "a user's daemon has asked through D-Bus")
    assert json.loads(as_a_user()) == units


def test_the_signal_is_what_iw_says(screen, guest):
    show(screen, "wifiSignal")
    expect(screen, "--")
    guest.run("load-modules")
    guest.run("wpa_supplicant -B -i wlan0 -c /point.conf && wpa_supplicant -B -i wlan1 -c /station.conf")
    wait_until(lambda: "signal:" in guest.run("iw wlan1 link"), "the station has joined")
    expect(screen, guest.run("iw wlan1 link").split("signal:")[1].split()[0])
    guest.run("ip link set wlan1 down")
    expect(screen, "--")
    assert screen.status()["warnings"] == []
