"""The built-in values of networks and disks, on a machine with a real card and a container's bridge."""

import json

import pytest

from displays.screen import guest_fixture
from support.guest import Machine
from support.program import wait_until

guest = guest_fixture(Machine("e1000", ["e1000", "bridge", "dummy", "loop", "vfat", "nls_cp437", "nls_ascii"]))

SCENE = "values: {cable: {source: link, interval: 0.2}, address: {source: ip, interval: 0.2}}"


def test_only_the_cable_counts(screen, guest):
    def expect(link, address):
        wait_until(lambda: screen.status()["values"] == {"cable": link, "address": address}, f"it is {link}, {address}")

    guest.run("brctl addbr docker0 && brctl addif docker0 dummy0 && ip address add 172.17.0.1/16 dev docker0")
    guest.run("ip link set dummy0 up && ip link set docker0 up")
    wait_until(lambda: guest.run("cat /sys/class/net/docker0/carrier") == "1", "the bridge runs")
    guest.run(f"echo '{SCENE}' >/tmp/network.yaml")
    screen.show("--output offscreen --size 64x64", scene="/tmp/network.yaml")
    guest.run("ip address add 192.0.2.7/24 dev eth0 && ip link set eth0 up")
    expect("up", "192.0.2.7")
    guest.run("ip route add default via 192.0.2.1")
    guest.set_cable(plugged_in=False)
    expect("down", "--")
    guest.set_cable(plugged_in=True)
    expect("up", "192.0.2.7")


def read_list(screen, source):
    screen.guest.run(f"echo 'values: {{all: {{source: {source}, interval: 0.2}}}}' >/tmp/list.yaml")
    screen.show("--output offscreen --size 64x64", scene="/tmp/list.yaml")
    wait_until(lambda: screen.status()["values"]["all"] != "--", "the list has been read")
    return json.loads(screen.status()["values"]["all"])


def test_the_interfaces_are_those_that_ip_lists(screen, guest):
    guest.run("brctl addbr idle && ip address add 198.51.100.1/24 dev idle")
    guest.run("ip address add 198.51.100.2/24 dev idle label idle:1")
    listed = {it["name"]: it for it in read_list(screen, "interfaces")}
    links = {line.split(": ")[1]: line for line in guest.run("ip -o link").splitlines()}
    assert list(listed) == [name for name in links if name != "lo"]
    assert all(f"link/ether {it['mac']} " in links[name] for name, it in listed.items())
    assert {"link": "down", "ip": "198.51.100.1", "ipv6": None}.items() <= listed["idle"].items()


def test_the_disks_are_as_full_as_df_says(screen, guest):
    guest.run("truncate -s 40M /tmp/disk && mkdosfs /tmp/disk && losetup /dev/loop0 /tmp/disk")
    guest.run("mkdir -p '/my disk' /mnt/once/more && mount /dev/loop0 '/my disk' && cp /bin/busybox '/my disk'")
    guest.run("mount --bind '/my disk' /mnt/once/more")
    size, used, free = (1024 * int(word) for word in guest.run("df -k '/my disk' | tail -n 1").split()[1:4])
    (disk,) = read_list(screen, "disks")
    assert {"path": "/my disk", "device": "/dev/loop0", "type": "vfat"}.items() <= disk.items()
    assert [disk[name] / 1024 for name in ("size", "used", "free")] == pytest.approx(
        [size / 1024, used / 1024, free / 1024], abs=1
    )
    assert disk["share"] == pytest.approx(used / (used + free), abs=0.001)
