"""`vitrine test` and its reports."""

import html
import json
import os
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest
from PIL import Image

from support.program import vitrine

AWKWARD = "<img src=x onerror=alert(1)>&amp;\"'\x01é"


def references():
    return {str(path): path.stat().st_ino for path in Path().glob("**/references/*/*.png")}


def recolor():
    Path("square.yaml").write_text(Path("square.yaml").read_text().replace("#FF0000", "#00FF00"))


def test_a_reference_is_recorded_once_and_never_under_ci(monkeypatch):
    monkeypatch.setenv("CI", "true")
    vitrine("test", ".", status=1)
    assert not references()
    monkeypatch.delenv("CI")
    vitrine("test", ".", status=1)
    assert set(references()) == {f"references/square.yaml/800x480-{time}.png" for time in ["0s", "1s"]}
    assert b"2 passed" in vitrine("test", ".").stderr


def test_only_what_changed_fails_and_is_updated():
    Path("square.script").write_text("sizes 40x40 64x32\ntimes 0 2\n1 set color=white\n")
    vitrine("test", ".", "--update")
    before = references()
    assert len(before) == 4
    recolor()
    done = vitrine("test", ".", status=1)
    assert b"100 pixels differ, by up to 255 of 255, within 10x10 at 0,20" in done.stderr
    assert Image.open("failures/square.script/40x40-0s.actual.png").getpixel((5, 25)) == (0, 255, 0)
    assert references() == before
    vitrine("test", ".", "--update")
    assert {Path(path).stem for path, _ in references().items() - before.items()} == {"40x40-0s", "64x32-0s"}
    vitrine("test", ".")
    assert not list(Path().glob("failures/*"))


def test_pruning_is_safe_after_a_filter_and_beside_a_broken_script():
    Path("deep").mkdir()
    for name in ["a", "b", "gone", "deep/broken"]:
        Path(f"{name}.script").write_text(f"scene {Path('square.yaml').resolve()}\nsize 8x8\ntimes 0 1\n")
    vitrine("test", ".", "--update")
    before = set(references())
    Path("gone.script").unlink()
    Path("b.script").write_text("scene square.yaml\nsize 8x8\ntimes 0\n")
    Path("deep/broken.script").write_text("oops\n")
    Path("references/b.script/notes.txt").touch()
    assert b"no case calls for: 3" in vitrine("test", ".", "--filter", "a.script").stderr
    assert set(references()) == before
    vitrine("test", ".", "--filter", "a.script", "--prune")
    lost = ["b.script/8x8-1s", "gone.script/8x8-0s", "gone.script/8x8-1s"]
    assert before - set(references()) == {f"references/{name}.png" for name in lost}
    assert Path("references/b.script/notes.txt").exists()
    assert b"broken.script:1: " in vitrine("test", ".", "--update", status=1).stderr


def test_finding_no_cases_fails_and_prunes_nothing():
    vitrine("test", ".", "--update")
    assert b"no cases" in vitrine("test", ".", "--filter", "circle", status=1).stderr
    assert b"--filter square.yaml" in vitrine("test", "square.yaml", status=2).stderr
    Path("square.yaml").unlink()
    assert b"no cases" in vitrine("test", ".", "--prune", status=1).stderr
    assert len(references()) == 2
    assert b"missing: No such file" in vitrine("test", "missing", status=1).stderr


@pytest.fixture
def reports():
    """A run in which one picture passes and one fails, with markup in its file's name."""
    Path(f"{AWKWARD}.script").write_text("scene square.yaml\nsize 40x40\nset x=15\ntimes 0 2\n1 set color=white\n")
    vitrine("test", ".", "--update")
    recolor()
    vitrine("test", ".", "--junit", "junit.xml", "--report", "report.html", status=1)


@pytest.mark.usefixtures("reports")
def test_text_stays_text_in_the_reports():
    suite = ElementTree.parse("junit.xml").find("testsuite")
    assert suite is not None
    assert (suite.get("tests"), suite.get("failures")) == ("2", "1")
    name = AWKWARD.replace("\x01", "\ufffd") + ".script"
    assert [(case.get("classname"), len(case)) for case in suite] == [(name, 1), (name, 0)]
    assert suite[0][0].attrib["message"].startswith("100 pixels differ")

    page = Path("report.html").read_text()
    assert name in html.unescape(page)
    assert "<img src=x" not in page
    assert re.findall(r'(?:src|href)="([a-z]*)', page) == ["data"] * 3


def browse(page, *options):
    isolation = ["--disable-background-networking", "--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND"]
    command = ["chromium", "--headless", "--no-sandbox", "--user-data-dir=profile", "--window-size=1400,700"]
    no_bus = {f"DBUS_{bus}_BUS_ADDRESS": "disabled:" for bus in ["SESSION", "SYSTEM"]}
    done = subprocess.run(
        [*command, *isolation, *options, Path(page).resolve().as_uri()],
        env=os.environ | no_bus,
        capture_output=True,
        check=True,
        timeout=120,
    )
    return done.stdout.decode()


@pytest.mark.full
@pytest.mark.usefixtures("reports")
def test_the_slider_works_in_a_browser():
    probe = """<script>
      const slider = document.querySelector("[type=range]");
      slider.value = %d;
      slider.dispatchEvent(new Event("input"));
      onload = () => document.title = JSON.stringify([...document.images].map(image => image.naturalWidth));
    </script>"""
    areas = {}
    for position in [0, 50, 100]:
        Path("moved.html").write_text(Path("report.html").read_text() + probe % position)
        browse("moved.html", "--screenshot=page.png")
        colors = Image.open("page.png").convert("RGB").getcolors(1 << 24) or []
        areas[position] = sum(count for count, color in colors if color == (0, 255, 0))
    # The actual picture's green square is seen once, and again as far as the slider uncovers it.
    assert areas[100] > 1000
    assert [areas[50] / areas[100], areas[0] / areas[100]] == pytest.approx([1.5, 2], abs=0.1)
    assert json.loads(browse("moved.html", "--dump-dom").split("<title>")[1].split("</title>")[0]) == [40] * 5
