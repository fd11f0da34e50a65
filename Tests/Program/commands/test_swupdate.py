"""SWUpdate's progress socket: Debian's program, and a stand-in for the layouts of later versions."""

import ctypes
import socket
import subprocess
import time
from typing import Any

import pytest

from support import updaters
from support.program import PATIENCE, decode, render, wait_until
from support.sandbox import finish

SETTINGS = "updater = swupdate\nswupdate-socket = /run/swupdate/swupdateprog\n"
START, RUN, SUCCESS, FAILURE, DOWNLOAD, DONE, SUBPROCESS, PROGRESS = range(1, 9)
VERSION_2 = 2 << 16

# This follows `struct progress_msg` in progress_ipc.h.
FIELDS: list[tuple[str, Any]] = [
    *((name, ctypes.c_uint32) for name in ("apiversion", "status", "dwl_percent")),
    ("dwl_bytes", ctypes.c_uint64),
    *((name, ctypes.c_uint32) for name in ("nsteps", "cur_step", "cur_percent")),
    ("cur_image", ctypes.c_char * 256),
    ("hnd_name", ctypes.c_char * 64),
    *((name, ctypes.c_uint32) for name in ("source", "infolen")),
    ("info", ctypes.c_char * 2048),
]


class Unpacked(ctypes.Structure):
    _fields_ = FIELDS


class Packed(ctypes.Structure):
    _pack_ = 1
    _fields_ = FIELDS


class StandIn:
    def __init__(self, box, layout=Packed, version=VERSION_2):
        self.layout, self.version = layout, version
        path = box.folder / "swupdate/swupdateprog"
        path.parent.mkdir(exist_ok=True)
        with socket.socket(socket.AF_UNIX) as listener:
            listener.bind(str(path))
            listener.listen()
            listener.settimeout(PATIENCE)
            self.client, _ = listener.accept()
        path.unlink()
        if version == VERSION_2:
            self.client.sendall(version.to_bytes(4, "little") + b"ACK\0")

    def record(self, status, **fields):
        return bytes(self.layout(apiversion=self.version, status=status, **fields))

    def send(self, status, **fields):
        self.client.sendall(self.record(status, **fields))


def start(box, scene="boot.yaml", settings="", options=""):
    box.configure(f"scene = {scene}\n{SETTINGS}{settings}")
    daemon = box.start(f"exec vitrine show {options} 2>/run/log")
    wait_until((box.folder / "vitrine.sock").exists, "the daemon listens")
    return daemon


def wait_for(box, scene, **values):
    def holds():
        status = box.status()
        return status["scene"] == scene and values.items() <= status["values"].items()

    wait_until(holds, f"{scene} shows {values}")


@pytest.fixture
def install(box):
    """Starts Debian's SWUpdate after the daemon, with /run/swupdate for its /tmp, and gives it an image."""
    programs, libraries = updaters.swupdate()
    inside = f"mount --bind /run/swupdate /tmp; export LD_LIBRARY_PATH={libraries}; cd /run; exec {programs}"
    updaters.make_key(box.folder)

    def run(name):
        if not (box.folder / "swupdate").exists():
            (box.folder / "swupdate").mkdir()
            box.start(f"exec unshare --mount sh -c '{inside}/swupdate -k cert.pem -H board:1' >/dev/null 2>&1")
            wait_until(lambda: box.run("cat /proc/net/unix").count(b"/swupdateprog") > 1, "the daemon has connected")
            wait_until((box.folder / "swupdate/sockinstctrl").exists, "SWUpdate takes images")
        return box.start(f"exec unshare --mount sh -c '{inside}/swupdate-client {name}'")

    return run


def test_a_good_image(box, install):
    devices = {"boot.img": "/run/boot", "root.img": "/run/root"}
    updaters.make_swupdate_image(box.folder, "good.swu", devices, "until [ -e /run/$1 ]; do sleep 0.05; done")
    box.run("touch /run/boot /run/root")
    daemon = start(box, "update", "set = state=booting", "--record /run/recording")
    client = install("good.swu")
    wait_for(box, "update", state="updating")
    box.run("touch /run/preinst")
    wait_for(box, "update", state="updating", message="root.img")
    box.run("touch /run/postinst")
    finish(client)
    assert (box.folder / "root").read_bytes() == updaters.IMAGE
    done = render("update", "--size", "640x480", "--set", "state=ready")
    wait_until(lambda: decode(box.run("vitrine screenshot -")) == done, "the screen shows success")
    box.run("vitrine quit")
    finish(daemon)
    bar = updaters.recorded_progress((box.folder / "recording").read_text())
    assert bar == sorted(bar) and len(bar) > 20 and bar[-1] == 1


