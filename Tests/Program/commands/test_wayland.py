"""Windows under real compositors: the preview, and the cover between a compositor's start and its application's."""

import os
import random
import re
import select
import shutil
import signal
import socket
import struct
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from support.compositor import USER, Compositor, build_input_module
from support.program import BINARY, PATIENCE, render, vitrine, wait_until

SCENE = """\
vitrine: 1
backgroundColor: "#102030"
values: {progress: {default: 0.2, duration: 0.2s}, state: booting, message: Starting}
sublayers:
  - {type: gradient, frame: [10%, 10%, 50%, 20%], colors: ["#E04010", "#2060F0"]}
  - {type: bar, frame: [10%, 50%, 80%, 20], value: $progress}
  - {type: text, frame: [10%, 70%, 80%, 30], text: "${state}: ${message}"}
"""
BACKGROUND = (0x10, 0x20, 0x30)
KINDS = ["cage", "kiosk", "desktop"]


@pytest.fixture(scope="module")
def public():
    """A folder that the compositor's user can read, with the program, the scene and weston's input module."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        folder.chmod(0o755)
        shutil.copy(BINARY, folder / "vitrine")
        (folder / "scene.yaml").write_text(SCENE)
        build_input_module(folder)
        yield folder


@pytest.fixture
def scene(public):
    return public / "scene.yaml"


@pytest.fixture
def compositor(public, socket_path):
    started = []
    socket_path.parent.chmod(0o755)

    def start(kind, *options, has_input=True):
        folder = Path(tempfile.mkdtemp(dir=socket_path.parent))
        started.append(Compositor(kind, folder, *options, *([f"--modules={public}/input.so"] if has_input else [])))
        if kind == "desktop" and has_input:
            # The cursor would be in the screenshots.
            started[-1].act("move 639 479")
        return started[-1]

    yield start
    for each in started:
        each.close()


@pytest.fixture
def preview(show, scene, monkeypatch):
    def start(server, *options):
        monkeypatch.setenv("WAYLAND_DISPLAY", str(server.path))
        daemon = show(scene, "--output", "wayland", *options)
        wait_until(lambda: daemon.status()["state"] != "waiting", "the window is up")
        return daemon

    return start


@pytest.fixture
def cover(public):
    """Start an application through `cover`, as its unit would. It opens its window when `open_window` says so."""

    def start(server, *options):
        vitrine("release")
        vitrine("cover", "--allow", USER.pw_name)
        script = "echo $$; read -r _; exec weston-simple-shm"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        application = server.start(public / "vitrine", "cover", *options, "--", "sh", "-c", script, **pipes)
        assert int(application.stdout.readline()) == application.pid
        return application

    return start


def open_window(application):
    application.stdin.write(b"\n")
    application.stdin.flush()


def window_box(screenshot):
    """The smallest box round the scene's background, or None if that is nowhere to be seen."""
    difference = ImageChops.difference(screenshot, Image.new("RGB", screenshot.size, BACKGROUND))
    red, green, blue = difference.split()
    return ImageChops.lighter(red, ImageChops.lighter(green, blue)).point(lambda level: 255 * (level == 0)).getbbox()


def wait_for_picture(server, tmp_path, *arguments):
    """Wait until the compositor shows what `render` draws, and return where."""
    expected = render(*arguments, "--at", "3")

    def is_shown():
        screenshot = server.screenshot()
        screenshot.save(tmp_path / "screenshot.png")
        return screenshot.crop(window_box(screenshot)) == expected

    wait_until(is_shown, f"{tmp_path}/screenshot.png has the scene")
    return window_box(Image.open(tmp_path / "screenshot.png"))


def shows_application(server):
    """It is 250 pixels square, with a white border of 20."""
    counts = {color: count for count, color in server.screenshot().getcolors(1 << 24)}
    return counts.get((255, 255, 255), 0) >= 250**2 - 210**2


def assert_asleep(daemon):
    wait_until(lambda: not daemon.status()["moving"], "the scene is still")

    def sleeps():
        switches = Path(f"/proc/{daemon.process.pid}/status")
        before = re.findall(r"ctxt_switches.*", switches.read_text())
        time.sleep(0.6)
        return re.findall(r"ctxt_switches.*", switches.read_text()) == before

    wait_until(sleeps, "the daemon sleeps")


