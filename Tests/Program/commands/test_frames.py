"""Animations as Pillow saves them, against its own reading of them, and folders of frames."""

import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageSequence

from support.program import BINARY, decode, render, vitrine, wait_until

SIZE = ("--size", "64x48")


def ball(number, alpha=255):
    picture = Image.new("RGBA", (64, 48))
    draw = ImageDraw.Draw(picture)
    draw.rectangle((2, 2, 20, 9), (0, 200, 90, 255))
    draw.ellipse((7 * number, 3 * number, 7 * number + 24, 3 * number + 20), (250, 40 * number, 30, alpha))
    return picture


def play(scene, fps, count, *options):
    """Return the first frames of a scene."""
    folder = Path(scene).parent / "played"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    timing = ("--fps", str(fps), "--duration", str(count / fps))
    vitrine("render", scene, *SIZE, *timing, *options, "-o", folder / "%03d.png")
    return [decode(path.read_bytes()) for path in sorted(folder.iterdir())][:count]


def numbered(folder, numbers, prefix=""):
    """Write frames whose red is their number."""
    folder.mkdir(parents=True, exist_ok=True)
    for number in numbers:
        Image.new("RGB", (64, 48), (number, 0, 9)).save(folder / f"{prefix}{number}.png")


def numbers_played(folder, text, count, fps=30):
    (folder / "scene.yaml").write_text(text)
    return [picture.getpixel((32, 24))[0] for picture in play(folder / "scene.yaml", fps, count)]


