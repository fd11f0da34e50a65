"""What goes wrong on a device that nobody looks after."""

import fcntl
import os
import resource
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack
from pathlib import Path

import pytest
from PIL import Image

from support.program import BINARY, PATIENCE, render, vitrine, wait_until

FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
SHOW = ("show", "retro", "--output", "offscreen", "--size", "64x64")


def with_own_mounts(script: str, folder: Path) -> subprocess.CompletedProcess[str]:
    """Run shell in a folder, with mounts that nothing else sees. `vitrine` is the program under test."""
    return subprocess.run(
        ["unshare", "--map-root-user", "--mount", "sh", "-ec", f'vitrine() {{ "$0" "$@"; }}\n{script}', BINARY],
        cwd=folder,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )


def test_a_log_that_is_no_longer_read_holds_nothing_up(socket_path):
    with subprocess.Popen([BINARY, *SHOW], stderr=subprocess.PIPE) as process:
        try:
            assert process.stderr
            capacity = fcntl.fcntl(process.stderr, fcntl.F_SETPIPE_SZ, 4096)
            Path(f"/proc/{process.pid}/fd/2").write_bytes(b"x" * capacity)
            wait_until(socket_path.exists, "the daemon listens")
            with socket.socket(socket.AF_UNIX) as client, client.makefile("rb") as replies:
                client.connect(str(socket_path))
                client.sendall(b"reload\n" * 300)
                assert replies.read(900) == b"ok\n" * 300
            assert len(os.read(process.stderr.fileno(), capacity)) == capacity
            vitrine("quit")
            assert process.stderr.read() == b"vitrine: reloaded retro\n" * 256, "the rest were dropped"
        finally:
            process.kill()


def test_no_socket_takes_the_place_of_a_closed_stream(socket_path):
    with subprocess.Popen(["sh", "-c", 'exec "$@" <&- >&- 2>&-', "sh", BINARY, *SHOW]) as process:
        try:
            wait_until(socket_path.exists, "the daemon listens")
            vitrine("reload")
            assert {os.readlink(f"/proc/{process.pid}/fd/{number}") for number in range(3)} == {"/dev/null"}
        finally:
            process.kill()


@pytest.mark.parametrize(
    "command", ["render ../new.yaml -o old.png", "render ../new.yaml --duration 0.1 -o old.png", "test . --update"]
)
def test_a_full_disk_spoils_no_file(command, tmp_path):
    (tmp_path / "disk").mkdir()
    (tmp_path / "old.yaml").write_text("backgroundColor: red")
    (tmp_path / "new.yaml").write_text("backgroundColor: tan")
    script = f"""
        mount -t tmpfs -o size=256k tmpfs disk
        cd disk
        cp ../old.yaml case.yaml
        vitrine render case.yaml --size 64x64 -o old.png
        vitrine test . --update >/dev/null 2>&1
        cp ../new.yaml case.yaml
        cat /dev/zero >filler 2>/dev/null || true
        cp -r . ../before
        vitrine {command} >&2 || echo "status $?"
        diff -r . ../before
    """
    done = with_own_mounts(script, tmp_path)
    assert (done.returncode, done.stdout) == (0, "status 1\n"), done.stderr
    assert "No space left on device" in done.stderr


def test_a_limit_on_file_size_is_reported_and_leaves_nothing(tmp_path):
    limited = ["sh", "-c", 'ulimit -f 1; exec "$@"', "sh", str(BINARY), "render", "retro", "-o", "bar.png"]
    done = subprocess.run(limited, cwd=tmp_path, capture_output=True, timeout=PATIENCE, check=False)
    assert (done.returncode, done.stderr) == (1, b"vitrine: bar.png: File too large\n")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("run", "is_writable"), [("mkdir root/run", False), ("", False), ("", True)])
