"""Themes that were made for Plymouth. Tests/Program/displays compares Debian's own with the real Plymouth."""

import os
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from support import debian
from support.program import BINARY, decode, render, vitrine

SIZE = ("--size", "200x100")
CHOOSER = Path(__file__).parents[3] / "kiosk/plymouth-set-default-theme"
RED, GREEN, BLUE, BLACK, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (0, 0, 0), (255, 255, 255)


@pytest.fixture
def theme(tmp_path):
    """Return a function that writes a theme with some settings, and pictures of 10 by 10 pixels in some colours."""

    def write(settings="", module="two-step", **pictures):
        folder = tmp_path / "plymouth/themes/it's $5"
        folder.mkdir(parents=True, exist_ok=True)
        # With no watermark of its own, a theme would take that of the machine's distribution.
        for name, colours in ({"watermark": [(0, 0, 0, 0)]} | pictures).items():
            for number, colour in enumerate(colours):
                stem = name.replace("_", "-") + (f"-{number + 1}" if len(colours) > 1 else "")
                Image.new("RGBA", (10, 10), colour).save(folder / f"{stem}.png")
        file = folder / f"{folder.name}.plymouth"
        file.write_text(
            f"# A comment.\n[Plymouth Theme]\nName[de]=Thema\nModuleName = {module}\n\n[{module}]\n"
            f"ImageDir=/nowhere/themes/{folder.name}\nBackgroundStartColor=0x000000\nBackgroundEndColor=0\n{settings}"
        )
        return file

    return write


def box_of(picture, colour):
    points = [(x, y) for x in range(picture.width) for y in range(picture.height) if picture.getpixel((x, y)) == colour]
    return points and (*points[0], *points[-1])


def test_the_throbber_goes_round_in_two_seconds_at_its_alignment(theme):
    file = theme(
        "HorizontalAlignment=.25\nVerticalAlignment=.7\n[boot-up]\nUseEndAnimation=false", throbber=[RED, GREEN]
    )
    for time, colour in (("0", RED), ("0.9", RED), ("1.1", GREEN), ("2.1", RED)):
        assert box_of(render(file, *SIZE, "--at", time), colour) == (45, 65, 54, 74)
    assert vitrine("check", file).stderr == b""


def test_the_still_pictures_have_plymouths_places(theme):
    settings = "WatermarkHorizontalAlignment=.5\nWatermarkVerticalAlignment=.96"
    picture = render(theme(settings, watermark=[RED], corner_image=[GREEN], header_image=[BLUE]), *SIZE)
    assert [box_of(picture, colour)[:2] for colour in (RED, GREEN, BLUE)] == [(95, 86), (170, 70), (95, 40)]


@pytest.mark.parametrize(("stated", "place"), [(".", "."), ("/gone/themes/other", "."), ("/gone/themes/a/art", "art")])
def test_an_unpacked_theme_finds_its_pictures(theme, stated, place):
    file = theme(f"ImageDir={stated}", watermark=[RED])
    (file.parent / place).mkdir(exist_ok=True)
    moved = file.with_name("watermark.png").rename(file.parent / place / "watermark.png")
    assert box_of(render(file, *SIZE), RED) == (190, 45, 199, 54)
    moved.unlink()
    assert b"has no pictures" in vitrine("check", file, status=1).stderr


def test_a_tile_covers_the_background(theme):
    file = theme()
    Image.new("RGB", (64, 48), GREEN).save(file.with_name("background-tile.png"))
    assert render(file, *SIZE).getcolors() == [(200 * 100, GREEN)]


def test_frames_follow_the_progress_until_the_end_animation(theme):
    file = theme(progress=[RED, GREEN], animation=[BLUE, WHITE])
    for progress, time, colour in (("0", "1", RED), ("0.8", "1", GREEN), ("0.95", "0", BLUE), ("0.95", "1", WHITE)):
        assert render(file, *SIZE, "--set", f"progress={progress}", "--at", time).getpixel((100, 50)) == colour