def test_broken_images(box, install):
    updaters.make_swupdate_image(box.folder, "bad.swu", {"boot.img": "/run/boot", "root.img": "/no/device"}, "true")
    box.run("touch /run/boot; yes | head -c 9999 >/run/junk.swu")
    start(box)
    finish(install("bad.swu"), status=1)
    wait_for(box, "update", state="failed", message="root.img")
    assert 0 < float(box.value("progress")) < 0.9
    install("junk.swu")
    wait_for(box, "update", state="failed", message="", progress="0.0000")


@pytest.mark.parametrize(
    ("layout", "version"), [(Unpacked, 0), (Unpacked, 1 << 16), (Unpacked, VERSION_2), (Packed, VERSION_2)]
)
@pytest.mark.parametrize("is_burst", [False, True])
def test_every_layout(box, layout, version, is_burst):
    start(box)
    server = StandIn(box, layout, version)
    if not is_burst:
        server.send(START, nsteps=4)
        wait_for(box, "update", state="updating", progress="0.0000")
    step = server.record(PROGRESS, nsteps=4, cur_step=2, cur_percent=50, cur_image="größe.img".encode())
    server.client.sendall(server.record(START, nsteps=4) + step[:1000])
    server.client.sendall(step[1000:])
    wait_for(box, "update", state="updating", progress="0.3750", message="größe.img")
    server.send(FAILURE, info=b"No space left, stale", infolen=13)
    wait_for(box, "update", state="failed", progress="0.3750", message="No space left")


def test_one_bar_over_the_download_and_the_steps(box):
    start(box)
    server = StandIn(box)
    step = {"cur_image": b"a", "cur_step": 1}
    steps: list[tuple[int, dict[str, Any], str]] = [
        (DOWNLOAD, {"dwl_percent": 40}, "0.2000"),
        (PROGRESS, {"dwl_percent": 40, "nsteps": 1, "cur_percent": 50, **step}, "0.4500"),
        # A handler may add a step, which must not take the bar back.
        (PROGRESS, {"nsteps": 2, "cur_percent": 60, "cur_step": 1, "cur_image": b"b"}, "0.4500"),
        (DOWNLOAD, {"dwl_percent": 99}, "0.6450"),
        (PROGRESS, {"nsteps": 1, "cur_percent": 100, **step}, "0.9900"),
        (SUCCESS, {}, "1.0000"),
    ]
    for status, fields, progress in steps:
        server.send(status, **fields)
        wait_for(box, "update", progress=progress, **({"message": "b"} if fields.get("cur_image") == b"b" else {}))


def test_the_earlier_scene_comes_back_as_it_was(box):
    (box.folder / "own.yaml").write_text("states: [ok, alarm]\nvalues: {message: Own, progress: 0, level: 0}")
    start(box, "own.yaml", "update-result-time = 0.2")
    box.run("vitrine set state=alarm level=7")
    server = StandIn(box)
    server.send(START, nsteps=1)
    wait_for(box, "update", state="updating")
    server.send(SUCCESS)
    # Nothing that trails an update starts another.
    for status in (DONE, SUBPROCESS, RUN):
        server.send(status)
    wait_for(box, "/run/own.yaml", state="alarm", level="7", message="Own", progress="0")


def test_other_news_is_not_shown_as_the_updates_result(box):
    start(box, "spinner")
    server = StandIn(box)
    server.send(SUCCESS)
    wait_for(box, "update", state="ready")
    box.run("vitrine set state=failed message=Stopped")
    wait_for(box, "spinner", state="failed", message="Stopped", progress="0")


def test_an_updater_that_dies_has_failed_and_the_next_is_followed(box):
    start(box)
    server = StandIn(box)
    server.send(START, nsteps=1)
    wait_for(box, "update", state="updating")
    server.client.close()
    wait_for(box, "update", state="failed")
    server = StandIn(box, Unpacked, 0)
    server.client.sendall(b"\xff" * 9999)
    wait_until(lambda: "layout that is not known" in box.log(), "rubbish is refused")
    StandIn(box, Unpacked, 0).send(SUCCESS)
    wait_for(box, "update", state="ready")


def test_it_never_takes_the_display_from_an_application(box):
    start(box)
    box.run("vitrine release")
    server = StandIn(box)
    server.send(START, nsteps=1)
    wait_for(box, "update", state="updating")
    assert box.status()["state"] == "released"


@pytest.mark.parametrize("is_connected", [False, True])
def test_no_thread_wakes_while_there_is_no_update(box, is_connected):
    (box.folder / "swupdate").mkdir()
    daemon = start(box)
    server = StandIn(box) if is_connected else None

    def switches():
        # A thread of the start may end while it is being read, which grep passes over.
        count = f"grep -s ^voluntary_ctxt_switches /proc/{daemon.pid}/task/*/status"
        return subprocess.run(count, shell=True, capture_output=True, check=False).stdout.splitlines()

    def rests(seconds):
        before = switches()
        time.sleep(seconds)
        return switches() == before

    wait_until(lambda: rests(0.5), "the daemon has settled")
    assert rests(3) and len(switches()) > 1
    del server