def test_it_shows_on_a_root_that_is_read_only_or_has_no_run(run, is_writable, tmp_path):
    script = f"""
        vitrine bundle retro -o root >&2
        cp "$0" root/usr/bin/vitrine
        {run}
        mount --bind root root
        mount -o remount,bind,{"rw" if is_writable else "ro"} root
        unset VITRINE_SOCKET
        chroot root /usr/bin/vitrine {" ".join(SHOW)} 2>log &
        for _ in $(seq {PATIENCE * 5}); do
            [ -s log ] || [ -S root/run/vitrine.sock ] && break
            sleep 0.1
        done
        sleep 0.3
        cat log
        kill $!
        wait $! || [ $? = 143 ]
    """
    done = with_own_mounts(script, tmp_path)
    assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("vitrine: cannot listen on /run/vitrine.sock, so no commands") != is_writable
    assert len(done.stdout.splitlines()) == (0 if is_writable else 1)


def test_running_out_of_descriptors_is_survived(show, tmp_path):
    scene = tmp_path / "scene.yaml"
    scene.write_text("extends: retro")
    daemon = show(scene, "--watch")
    with ExitStack() as clients:
        first = clients.enter_context(daemon.connect())
        replies = clients.enter_context(first.makefile("rb"))
        first.sendall(b"set progress=0.1\n")
        assert replies.readline() == b"ok\n"
        limits = resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE)
        room = len(os.listdir(f"/proc/{daemon.process.pid}/fd")) + 2
        resource.prlimit(daemon.process.pid, resource.RLIMIT_NOFILE, (room, limits[1]))
        for _ in range(8):
            clients.enter_context(daemon.connect())
        wait_until(lambda: len(os.listdir(f"/proc/{daemon.process.pid}/fd")) == room, "none is left")
        first.sendall(b"reload\nset progress=0.2\n")
        assert replies.read(6) == b"ok\nok\n"
        wait_until(lambda: "Too many open files" in daemon.log.read_text(), "the lack of a new watch is logged")
    vitrine("reload")
    assert daemon.status()["values"]["progress"] == "0.2"


def test_being_held_up_costs_frames_and_nothing_else(show):
    daemon = show("spinner")
    wait_until(lambda: daemon.status()["outputs"][0]["frames_shown"] > 2, "the spinner turns")
    daemon.process.send_signal(signal.SIGSTOP)
    time.sleep(0.5)
    daemon.process.send_signal(signal.SIGCONT)
    wait_until(lambda: daemon.status()["outputs"][0]["frames_missed"] > 20, "frames are counted as missed")
    vitrine("set", "progress=1", "state=failed", "message=Late")
    options = ("--size", "320x240", "--set", "progress=1", "--set", "state=failed", "--set", "message=Late")
    wait_until(lambda: daemon.screenshot() == render("spinner", *options), "the change is complete")


@pytest.mark.parametrize("name", ["logo.png", "font.ttf"])
def test_a_file_that_is_cut_short_while_showing_is_not_missed(name, show, tmp_path):
    Image.effect_noise((64, 64), 50).save(tmp_path / "logo.png")
    shutil.copy(FONT, tmp_path / "font.ttf")
    (tmp_path / "scene.yaml").write_text(
        "{font: ./font.ttf, values: {word: Hello}, contents: logo.png, sublayers: [{type: text, text: $word}]}"
    )
    daemon = show(tmp_path / "scene.yaml", "--watch")
    before = daemon.screenshot()
    whole = (tmp_path / name).read_bytes()
    (tmp_path / name).write_bytes(whole[:200])
    wait_until(lambda: name in daemon.log.read_text(), "the damage is logged")
    assert daemon.screenshot() == before

    (tmp_path / name).write_bytes(whole)
    Image.new("RGB", (8, 8), (0, 128, 0)).save(tmp_path / "logo.png")
    vitrine("set", "word=Жук")
    wait_until(lambda: daemon.screenshot().getpixel((0, 0)) == (0, 128, 0), "the new picture shows")


def test_a_picture_that_arrives_after_its_scene_is_shown(show, tmp_path):
    scene = tmp_path / "scene.yaml"
    scene.write_text("backgroundColor: red")
    daemon = show(scene, "--watch")
    daemon.status()
    scene.write_text("contents: late.png")
    wait_until(lambda: "late.png" in daemon.log.read_text(), "its absence is logged")
    daemon.status()
    Image.new("RGB", (8, 8), (0, 128, 0)).save(tmp_path / "late.png")
    wait_until(lambda: daemon.screenshot().getpixel((0, 0)) == (0, 128, 0), "it shows")
