"""The ARM programs draw and refuse exactly what this processor's does. They run under QEMU's user mode."""

import os
import random
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from PIL import Image

from arm import samples
from support.arm import ARCHITECTURES, emulated
from support.program import BINARY, decode, render

pytestmark = pytest.mark.parametrize("arch", ARCHITECTURES)
ROOT = Path(__file__).parents[3]
COUNTS = [30, pytest.param(int(os.environ.get("VITRINE_SEEDS", "600")), marks=pytest.mark.full)]
FONT = Path("/usr/share/fonts/truetype/dejavu/DejaVuSansMono-Bold.ttf")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("CI", raising=False)
    Path("cases").mkdir()


def words(done):
    """Return the lines of output, without what may rightly differ."""
    # A size that is refused is quoted as far as the processor can count, and libwebp's reasons depend on that too.
    # A slow run also tells how far it has got.
    pattern = rb"\d{10}|(?<=Damaged WebP).*|\w+ kernels|vitrine: case \d+ of .*\n"
    return re.sub(pattern, b"", done.stdout + done.stderr).splitlines()


def expect_the_same_pictures(arch, files, ending):
    """Draw each file on both processors. Some may be refused, and then in the same words."""
    for number, contents in enumerate(files):
        Path(f"cases/{number}.{ending}").write_bytes(contents)
        Path(f"cases/{number}.script").write_text(f"scene {number}.{ending}\nsize 160x120\ntimes 0.4\n")
    native = subprocess.run([BINARY, "test", "cases", "--update"], capture_output=True, check=False)
    assert native.returncode in (0, 1, 2)
    shutil.move("cases/references", "expected")
    assert words(emulated(arch, "test", "cases", "--update", status=native.returncode)) == words(native)

    def pictures(folder):
        return {path.parent.name: decode(path.read_bytes()) for path in Path(folder).glob("*/*.png")}

    expected, actual = pictures("expected"), pictures("cases/references")
    assert [name for name in sorted(expected | actual) if expected.get(name) != actual.get(name)] == []
    assert sum(picture.getcolors(1) is None for picture in expected.values()) > len(files) / 4, "most are blank"


def test_the_themes_match_their_golden_pictures(arch):
    assert (
        b" 0 failed, with the neon kernels" in emulated(arch, "test", ROOT / "Tests/Themes", "--failures", ".").stderr
    )


def test_a_turned_screen_of_16_bits(arch):
    arguments = ("status", "--size", "333x487", "--set", "state=failed", "--rotate", "90", "--format", "rgb565")
    assert decode(emulated(arch, "render", *arguments, "-o", "-").stdout) == render(*arguments)


def test_numbers_that_do_not_fit_32_bits(arch):
    text = "${n:duration} ${n:bytes} ${n:0}"
    Path("a.yaml").write_text(f"values: {{n: 5000000000000}}\nsublayers: [{{type: text, text: '{text}'}}]")
    assert decode(emulated(arch, "render", "a.yaml", "-o", "-").stdout) == render("a.yaml")


@pytest.mark.parametrize(("name", "mode", "profile"), [("a.webp", "RGB", "a98"), ("a.jpg", "CMYK", "default_cmyk")])
def test_a_picture_with_a_profile(arch, name, mode, profile):
    """Little CMS makes its tables with floating point."""
    bands = [Image.linear_gradient("L"), Image.radial_gradient("L"), Image.linear_gradient("L").rotate(90)]
    data = Path(f"/usr/share/color/icc/ghostscript/{profile}.icc").read_bytes()
    Image.merge("RGB", bands).convert(mode).save(name, icc_profile=data)
    arguments = (name, "--size", "256x256")
    assert decode(emulated(arch, "render", *arguments, "-o", "-").stdout) == render(*arguments)


@pytest.mark.parametrize(("target", "ending"), [("svg", "svg"), ("lottie", "lottie"), ("picture", "png")])
def test_each_feature_of_artwork_and_pictures(arch, target, ending, tmp_path):
    expect_the_same_pictures(arch, samples.seeds(target, tmp_path), ending)


@pytest.mark.parametrize("count", COUNTS)
def test_random_scenes(arch, count):
    Image.radial_gradient("L").save("picture.png")
    expect_the_same_pictures(arch, [samples.random_scene(random.Random(seed)) for seed in range(count)], "yaml")


@pytest.mark.parametrize("count", COUNTS)
@pytest.mark.parametrize("target", ["svg", "lottie"])
def test_artwork_with_extreme_numbers(arch, target, count, tmp_path):
    texts = [seed for seed in samples.seeds(target, tmp_path) if not seed.startswith(b"PK")]
    choose = random.Random(count)
    files = [samples.with_extreme_numbers(choose.choice(texts), choose) for _ in range(count)]
    expect_the_same_pictures(arch, files, target)


@pytest.mark.full
def test_every_key_with_extreme_numbers(arch, tmp_path):
    expect_the_same_pictures(arch, samples.seeds("scene", tmp_path), "yaml")


@pytest.mark.parametrize("count", COUNTS)
def test_damaged_files_get_the_same_words(arch, count, tmp_path):
    choose = random.Random(count)
    archives = [seed for seed in samples.seeds("lottie", tmp_path) if seed.startswith(b"PK")]
    originals = samples.seeds("picture", tmp_path) + archives * 10
    for number in range(5 * count):
        Path(f"cases/{number}.png").write_bytes(samples.damaged(choose.choice(originals), choose))
    for number in range(count // 10):
        Path(f"{number}.ttf").write_bytes(samples.damaged(FONT.read_bytes(), choose))
        Path(f"cases/{number}.yaml").write_text(f"sublayers: [{{type: text, text: Hello, font: ../{number}.ttf}}]")
    with Path("cases/huge.png").open("wb") as file:
        file.truncate((4 << 30) + 100)
    arguments = ["check", *sorted(map(str, Path("cases").iterdir()))]
    expected = words(subprocess.run([BINARY, *arguments], capture_output=True, check=False))
    assert len(expected) > count
    assert words(emulated(arch, *arguments, status=1)) == expected
