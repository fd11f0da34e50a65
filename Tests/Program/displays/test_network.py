"""The built-in network values, on a machine with a real card and a container's bridge."""

from displays.screen import guest_fixture
from support.guest import Machine
from support.program import wait_until

guest = guest_fixture(Machine("e1000", ["e1000", "bridge", "dummy"]))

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