def test_an_update_has_its_own_settings(theme):
    settings = "ProgressBarWidth=100\nProgressBarHeight=4\nProgressBarForegroundColor=0xff0000\n"
    settings += "ProgressBarBackgroundColor=0x0000ff\n[updates]\nUseProgressBar=true\nTitle=Wait"
    file = theme(settings)
    assert render(file, *SIZE).getcolors() == [(200 * 100, BLACK)]
    picture = render(file, *SIZE, "--set", "state=updating", "--set", "progress=0.25")
    assert (box_of(picture, RED), box_of(picture, BLUE)[2:]) == ((50, 48, 74, 51), (149, 51))


def test_a_scene_can_extend_a_theme_and_be_bundled(theme, tmp_path):
    file = theme("[boot-up]\nUseEndAnimation=false", throbber=[RED, GREEN], lock=[BLUE])
    (tmp_path / "link").symlink_to(file.parent)
    (tmp_path / "scene.yaml").write_text(f'extends: "{file}"\noverrides: {{background: {{backgroundColor: blue}}}}')
    vitrine("bundle", tmp_path / "scene.yaml", "-o", tmp_path / "tree")
    debian.run(
        "unshare", "--map-root-user", f"--root={tmp_path}/tree", "/usr/bin/vitrine", "render", *SIZE, "-o", "/a.png"
    )
    assert sorted(decode((tmp_path / "tree/a.png").read_bytes()).getcolors() or []) == [(100, RED), (19_900, BLUE)]
    assert not list(tmp_path.glob("tree/**/lock.png"))


def test_a_script_is_refused_with_a_scene_that_plays_its_frames(theme, tmp_path):
    file = theme(module="script", frame=[RED, GREEN, BLUE], dot=[WHITE, WHITE])
    message, scene = vitrine("check", file, status=1).stderr.decode().split("\n\n")
    assert "scripts are not run" in message
    (tmp_path / "scene.yaml").write_text(scene)
    assert render(tmp_path / "scene.yaml", *SIZE, "--at", "0.05").getpixel((100, 50)) == GREEN


def test_a_themes_folder_is_not_taken_for_frames(theme):
    file = theme(throbber=[GREEN, GREEN])
    assert f"the scene is {file}" in vitrine("check", file.parent, status=1).stderr.decode()


def test_another_kind_of_theme_is_named(theme):
    assert b"'tribar', and only two-step" in vitrine("check", theme(module="tribar"), status=1).stderr


def test_plymouth_set_default_theme(theme, tmp_path):
    configuration = tmp_path / "vitrine.conf"
    configuration.write_text("#scene = retro\nscene=rings\nrotate = 90")
    (tmp_path / "vitrine").symlink_to(BINARY)
    (tmp_path / "update-initramfs").write_text('#!/bin/sh\necho "rebuilt $1"\n')
    (tmp_path / "update-initramfs").chmod(0o755)
    settings = {"VITRINE_CONFIG": configuration, "PLYMOUTH_DATADIR": tmp_path, "PATH": f"{tmp_path}:{os.defpath}"}

    def choose(*arguments, status=0):
        done = subprocess.run([CHOOSER, *arguments], env=settings, capture_output=True, text=True, check=False)
        assert done.returncode == status, done.stderr
        return done.stdout.splitlines()

    file = theme(module="script")
    assert choose() == ["rings"] and {file.stem, "spinner"} <= set(choose("--list"))
    for refused in (["missing"], [file.stem], ["-l", "spinner"]):
        assert choose(*refused, status=1) == [] and choose() == ["rings"]
    theme()
    assert choose("-R", file.stem) == ["rebuilt -u"] and choose() == [file.stem]
    assert configuration.read_text() == f"#scene = retro\nrotate = 90\nscene = {file}\n"
    assert choose("bgrt") == [] and choose() == ["bgrt"]
    assert choose("--reset") == [] and choose() == ["retro"]