@pytest.mark.parametrize(
    ("name", "alpha", "options"),
    [
        ("a.gif", 255, {"disposal": 1}),
        ("a.gif", 255, {"disposal": 2, "interlace": True}),
        ("a.gif", 255, {"disposal": [1, 3, 3, 1, 3]}),
        ("a.png", 150, {"disposal": [0, 1, 2, 0, 2]}),
        ("a.png", 255, {"blend": 1, "disposal": [0, 0, 1, 0, 0]}),
        ("a.png", 150, {"default_image": True}),
        ("a.webp", 150, {"lossless": True, "minimize_size": True}),
        ("a.webp", 150, {"quality": 60, "kmin": 2, "kmax": 3}),
    ],
)
def test_an_animation_plays_its_frames_for_their_times_and_loops(name, alpha, options, tmp_path):
    first, *others = [ball(number, alpha) for number in range(5)]
    durations = [100, 50, 150, 50, 50][options.get("default_image", False) :]
    first.save(tmp_path / name, save_all=True, append_images=others, duration=durations, loop=0, **options)
    stored = [frame.convert("RGBA") for frame in ImageSequence.Iterator(Image.open(tmp_path / name))]
    flat = [Image.alpha_composite(Image.new("RGBA", (64, 48), "black"), frame).convert("RGB") for frame in stored]
    expected = [frame for frame, ms in zip(flat[-len(durations) :], durations, strict=True) for _ in range(ms // 50)]
    for index, (found, wanted) in enumerate(
        zip(play(tmp_path / name, 20, 2 * len(expected)), 2 * expected, strict=True)
    ):
        assert abs(np.asarray(found, dtype=int) - wanted).max() <= 2, index
    assert render(tmp_path / name, *SIZE, "--at", "0.29") == play(tmp_path / name, 20, 6)[5]


def test_a_gif_with_no_delays_plays_as_in_browsers(tmp_path):
    first, *others = [Image.new("RGB", (64, 48), (number, 0, 9)) for number in range(3)]
    first.save(tmp_path / "a.gif", save_all=True, append_images=others, duration=0)
    assert numbers_played(tmp_path, "contents: a.gif", 7, fps=20) == [0, 0, 1, 1, 2, 2, 0]


def test_frame_ranges_follow_uneven_delays(tmp_path):
    first, *others = [Image.new("RGB", (64, 48), (number, 0, 9)) for number in range(4)]
    first.save(tmp_path / "a.png", save_all=True, append_images=others, duration=[500, 100, 200, 100])
    scene = "sublayers: [{type: image, contents: a.png, part: [1, 3]}]"
    assert numbers_played(tmp_path, scene, 6, fps=10) == [1, 2, 2, 1, 2, 2]


@pytest.mark.parametrize("fps", [24, 30, 60])
def test_frame_n_starts_exactly_at_its_time(fps, tmp_path):
    numbered(tmp_path / "f", range(7))
    assert numbers_played(tmp_path, f"frames: {{folder: f, fps: {fps}}}", 30, fps) == [n % 7 for n in range(30)]


def test_a_repeat_count_ends_on_the_last_frame(tmp_path):
    numbered(tmp_path / "f", range(3))
    assert numbers_played(tmp_path, "frames: {folder: f, repeatCount: 2}", 9) == [0, 1, 2, 0, 1, 2, 2, 2, 2]


def test_subfolders_are_parts(tmp_path):
    for name, numbers in {"intro": [1, 2], "loop": [3, 4, 5], "outro": [6], "alarm": [7, 8]}.items():
        numbered(tmp_path / "f" / name, numbers)
    assert numbers_played(tmp_path, "contents: f", 9) == [1, 2, 3, 4, 5, 3, 4, 5, 3]
    assert numbers_played(tmp_path, "sublayers: [{type: image, frames: f, part: alarm}]", 5) == [1, 2, 7, 8, 7]
    assert numbers_played(tmp_path, "sublayers: [{type: image, frames: f, progress: 0.5}]", 2) == [4, 4]


def test_a_preview_beside_the_parts_is_named_and_not_played(tmp_path):
    for name, numbers in {"intro": [1, 2], "loop": [3, 4]}.items():
        numbered(tmp_path / "f" / name, numbers)
    Image.new("RGB", (64, 48), "white").save(tmp_path / "f/preview.png")
    assert numbers_played(tmp_path, "contents: f", 5) == [1, 2, 3, 4, 3]
    assert "preview.png is in none" in vitrine("check", tmp_path / "scene.yaml", status=1).stderr.decode()


def test_a_folder_may_hold_other_pictures(tmp_path):
    numbered(tmp_path / "f", [1, 2], "throbber-")
    Image.new("RGB", (64, 48), "white").save(tmp_path / "f/lock.png")
    assert numbers_played(tmp_path, "frames: f", 4) == [1, 2, 1, 2]
    assert "lock.png has no number" in vitrine("check", tmp_path / "scene.yaml", status=1).stderr.decode()
    numbered(tmp_path / "f", [7, 8], "animation-")
    assert "such as throbber-*.png" in vitrine("check", tmp_path / "scene.yaml", status=1).stderr.decode()
    assert numbers_played(tmp_path, "frames: f/throbber-*.png", 4) == [1, 2, 1, 2]
    vitrine("check", tmp_path / "scene.yaml")
    vitrine("bundle", tmp_path / "scene.yaml", "-o", tmp_path / "tree")
    assert sorted(path.name for path in (tmp_path / "tree").rglob("*.png")) == ["throbber-1.png", "throbber-2.png"]


def test_check_decodes_every_frame(tmp_path):
    numbered(tmp_path / "f", range(3))
    (tmp_path / "f/2.png").write_bytes((tmp_path / "f/2.png").read_bytes()[:-30])
    assert "2.png: Damaged PNG" in vitrine("check", tmp_path / "f", status=1).stderr.decode()


@pytest.mark.parametrize("name", ["a.gif", "a.png", "a.webp"])
def test_a_truncated_animation_is_refused(name, tmp_path):
    ball(0).save(tmp_path / name, save_all=True, append_images=[ball(1), ball(2)])
    (tmp_path / name).write_bytes((tmp_path / name).read_bytes()[:-40])
    assert "the file ends too soon" in vitrine("check", tmp_path / name, status=1).stderr.decode()


def test_large_frames_play_in_little_memory_once_their_files_are_gone(tmp_path):
    """Decoded whole, they would take 316 MiB."""
    (tmp_path / "f").mkdir()
    for number in range(40):
        Image.new("P", (1920, 1080), (number, 0, 9)).save(tmp_path / f"f/{number}.png", compress_level=1)
    socket = ("--socket", tmp_path / "socket")
    with subprocess.Popen(
        [BINARY, "show", tmp_path / "f", "--output", "offscreen", "--size", "1920x1080", *socket]
    ) as daemon:

        def frames_shown():
            status = subprocess.run([BINARY, "status", *socket], capture_output=True, text=True, check=False).stdout
            return max(map(int, re.findall(r"(\d+) shown", status)), default=0)

        try:
            wait_until(frames_shown, "a frame is shown")
            shutil.rmtree(tmp_path / "f")
            wait_until(lambda: frames_shown() > 45, "the frames have looped")
            peak = re.findall(r"VmHWM:\s+(\d+)", Path(f"/proc/{daemon.pid}/status").read_text())[0]
            assert int(peak) < 96 << 10
        finally:
            daemon.terminate()
