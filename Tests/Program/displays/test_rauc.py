"""Debian's RAUC drives the screen. It mounts its bundles, which takes a kernel of its own."""

import re
from pathlib import Path

import pytest

from support import initramfs, updaters
from support.guest import Machine, boot
from support.program import render, wait_until

pytestmark = pytest.mark.full

BUS = b"""<busconfig><type>system</type><listen>unix:path=/run/dbus/system_bus_socket</listen>
<policy context="default"><allow user="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy>
<policy user="root"><allow own="*"/></policy></busconfig>"""

SYSTEM = b"""[system]
compatible=kiosk
bootloader=noop
statusfile=/tmp/rauc-status
mountprefix=/tmp/rauc
[keyring]
path=/cert.pem
[handlers]
pre-install=/wait
[slot.rootfs.0]
device=/tmp/a
type=raw
bootname=A
[slot.rootfs.1]
device=/tmp/b
type=raw
bootname=B
"""


@pytest.fixture(scope="module")
def guest(tmp_path_factory):
    folder = tmp_path_factory.mktemp("rauc")
    updaters.make_key(folder)
    good = updaters.make_rauc_bundle(folder, "good.raucb", "kiosk").read_bytes()
    files: initramfs.Files = {
        **initramfs.programs(Path("/usr/bin", name) for name in ("rauc", "unsquashfs", "dbus-daemon", "dbus-send")),
        "/bus.conf": BUS,
        "/etc/rauc/system.conf": SYSTEM,
        "/cert.pem": folder / "cert.pem",
        "/wait": b"#!/bin/sh\ntouch /tmp/waiting\nuntil rm /tmp/go 2>/dev/null; do sleep 0.2; done\n",
        "/good.raucb": good,
        "/damaged.raucb": good[:5000] + b"damage" + good[5006:],
        "/foreign.raucb": updaters.make_rauc_bundle(folder, "foreign.raucb", "toaster"),
    }
    with boot(Machine("VGA,xres=640,yres=480", ["bochs", "loop", "squashfs"]), folder, files) as started:
        started.run("load-modules; echo root:x:0:0::/:/bin/sh >>/etc/passwd; truncate -s 1M /tmp/a /tmp/b")
        started.run("mkdir /var; ln -s /run /var/run")
        yield started


def start_rauc(guest):
    guest.run("[ -e /run/dbus ] || { mkdir /run/dbus; dbus-daemon --config-file=/bus.conf --fork; }")
    guest.run("pidof rauc || { rauc service --override-boot-slot=A >>/tmp/log 2>&1 & echo $! >/tmp/rauc.pid; }")
    wait_until(lambda: guest.attempt("rauc status")[0] == 0, "RAUC answers")


def start_installing(guest):
    """Return while RAUC is held up before the copying, until /tmp/go appears."""
    guest.run("rm -f /tmp/waiting /tmp/go; rauc install /good.raucb >/dev/null 2>&1 &")
    wait_until(lambda: guest.attempt("test -e /tmp/waiting")[0] == 0, "RAUC is half way")


def wait_for(screen, state, message=""):
    def holds():
        status = screen.status()
        values = status["values"]
        return (status["scene"], values["state"]) == ("update", state) and message in values["message"]

    wait_until(holds, f"the update is {state}")
    return screen.status()["values"]


def test_a_good_bundle(screen, guest):
    """The daemon starts before the bus does, as in a boot."""
    screen.show("--updater rauc --set state=booting --record /tmp/recording", scene="update")
    start_rauc(guest)
    start_installing(guest)
    assert 0 < float(wait_for(screen, "updating")["progress"]) < 0.9
    guest.screenshot().save(guest.folder / "updating.png")
    guest.run("touch /tmp/go")
    screen.expect(render("update", "--size", "640x480", "--set", "state=ready"))
    assert guest.attempt("cmp -s /tmp/a /tmp/b")[0] == 1
    guest.run("vitrine quit")
    screen.wait_for_exit()
    bar = updaters.recorded_progress(guest.run("cat /tmp/recording"))
    assert bar == sorted(bar) and len(bar) > 2 and bar[-1] == 1


def test_broken_bundles(screen, guest):
    start_rauc(guest)
    screen.show("--updater rauc", scene="spinner")
    # Neither a question to RAUC nor another user's forgery is an update.
    ask = "dbus-send --system --print-reply"
    guest.run(f"{ask} --dest=de.pengutronix.rauc / de.pengutronix.rauc.Installer.Info string:/good.raucb")
    names = guest.run(f"{ask} --dest=org.freedesktop.DBus / org.freedesktop.DBus.ListNames")
    clients = re.findall(r'"(:[\d.]+)"', names)
    assert len(clients) == 3, "RAUC, the daemon and dbus-send are on the bus"
    for client in clients:
        forgery = f"dbus-send --system --type=signal --dest={client} / de.pengutronix.rauc.Installer.Completed int32:1"
        guest.run(f"su user -c '{forgery}'")
    assert screen.status()["scene"] == "spinner"
    for name, cause in [("damaged", "signature verification failed"), ("foreign", "Compatible mismatch")]:
        assert guest.attempt(f"touch /tmp/go; rauc install /{name}.raucb")[0] == 1
        values = wait_for(screen, "failed", cause)
        assert float(values["progress"]) < 0.9
        options = [f"--set={name}={values[name]}" for name in ("state", "progress", "message")]
        screen.expect(render("update", "--size", "640x480", *options))
    guest.screenshot().save(guest.folder / "failed.png")


def test_an_update_that_is_under_way_and_then_killed(screen, guest):
    start_rauc(guest)
    start_installing(guest)
    screen.show("--updater rauc", scene="spinner")
    assert float(wait_for(screen, "updating")["progress"]) > 0
    guest.run("kill -9 $(cat /tmp/rauc.pid)")
    wait_for(screen, "failed")
