"""Pictures as other programs save them, against Pillow's reading of the same files."""

import io
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageCms

from support import debian
from support.program import BINARY, render, vitrine

PROFILES = Path("/usr/share/color/icc/ghostscript")


def slopes(width, height):
    x, y = np.meshgrid(np.linspace(0, 1, width), np.linspace(0, 1, height))
    return Image.fromarray((np.dstack([x, y, np.sin(9 * x * y) ** 2]) * 255).astype(np.uint8))


def shown(picture, size):
    scene = picture.with_suffix(".yaml")
    scene.write_text(f"contents: {picture.name}")
    return np.asarray(render(scene, "--size", "{}x{}".format(*size)).convert("RGB"), dtype=int)


def peak_memory(*arguments):
    """Return the most that the program had resident, in bytes."""
    done = subprocess.run(["time", "-f", "%M", BINARY, *arguments], capture_output=True, text=True, check=True)
    return int(done.stderr.split()[-1]) << 10


@pytest.mark.parametrize(
    ("name", "mode", "profile"),
    [
        ("a.jpg", "CMYK", "default_cmyk.icc"),
        ("a.jpg", "L", "sgray.icc"),
        ("a.jpg", "RGB", "rommrgb.icc"),
        ("a.png", "P", "a98.icc"),
        ("a.webp", "RGB", "a98.icc"),
    ],
)
def test_a_profile_converts_to_srgb(name, mode, profile, tmp_path):
    slopes(64, 48).convert(mode).save(tmp_path / name, icc_profile=(PROFILES / profile).read_bytes())
    stored = Image.open(tmp_path / name).convert("RGB" if mode == "P" else mode)
    expected = ImageCms.profileToProfile(
        stored, str(PROFILES / profile), ImageCms.createProfile("sRGB"), outputMode="RGB"
    )
    found = shown(tmp_path / name, (64, 48))
    assert abs(found - np.asarray(expected)).max() <= 3 < abs(found - np.asarray(stored.convert("RGB"))).max()


@pytest.mark.parametrize(("profile", "is_needed"), [("srgb.icc", False), (None, False), ("a98.icc", True)])
def test_little_cms_is_bundled_only_for_another_colour_space(profile, is_needed, tmp_path):
    own = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    slopes(8, 8).save(tmp_path / "a.png", icc_profile=(PROFILES / profile).read_bytes() if profile else own)
    vitrine("bundle", tmp_path / "a.png", "-o", tmp_path / "tree")
    assert bool(list((tmp_path / "tree").rglob("liblcms2*"))) == is_needed
    assert not re.search("lcms|webp|jpeg|gif", debian.run("ldd", BINARY))


@pytest.mark.parametrize("name", ["a.jpg", "a.png", "a.webp"])
def test_a_large_picture_costs_memory_by_the_size_at_which_it_shows(name, tmp_path):
    slopes(3840, 2160).save(tmp_path / name, compress_level=1, method=0)
    slopes(8, 8).save(tmp_path / f"small-{name}")
    small, large = (
        peak_memory("render", tmp_path / file, "--size", "800x480", "-o", tmp_path / "out.png")
        for file in (f"small-{name}", name)
    )
    assert large - small - (tmp_path / name).stat().st_size < 8 << 20
    stored = Image.open(tmp_path / name).convert("RGB")
    assert (shown(tmp_path / name, stored.size) == np.asarray(stored)).all()
    for size in [(1920, 1080), (400, 225)]:
        assert abs(shown(tmp_path / name, size) - np.asarray(stored.resize(size, Image.Resampling.BOX))).max() <= 4


def saved(kind):
    file = io.BytesIO()
    slopes(32, 32).save(file, kind)
    return file.getvalue()


@pytest.mark.parametrize(
    ("contents", "name"),
    [
        *[(saved(kind), kind) for kind in ["AVIF", "TIFF", "PDF", "EPS", "ICO", "PPM", "QOI", "DDS"]],
        (saved("JPEG2000"), "JPEG 2000"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (b"\0\0\0\x20ftypisom" + bytes(2 << 20), "MP4"),
        (b"\xff\x0a\xfa\x1f", "JPEG XL"),
        (b"8BPS\0\1", "Photoshop"),
        (b"wOF2\0\1\0\0", "WOFF2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_format_that_is_not_read_is_named_wherever_it_is_given(contents, name, tmp_path):
    (tmp_path / "art.bin").write_bytes(contents)
    uses = ["contents: art.bin", "extends: art.bin", "sublayers: [{type: text, text: a, font: ./art.bin}]"]
    for index, text in enumerate(uses):
        (tmp_path / f"{index}.yaml").write_text(text)
    for scene in ["art.bin", "0.yaml", "1.yaml", "2.yaml"]:
        done = vitrine("check", tmp_path / scene, status=1)
        assert re.search(f"This is an? .*{name}.*, which cannot be read; ", (done.stdout + done.stderr).decode())


def test_a_theme_does_not_decode_a_large_logo_whole_to_learn_its_colour(tmp_path):
    logo = Image.new("RGBA", (4000, 4000))
    logo.paste("red", (1000, 1000, 3000, 3000))
    logo.save(tmp_path / "logo.png")
    alone, in_theme = (
        peak_memory("render", *scene, "--size", "320x240", "-o", tmp_path / "out.png")
        for scene in ([tmp_path / "logo.png"], ["spinner", "--set", f"logo={tmp_path}/logo.png"])
    )
    assert in_theme < 1.5 * alone