@pytest.mark.parametrize("kind", KINDS)
def test_a_window_shows_what_render_draws_and_sends_only_what_changes(
    kind, compositor, preview, scene, tmp_path, monkeypatch
):
    server = compositor(kind)
    monkeypatch.setenv("WAYLAND_DEBUG", "client")
    daemon = preview(server)
    size = "320x240" if kind == "desktop" else server.size
    wait_for_picture(server, tmp_path, scene, "--size", size)
    seen = len(daemon.log.read_text())
    vitrine("set", "progress=0.9")
    wait_for_picture(server, tmp_path, scene, "--size", size, "--set", "progress=0.9")
    heights = re.findall(r"damage_buffer\(\d+, \d+, \d+, (\d+)\)", daemon.log.read_text()[seen:])
    assert heights
    assert max(map(int, heights)) <= 64
    assert_asleep(daemon)
    assert len(daemon.status()["outputs"]) == 1


def test_an_ordinary_user_gets_a_window_that_follows_the_file(compositor, public, tmp_path):
    server = compositor("desktop")
    file = server.folder / "scene.yaml"
    file.write_text(SCENE)
    variables = {"VITRINE_SOCKET": f"{server.folder}/socket"}
    daemon = server.start(public / "vitrine", "show", file, "--watch", "--size", "400x240", variables=variables)
    wait_for_picture(server, tmp_path, file, "--size", "400x240")
    file.write_text(SCENE.replace("#E04010", "#10E040"))
    wait_for_picture(server, tmp_path, file, "--size", "400x240")
    server.act("close")
    assert daemon.wait(PATIENCE) == 0


def test_root_does_not_look_for_a_desktop(box):
    (box.folder / "vitrine.conf").write_text("")
    with socket.create_server(str(box.folder / "wayland-0"), family=socket.AF_UNIX) as desktop:
        box.start("WAYLAND_DISPLAY=/run/wayland-0 exec vitrine show retro")
        box.run(f"vitrine status --wait {PATIENCE}")
        assert not select.select([desktop], [], [], 0)[0]


def test_the_mouse_moves_and_resizes_a_window_and_esc_closes_it(compositor, preview, scene, tmp_path, monkeypatch):
    server = compositor("desktop")
    monkeypatch.setenv("WAYLAND_DEBUG", "client")
    daemon = preview(server)

    def drag(request, start, end):
        server.act("move {} {}".format(*start), "button 1")
        wait_until(lambda: f".{request}(" in daemon.log.read_text(), f"the window asks to {request}")
        server.act("move {} {}".format(*start), "move {} {}".format(*end), "button 0", "move 639 479")

    left, top, _, _ = wait_for_picture(server, tmp_path, scene, "--size", "320x240")
    drag("move", (left + 100, top + 100), (110, 120))
    wait_until(lambda: window_box(server.screenshot()) == (10, 20, 330, 260), "the window has moved")
    drag("resize", (325, 255), (426, 215))
    wait_for_picture(server, tmp_path, scene, "--size", "421x200")
    server.act("key 1")
    assert daemon.process.wait(PATIENCE) == 0


def test_a_window_can_be_turned_dithered_and_blanked(compositor, preview, scene):
    server = compositor("kiosk")
    daemon = preview(server, "--rotate", "90", "--format", "rgb565", "--blank-after", "1")
    wait_until(lambda: server.screenshot().getbbox() is None and daemon.status()["state"] == "blanked", "it is dark")
    expected = render(scene, "--size", server.size, "--rotate", "90", "--format", "rgb565", "--at", "3")
    wait_until(lambda: vitrine("resume") and server.screenshot() == expected, "it is back")


def test_a_compositor_that_hangs_holds_up_nothing(compositor, preview, scene, tmp_path):
    server = compositor("kiosk")
    daemon = preview(server)

    def hang(progress):
        server.process.send_signal(signal.SIGSTOP)
        vitrine("set", f"progress={progress}", f"message={progress}")
        wait_until(lambda: "not answering" in "".join(daemon.status()["notes"]), "the daemon has noticed")

    hang(0.5)
    server.process.send_signal(signal.SIGCONT)
    wait_for_picture(server, tmp_path, scene, "--size", server.size, "--set", "progress=0.5", "--set", "message=0.5")
    hang(0.7)
    vitrine("release")
    vitrine("quit")
    assert daemon.process.wait(PATIENCE) == 0


