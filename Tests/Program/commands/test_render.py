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


@pytest.mark.parametrize(
    ("line", "status"),
    [
        ("render scene.yaml -o scene.yaml", 2),
        ("render scene.yaml -o ./logo.png", 1),
        ("render scene.yaml -o logo.png --duration 0.1", 1),
        ("render logo.png -o logo.png", 1),
        ("render --script steps -o steps", 1),
        ("render --script steps -o %s.png", 1),
        ("diff logo.png logo.png -o logo.png", 1),
        ("screenshot scene.yaml", 2),
    ],
)
def test_an_input_is_never_written_over(line, status, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (4, 4), "red").save("logo.png")
    (tmp_path / "scene.yaml").write_text("contents: logo.png")
    (tmp_path / "steps").write_text("scene scene.yaml\n0 snapshot logo")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    vitrine(*line.split(), status=status)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_the_scene_is_the_scripts_unless_one_is_given(tmp_path):
    (tmp_path / "red.yaml").write_text("backgroundColor: red")
    (tmp_path / "a.script").write_text("scene red.yaml\nsize 8x8")
    assert render("--script", tmp_path / "a.script").getpixel((0, 0)) == (255, 0, 0)
    assert render("retro", "--script", tmp_path / "a.script") == render("retro", "--size", "8x8")
