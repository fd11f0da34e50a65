"""`vitrine render` with scripts and durations. Pillow is the independent reader of animated PNG."""

import signal
import struct
import subprocess
import zlib
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageSequence

from support.program import BINARY, PATIENCE, decode, render, vitrine, wait_until

MOVE = ("square.yaml", "--size", "64x48", "--script", "move.script")


@pytest.fixture(autouse=True)
def script(folder):
    Path("move.script").write_text("0.2 set x=40\n0.5 snapshot midway\n2 set color=blue\n3 snapshot\n")


def frames(path, mode="RGB"):
    return [frame.convert(mode) for frame in ImageSequence.Iterator(Image.open(path))]


def frame_boxes(png):
    """Check each chunk's CRC, and return the frames' rectangles."""
    boxes, start = [], 8
    while start < len(png):
        end = start + 8 + int.from_bytes(png[start : start + 4])
        assert zlib.crc32(png[start + 4 : end]) == int.from_bytes(png[end : end + 4])
        if png[start + 4 : start + 8] == b"fcTL":
            width, height, x, y = struct.unpack_from(">4I", png, start + 12)
            boxes.append((x, y, x + width, y + height))
        start = end + 4
    return boxes


def test_animation_sequence_checkpoints_and_stills_agree():
    vitrine("render", *MOVE, "--fps", "10", "-o", "all.png")
    vitrine("render", *MOVE, "--fps", "10", "-o", "%03d.png")
    vitrine("render", *MOVE, "-o", "at-%s.png")
    sequence = [decode(path.read_bytes()) for path in sorted(Path().glob("0*.png"))]
    assert len(sequence) == 30
    assert [frame.tobytes() for frame in frames("all.png")] == [frame.tobytes() for frame in sequence]
    assert Image.open("all.png").info["duration"] == 100
    assert sequence[5] == render(*MOVE, "--at", "0.5") == decode(Path("at-midway.png").read_bytes())
    assert sequence[4] != sequence[5]
    assert render(*MOVE) == decode(Path("at-3s.png").read_bytes())
    assert render(*MOVE).getpixel((45, 25)) == (0, 0, 255)


def test_a_frame_holds_only_what_changed():
    png = vitrine("render", *MOVE, "--duration", "1.5", "-o", "-").stdout
    Path("all.png").write_bytes(png)
    shown = frames("all.png")
    changes = [ImageChops.difference(a, b).getbbox() or (0, 0, 1, 1) for a, b in pairwise(shown)]
    assert frame_boxes(png) == [(0, 0, 64, 48), *changes]
    assert len(shown) == 45


def test_display_changes():
    Path("move.script").write_text("1 resize 30x60\n2 rotate 180\n3 unplug\n4 plug\n4 format rgb565\n5 end\n")
    common = (*MOVE, "--background", "#123456")
    vitrine("render", *common, "--fps", "1", "-o", "all.png")
    wide, tall, turned, dark, coarse = frames("all.png", "RGBA")
    assert (wide.size, wide.getbbox(), tall.getbbox()) == ((64, 60), (0, 0, 64, 48), (0, 0, 30, 60))
    box = tall.getbbox()
    assert turned.crop(box).tobytes() == tall.crop(box).rotate(180).tobytes()
    assert dark.crop(box).getcolors() == [(1800, (0, 0, 0, 255))]
    expected = render("square.yaml", "--size=30x60", "--rotate=180", "--format=rgb565", "--background=#123456")
    assert coarse.crop(box).convert("RGB").tobytes() == expected.tobytes()


def test_a_late_error_leaves_the_old_file():
    Path("move.script").write_text("1 set x=1\n2 set colour=blue\n")
    Path("old.png").write_text("old")
    done = vitrine("render", *MOVE, "--duration", "3", "-o", "old.png", status=1)
    assert b"move.script:2: " in done.stderr
    assert Path("old.png").read_text() == "old"
    assert not list(Path().glob(".*"))


