"""Small and slow panels. Glyphs are compared with those of Pillow, which has a FreeType of its own."""

import json
import string
from pathlib import Path

import pytest
from PIL import Image, ImageDraw, ImageFont

from support.program import vitrine

DEJAVU = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
TERMINUS = "/usr/share/fonts/opentype/terminus/terminus-{}.otb"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def render(scene, *options, size="400x60"):
    Path("scene.yaml").write_text(json.dumps(scene))
    vitrine("render", "scene.yaml", "--size", size, *options, "-o", "out.png")
    return Image.open("out.png").convert("L")


def ink(picture):
    """The rows of what is drawn, which must be pure black and white."""
    assert set(picture.tobytes()) == {0, 255}
    cut = picture.crop(picture.getbbox())
    return ["".join("#" if cut.getpixel((x, y)) else "." for x in range(cut.width)) for y in range(cut.height)]


def pillow(text, path, size):
    picture = Image.new("L", (400, 60))
    draw = ImageDraw.Draw(picture)
    draw.fontmode = "1"
    draw.text((10, 10), text, font=ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC), fill=255)
    return picture


@pytest.mark.parametrize("size", range(8, 13))
def test_small_glyphs_are_hinted_and_all_differ(size):
    characters = string.digits + "Hceloa"
    cells = [
        {"type": "text", "text": character, "fontSize": size, "frame": [20 * index + 4.3, 4, 16, 16]}
        for index, character in enumerate(characters)
    ]
    picture = render({"sublayers": cells}, "--format", "mono")
    glyphs = [ink(picture.crop((20 * index, 0, 20 * index + 20, 30))) for index in range(len(characters))]
    assert glyphs == [ink(pillow(character, DEJAVU, size)) for character in characters]
    assert len({tuple(glyph) for glyph in glyphs}) == len(characters)


def test_text_is_hinted_at_the_size_at_which_a_design_shows():
    def label(size):
        return [{"type": "text", "text": "Hello 089", "fontSize": size}]

    scaled = render({"designSize": "1000x150", "sublayers": label(25)}, "--format", "mono")
    assert ink(scaled) == ink(render({"sublayers": label(10)}, "--format", "mono"))


@pytest.mark.parametrize("pixel_format", ["xrgb8888", "mono"])
@pytest.mark.parametrize(
    ("weight", "file", "asked", "stored", "multiple"),
    [(400, "normal", 12, 12, 1), (700, "bold", 15, 14, 1), (400, "normal", 6, 12, 1), (400, "normal", 36, 18, 2)],
)
def test_a_bitmap_font_has_its_stored_pixels(pixel_format, weight, file, asked, stored, multiple):
    text = {"type": "text", "text": "Hello 089 äé", "font": "Terminus", "fontSize": asked, "fontWeight": weight}
    picture = render({"sublayers": [text | {"width": 301, "alignment": "center"}]}, "--format", pixel_format)
    expected = pillow(text["text"], TERMINUS.format(file), stored)
    assert ink(picture) == ink(expected.resize((400 * multiple, 60 * multiple), Image.Resampling.NEAREST))


@pytest.mark.parametrize("size", [12, 24])
def test_a_pixel_font_of_outlines_lands_on_whole_pixels(size):
    def line(width):
        text = {"type": "text", "text": "Hello 089", "font": "spleen-6x12", "fontSize": size, "alignment": "center"}
        return ink(render({"sublayers": [text | {"frame": [0.25, 0.5, width, 40]}]}))

    assert line(200) == line(201) == line(200.5)


def test_a_damaged_bitmap_font_is_refused():
    data = bytearray(Path(TERMINUS.format("normal")).read_bytes())
    entry = data.index(b"EBLC")
    table = int.from_bytes(data[entry + 8 : entry + 12], "big")
    data[table : table + 8] = b"\xff" * 8
    Path("broken.otb").write_bytes(data)
    Path("scene.yaml").write_text("sublayers: [{type: text, text: Hello, font: ./broken.otb}]")
    assert b"broken.otb" in vitrine("render", "scene.yaml", "-o", "out.png", status=1).stderr


def test_a_script_sees_what_e_paper_shows():
    scene = {"values": {"level": 0.25}, "sublayers": [{"type": "bar", "value": "$level", "cornerRadius": 0}]}
    Path("slow.script").write_text("format mono\nframe-interval 10s\n1 set level=0.5\n2 set level=0.75\n")

    def filled(time):
        picture = render(scene, "--script", "slow.script", "--at", time, size="100x8")
        return sum(picture.crop((x, 0, x + 1, 8)).getextrema() == (255, 255) for x in range(100))

    assert [filled(time) for time in ["0", "9.9", "10"]] == [25, 25, 75]


def test_a_spinner_does_not_wear_e_paper():
    done = vitrine("bench", "spinner", "--size", "296x128", "--format", "mono", "--frame-interval", "1", "--json")
    assert json.loads(done.stdout)["painted_frames"] <= 1
