import os
import re
import subprocess
import time
from pathlib import Path

import pytest
from PIL import Image

from support.program import BINARY, PATIENCE, render, vitrine, wait_until
from support.svg import document

ROOT = Path(__file__).parents[3]


def colours(path):
    return {colour for _, colour in Image.open(path).convert("RGB").getcolors(1 << 24) or []}


def read_code(path):
    return subprocess.check_output(["zbarimg", "--quiet", "--nodbus", "--oneshot", "-Sbinary", path]).decode()


def follow(page, tmp_path):
    """Run a page's shell commands."""
    (tmp_path / "vitrine").symlink_to(BINARY)
    script = "".join(re.findall(r"```sh\n(.*?)```", (ROOT / "docs/guides" / page).read_text(), re.DOTALL))
    subprocess.run(
        ["timeout", str(4 * PATIENCE), "sh", "-e", "-c", "trap 'vitrine quit 2>/dev/null || :' EXIT\n" + script],
        cwd=tmp_path,
        env=os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}", "OUTPUT": "offscreen"},
        check=True,
    )


def test_the_branding_page_works_as_written(tmp_path):
    (tmp_path / "logo.svg").write_text(document('<circle cx="50" cy="50" r="50" fill="rgb(1, 200, 99)"/>'))
    follow("boot-screen.md", tmp_path)
    for name in ("preview.png", "screen.png"):
        assert {(1, 200, 99), (0xFF, 0x6A, 0)} <= colours(tmp_path / name)
    assert {(1, 200, 99), (0xF6, 0xF3, 0xEE)} <= colours(tmp_path / "light.png")


def test_the_status_screen_page_works_as_written(tmp_path):
    follow("status-screen.md", tmp_path)
    alarm = (0xD9, 0x3A, 0x40)
    assert alarm not in colours(tmp_path / "preview.png")
    assert alarm in colours(tmp_path / "tests/references/panel.script/480x800-alarm.png")
    assert Image.open(tmp_path / "screen.png").size == (800, 480)
    assert read_code(tmp_path / "preview.png") == "http://192.0.2.10/"
    assert len(colours(tmp_path / "beds.png")) > 10


def test_the_snapshot_page_works_as_written(tmp_path):
    follow("snapshot-tests.md", tmp_path)
    assert len(list(tmp_path.glob("tests/references/boot.script/*.png"))) == 4


@pytest.mark.parametrize("theme", sorted(path.stem for path in (ROOT / "kiosk/themes").glob("*.yaml")))
def test_a_theme_is_clean_and_the_same_as_its_file(theme):
    assert vitrine("check", theme).stderr == b""
    options = ("--size", "320x240", "--set", "progress=42%")
    assert render(theme, *options) == render(ROOT / f"kiosk/themes/{theme}.yaml", *options)


def test_check_lists_every_problem(tmp_path):
    scene = tmp_path / "scene.yaml"
    scene.write_text("opacty: 1\nbackgroundColor: #102030\n")
    lines = vitrine("check", "retro", scene, "rings", status=1).stderr.decode().splitlines()
    assert [line.split(" ")[0] for line in lines] == [f"{scene}:1:1:", f"{scene}:2:18:"]


@pytest.mark.parametrize(
    ("size", "text"), [("800x480", "http://192.0.2.10/"), ("1080x1920", "WIFI:S:Café $5;T:WPA;P:" + "x" * 63 + ";;")]
)
def test_the_qr_code_is_read_back(tmp_path, size, text):
    setting = () if text.startswith("http") else ("--set", f"url={text}")
    vitrine("render", "status", "--size", size, *setting, "-o", tmp_path / "frame.png")
    assert read_code(tmp_path / "frame.png") == text


def test_a_still_scene_makes_no_wake_ups(show):
    daemon = show("update", "--set", "progress=0.5", "--set", "state=failed")
    wait_until(lambda: daemon.status()["outputs"][0]["frames_shown"] > 0, "a frame is shown")
    process = Path(f"/proc/{daemon.process.pid}/status")

    def switches():
        return re.findall(r"ctxt_switches:\s*(\d+)", process.read_text())

    def rests(seconds):
        before = switches()
        time.sleep(seconds)
        return switches() == before

    wait_until(lambda: rests(0.5), "the daemon has dealt with the last client")
    assert rests(5)