def test_long_work_shows_progress_and_can_be_interrupted():
    Path("old.png").write_text("old")
    with Path("log").open("w") as log:
        job = subprocess.Popen([BINARY, "render", "rings", "--duration", "3600", "-o", "old.png"], stderr=log)
    try:
        wait_until(lambda: "of 108000" in Path("log").read_text(), "there is progress")
        job.send_signal(signal.SIGTERM)
        assert job.wait(PATIENCE) == 1
    finally:
        job.kill()
    assert Path("old.png").read_text() == "old"
    assert not list(Path().glob(".*"))


def test_overlays():
    plain = render(*MOVE, "--at", "0.5")
    marked = ImageChops.difference(plain, render(*MOVE, "--at", "0.5", "--overlay", "damage")).getbbox()
    assert marked is not None
    assert (marked[1], marked[3]) == (16, 32)
    assert ImageChops.difference(plain, render(*MOVE, "--at", "0.5", "--overlay", "bounds")).getbbox() == (0, 0, 64, 48)


@pytest.mark.parametrize("words", ["-o %d.png", "-o %s.png", "-o a --duration 0", "-o a --fps 0", "-o a --overlay x"])
def test_wrong_usage(words):
    vitrine("render", "square.yaml", *words.split(), status=2)


def test_a_recording_survives_a_kill_and_replays_to_the_same_picture(folder, monkeypatch):
    monkeypatch.setenv("VITRINE_SOCKET", "socket")
    options = ["--output=offscreen", "--size=48x64", "--rotate=90", "--set=x=20", "--record=boot.script"]
    daemon = subprocess.Popen([BINARY, "show", "square.yaml", *options])
    try:
        wait_until(Path("boot.script").exists, "the recording starts")
        vitrine("set", "color=#00FF00")
        vitrine("set", "secret=hunter2", status=1)
        expected = render("square.yaml", *options[1:4], "--set=color=#00FF00")
        wait_until(lambda: decode(vitrine("screenshot", "-").stdout) == expected, "the colour has changed")
    finally:
        daemon.kill()
        daemon.wait()
    assert "hunter2" not in Path("boot.script").read_text()
    assert render("square.yaml", "--script", "boot.script", "--at", "600") == expected
    vitrine("test", folder, "--filter", "boot", "--update")


@pytest.mark.parametrize(("time", "edge"), [("0.001", 1), ("0.025", 25), ("333ms", 333), ("0.01min", 600)])
def test_a_still_shows_exactly_its_time(time, edge):
    """The bar grows by a pixel each millisecond, so the time of the nearest refresh would show."""
    Path("ruler.yaml").write_text(
        "sublayers: [{frame: [-1000, 0, 1000, 1], backgroundColor: white,"
        " animations: {keyPath: position.x, from: -500, to: 500, duration: 1, timingFunction: linear}}]"
    )
    row = render("ruler.yaml", "--size=1000x1", "--at", time).convert("L").tobytes()
    assert row == b"\xff" * edge + bytes(1000 - edge)


@pytest.mark.parametrize(("rate", "count"), [(30, 2), (30, 7), (24, 5), (60, 4), (7, 3)])
@pytest.mark.parametrize("start", [0, 100])
def test_frame_n_starts_exactly_at_n_over_the_rate(rate, count, start):
    Path("frames").mkdir()
    for number in range(count):
        Image.new("L", (4, 4), number).save(f"frames/{number}.png")
    Path("film.yaml").write_text(
        f"sublayers: [{{type: image, frame: [0, 0, 4, 4], frames: {{folder: frames, fps: {rate}}}}}]"
    )
    vitrine("render", "film.yaml", "--size=4x4", f"--at={start}", "--duration=1", f"--fps={rate}", "-o", "film.png")
    first = start * rate
    assert [frame.getpixel((1, 1)) for frame in frames("film.png", "L")] == [(first + n) % count for n in range(rate)]
    for offset, number in [(0, first + 1), (-1e-5, first)]:
        still = render("film.yaml", "--size=4x4", f"--at={(first + 1) / rate + offset}")
        assert still.convert("L").getpixel((1, 1)) == number % count