@pytest.mark.parametrize(("fault", "complaint"), [("dies", "has gone"), ("size 70000 70000", "70000x70000")])
def test_a_compositor_that_fails_ends_a_preview(fault, complaint, compositor, preview):
    server = compositor("desktop")
    daemon = preview(server)
    wait_until(lambda: window_box(server.screenshot()), "the window is on screen")
    server.process.terminate() if fault == "dies" else server.act(fault)
    assert daemon.process.wait(PATIENCE) == 1
    assert complaint in daemon.log.read_text()


def test_with_no_compositor(monkeypatch, tmp_path):
    monkeypatch.delenv("WAYLAND_DISPLAY", raising=False)
    assert b"WAYLAND_DISPLAY" in vitrine("show", "retro", "--output", "wayland", status=1).stderr
    monkeypatch.setenv("WAYLAND_DISPLAY", "/nowhere")
    assert b"/nowhere: No such file" in vitrine("show", "retro", "--output", "wayland", status=1).stderr
    assert vitrine("cover", "--", "echo", "started", "--all the same").stdout == b"started --all the same\n"
    assert b"cannot run" in vitrine("cover", "--", tmp_path / "missing", status=1).stderr


@pytest.mark.parametrize("kind", KINDS)
def test_the_scene_covers_a_compositor_until_the_application_has_a_window(
    kind, compositor, show, cover, scene, tmp_path
):
    daemon = show(scene)
    vitrine("set", "progress=0.6", "state=ready")
    server = compositor(kind)
    application = cover(server)
    wait_for_picture(server, tmp_path, scene, "--size", server.size, "--set", "progress=0.6")
    vitrine("set", "message=Loading")
    wait_for_picture(
        server, tmp_path, scene, "--size", server.size, "--set", "progress=0.6", "--set", "message=Loading"
    )
    assert daemon.status()["state"] == "released"

    open_window(application)
    wait_until(lambda: "the application has a window" in daemon.log.read_text(), "the scene has left")
    wait_until(lambda: shows_application(server), "the application shows")
    assert (daemon.status()["outputs"], daemon.status()["values"]["state"]) == ([], "ready")
    assert "memfd" not in Path(f"/proc/{daemon.process.pid}/maps").read_text()
    assert_asleep(daemon)
    vitrine("resume")
    assert [output["name"] for output in daemon.status()["outputs"]] == ["offscreen"]


@pytest.mark.parametrize("kind", KINDS)
def test_the_scene_comes_back_after_a_window_that_closes_again(kind, compositor, show, cover, scene, tmp_path):
    daemon = show(scene)
    server = compositor(kind)
    application = cover(server)
    for _ in range(2):
        wait_for_picture(server, tmp_path, scene, "--size", server.size)
        dialogue = server.start("weston-simple-shm")
        wait_until(lambda: daemon.status()["values"]["state"] == "ready", "the scene has stepped aside")
        wait_until(lambda: shows_application(server) and not window_box(server.screenshot()), "only the other shows")
        dialogue.terminate()
    wait_for_picture(server, tmp_path, scene, "--size", server.size)
    open_window(application)
    wait_until(lambda: daemon.status()["values"]["state"] == "ready", "the scene has stepped aside")
    assert_asleep(daemon)
    assert shows_application(server) and "leaving" not in daemon.log.read_text()
    if kind == "desktop":
        assert server.screenshot().getpixel((0, 0)) != (0, 0, 0), "nothing of ours hides the desktop"


def test_the_same_layers_go_on_moving_in_the_window(compositor, show, cover):
    daemon = show("spinner")
    wait_until(lambda: daemon.status()["outputs"][0]["frames_shown"] > 30, "it has spun for a while")
    cover(compositor("kiosk"))
    # A new tree would count its frames from zero.
    while not (outputs := daemon.status()["outputs"]):
        assert "leaving" not in daemon.log.read_text()
    frames = outputs[0]["frames_shown"]
    assert frames > 30
    wait_until(lambda: sum(output["frames_shown"] for output in daemon.status()["outputs"]) > frames + 10, "it spins")
    vitrine("resume")
    assert [output["name"] for output in daemon.status()["outputs"]] == ["offscreen"]


@pytest.mark.parametrize("options", ["", "--transform=rotate-270 --height=640", "--scale=2 --width=320 --height=240"])
def test_a_sideways_or_dense_panel_keeps_its_picture(options, compositor, show, cover, scene):
    show(scene, "--rotate", "90")
    server = compositor("kiosk", *options.split())
    cover(server)
    # weston's screenshots are of the framebuffer, and its angles run anticlockwise.
    size = "{}x{}".format(*server.screenshot().size)
    assert size.startswith("640x")
    expected = render(scene, "--size", size, "--rotate", "90", "--at", "3")
    wait_until(lambda: server.screenshot() == expected, "the window has the picture")


