import pytest
from PIL import Image

from support.program import render, vitrine

BAR = ("retro", "--set", "progress=0.6")


def test_writes_a_file_of_the_default_size(tmp_path):
    vitrine("render", *BAR, "-o", tmp_path / "bar.png")
    assert Image.open(tmp_path / "bar.png").size == (1920, 1080)


def test_values_and_time_change_the_picture_however_they_are_spelt():
    picture = render(*BAR, "--size", "320x240", "--at", "0.5")
    assert picture == render("--at=500ms", "--size=320X240", "--set=progress=60%", "retro")
    assert picture != render(*BAR, "--size", "320x240", "--at", "3")
    assert picture != render("retro", "--size", "320x240", "--at", "0.5")


@pytest.mark.parametrize(("degrees", "size"), [(90, "240x320"), (180, "320x240"), (270, "240x320")])
def test_rotation_is_clockwise(degrees, size):
    upright = render(*BAR, "--size", "320x240")
    assert render(*BAR, "--size", size, "--rotate", str(degrees)) == upright.rotate(-degrees, expand=True)


@pytest.mark.parametrize(
    "arguments", [("no-such-scene",), ("retro", "--set", "progres=1"), ("retro", "--set", "progress=x")]
)
def test_a_failure_leaves_the_old_file(arguments, tmp_path):
    (tmp_path / "old.png").write_text("old")
    assert (
        arguments[-1].split("=")[0]
        in vitrine("render", *arguments, "-o", tmp_path / "old.png", status=1).stderr.decode()
    )
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_a_missing_folder_is_named(tmp_path):
    path = tmp_path / "missing/bar.png"
    assert f"{path}: No such file" in vitrine("render", "retro", "--size", "8x8", "-o", path, status=1).stderr.decode()


def test_a_name_that_promises_another_format_is_refused(tmp_path):
    assert b"writes PNG" in vitrine("render", "retro", "-o", tmp_path / "bar.jpg", status=2).stderr
    assert not list(tmp_path.iterdir())
