"""The themes' golden pictures, from both builds and every instruction set."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from support.program import BINARY, vitrine

ROOT = Path(__file__).parents[3]
THEMES = ROOT / "Tests/Themes"
BUILDS = {"device": BINARY, "ordinary": Path(os.environ["VITRINE_ORDINARY_BINARY"])}
FLAGS = {"sse2": "sse2", "avx2": "avx2", "avx512": "avx512vl", "neon": "asimd"}


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """The same scripts at sizes too large to keep references for, recorded just now."""
    folder = tmp_path_factory.mktemp("large")
    for script in THEMES.glob("*.script"):
        text = re.sub(r"^size .*", "size 1920x1080", script.read_text(), flags=re.MULTILINE)
        (folder / script.name).write_text(re.sub(r"resize .*", "resize 801x481\n+0 rotate 90\n+0 format rgb565", text))
    subprocess.run([BINARY, "test", folder, "--update"], check=True)
    return folder


def test_every_theme_has_a_script():
    assert {path.stem for path in THEMES.glob("*.script")} == {path.stem for path in ROOT.glob("kiosk/themes/*.yaml")}


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize("kernels", ["neon"] if os.uname().machine == "aarch64" else ["sse2", "avx2", "avx512"])
def test_the_same_bytes_everywhere(build, kernels, large, folder):
    if FLAGS[kernels] not in Path("/proc/cpuinfo").read_text().split():
        pytest.skip(f"this processor lacks {kernels}")
    for cases in [THEMES, large]:
        done = subprocess.run(
            [BUILDS[build], "test", cases, "--failures", folder, "--report", folder / "report.html"],
            env=os.environ | {"CI": "true", "VITRINE_ISA": kernels},
            capture_output=True,
            text=True,
            check=False,
        )
        assert re.search(rf" 0 failed, with the {kernels} kernels$", done.stderr), done.stderr
        assert "--prune" not in done.stderr


def test_the_examples_are_short_and_match_their_pictures(folder):
    examples = ROOT / "kiosk/examples"
    for scene in examples.glob("*.yaml"):
        assert len(scene.read_text().splitlines()) < 80
        assert list(examples.glob(f"{scene.stem}*.script"))
        vitrine("check", scene, "--size", "800x480")
    subprocess.run([BINARY, "test", examples, "--failures", folder], env=os.environ | {"CI": "true"}, check=True)


def test_one_pixel_off_by_one_fails():
    shutil.copytree(THEMES, "themes")
    path = next(Path("themes/references/retro.script").glob("*-moving.png"))
    picture = Image.open(path)
    data = bytearray(picture.tobytes())
    data[0] ^= 1
    Image.frombytes(picture.mode, picture.size, bytes(data)).save(path)
    assert b"1 pixel differs, by up to 1 of 255" in vitrine("test", "themes", status=1).stderr


def test_an_unknown_instruction_set_fails(monkeypatch):
    monkeypatch.setenv("VITRINE_ISA", "mmx")
    assert b"VITRINE_ISA is mmx" in vitrine("render", "retro", "-o", "a.png", status=1).stderr
