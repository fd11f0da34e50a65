"""Pictures and fonts, where the process's limits and environment matter."""

import shutil
import subprocess

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageStat

from support.program import BINARY, PATIENCE, render


@pytest.mark.parametrize(
    ("name", "side", "options", "cause"),
    [
        # These are the kinds that cannot be decoded a row at a time.
        ("a.gif", 8192, {}, "Not enough memory for 8192x8192 pixels"),
        ("a.jpg", 7000, {"progressive": True, "subsampling": 0}, "Not enough memory to decode the JPEG"),
    ],
)
def test_a_picture_that_does_not_fit_in_memory_is_refused(name, side, options, cause, tmp_path):
    Image.new("RGB" if options else "L", (side, side)).save(tmp_path / name, **options)
    command = ["prlimit", f"--as={250 << 20}", str(BINARY), "check", str(tmp_path / name)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=False)
    assert done.returncode == 1 and cause in done.stdout + done.stderr


def test_text_is_always_shaped_by_opentype_rules(monkeypatch):
    arguments = ("retro", "--size", "640x480", "--set", "message=AVATAR office")
    expected = render(*arguments)
    monkeypatch.setenv("HB_SHAPER_LIST", "fallback")
    assert render(*arguments) == expected


def test_an_emoji_is_the_fonts_own_picture(tmp_path):
    """FreeType draws this font at its one size, 109 pixels."""
    scene = tmp_path / "a.yaml"
    scene.write_text(
        "sublayers: [{type: text, text: 🎉, font: Noto Color Emoji, fontSize: 109, frame: [0, 0, 160, 140]}]"
    )
    expected = Image.new("RGB", (160, 140))
    font = ImageFont.truetype("/usr/share/fonts/truetype/noto/NotoColorEmoji.ttf", 109)
    ImageDraw.Draw(expected).text((0, 0), "🎉", font=font, embedded_color=True)
    difference = ImageChops.difference(render(scene, "--size", "160x140"), expected)
    assert max(ImageStat.Stat(difference).mean) < 2 < min(ImageStat.Stat(expected).mean)


def test_check_names_a_weight_or_an_axis_that_does_nothing(tmp_path):
    shutil.copy("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf", tmp_path / "lone.ttf")
    scene = tmp_path / "a.yaml"
    scene.write_text("""sublayers:
- {type: text, text: a, font: lone.ttf, fontWeight: bold}
- {type: text, text: a, font: Inter.var.ttf, fontWeight: bold, fontVariations: {slnt: -5, wdth: 80}}
- {type: text, text: a, fontWeight: bold, lineHeight: 48px}
""")
    done = subprocess.run([BINARY, "check", scene], capture_output=True, text=True, check=False)
    first, second = [line for line in (done.stdout + done.stderr).splitlines() if "a.yaml:" in line]
    assert "a.yaml:2:" in first and "the nearest weight in the family of lone.ttf is 400" in first
    assert "a.yaml:3:" in second and "has no axis 'wdth'; it has wght, slnt" in second


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.jpg", "a.webp", "a.gif"])
def test_no_reader_waits_for_entropy_as_that_would_hold_up_a_boot(name, tmp_path):
    if name == "a.svg":
        (tmp_path / name).write_text('<svg viewBox="0 0 9 9"><circle r="5"/></svg>')
    else:
        Image.new("RGB", (8, 8)).save(tmp_path / name)
    command = ["strace", "--follow-forks", "--trace=getrandom", str(BINARY), "check", str(tmp_path / name)]
    trace = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, check=True).stderr
    calls = [line for line in trace.splitlines() if "getrandom(" in line]
    assert calls and all("GRND_NONBLOCK" in call or "GRND_INSECURE" in call for call in calls), trace