def test_an_application_that_opens_no_window_has_failed(compositor, show, cover, scene, tmp_path):
    daemon = show(scene)
    server = compositor("cage")
    cover(server, "--timeout", "0.5").terminate()
    # Its restart gains it no time.
    application = cover(server, "--timeout", "1000")
    wait_for_picture(server, tmp_path, scene, "--size", server.size, "--set", "state=failed", "--set", "message=")
    open_window(application)
    wait_until(lambda: daemon.status()["values"]["state"] == "ready", "the failure is taken back")
    assert daemon.status()["values"]["message"] == "Starting"


def test_with_no_input_devices_the_application_is_not_hidden_and_has_not_failed(compositor, show, cover, scene):
    daemon = show(scene)
    server = compositor("desktop", has_input=False)
    open_window(cover(server, "--timeout", "0"))
    wait_until(lambda: shows_application(server), "the application shows")
    vitrine("resume")
    cover(server, "--timeout", "0.1")
    wait_until(lambda: "does not tell" in daemon.log.read_text(), "the scene has left")
    assert daemon.status()["values"]["state"] == "ready"


def test_a_cover_outlives_its_compositor_and_holds_up_no_quit(compositor, show, cover, scene):
    daemon = show(scene)
    server = compositor("kiosk")
    cover(server)
    server.process.terminate()
    wait_until(lambda: "the compositor has gone" in daemon.log.read_text(), "the daemon has noticed")
    server = compositor("kiosk")
    cover(server)
    server.process.send_signal(signal.SIGSTOP)
    vitrine("set", "progress=1")
    vitrine("quit")
    assert daemon.process.wait(PATIENCE) == 0


def test_a_window_needs_an_invitation_and_a_released_display(show, scene, socket_path):
    daemon = show(scene)
    door = Path(f"{socket_path}.window")
    assert not door.exists()
    vitrine("cover", "--allow", USER.pw_name)
    assert (door.stat().st_uid, door.stat().st_mode & 0o777) == (USER.pw_uid, 0o600)
    ours, theirs = socket.socketpair()
    with ours, theirs, open(os.devnull) as file:
        assert b"not released" in offer(door, [theirs.fileno()])
        vitrine("release")
        assert b"expected a connection" in offer(door, [file.fileno()])
        assert b"expected a connection" in offer(door, [], b"quit\n")
    assert daemon.status()["state"] == "released"
    assert b"no user" in vitrine("cover", "--allow", "no such user", status=1).stderr
    vitrine("cover", "--allow", "")
    vitrine("quit")
    wait_until(lambda: not door.exists(), "the socket has gone")


def offer(door, descriptors, data=bytes(8)):
    with socket.socket(socket.AF_UNIX) as client:
        client.settimeout(PATIENCE)
        client.connect(str(door))
        socket.send_fds(client, [data], descriptors)
        return client.recv(1024)


def event(target, opcode, body=b"", size=None):
    return struct.pack("=IHH", target, opcode, size or 8 + len(body)) + body


def test_nonsense_from_a_compositor_ends_only_the_window(show, scene, socket_path):
    daemon = show(scene)
    vitrine("release")
    vitrine("cover", "--allow", str(os.geteuid()))
    # Object 2 is the registry, and 3 is the first round trip's callback.
    streams = [
        event(3, 0, bytes(4)),
        event(2, 99),
        event(2, 0, size=4),
        event(2, 0, bytes(12)),
        event(2, 0, struct.pack("=II", 1, 0xFFFFFFFF)),
        event(2, 0, bytes(8000)),
        event(77, 0, bytes(4)) * 100,
        *(random.Random(seed).randbytes(2000) for seed in range(10)),
    ]
    for stream in streams:
        ours, theirs = socket.socketpair()
        with ours, theirs:
            ours.sendall(stream)
            ours.shutdown(socket.SHUT_WR)
            assert offer(f"{socket_path}.window", [theirs.fileno()]).startswith(b"error: ")
    assert daemon.status()["state"] == "released"


def test_the_library_is_loaded_only_for_a_window(show, tmp_path):
    daemon = show("retro")
    assert "libwayland" not in Path(f"/proc/{daemon.process.pid}/maps").read_text()
    vitrine("bundle", "retro", "-o", tmp_path / "root")
    assert not list(tmp_path.rglob("*wayland-client*"))
