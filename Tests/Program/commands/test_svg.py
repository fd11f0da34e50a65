"""SVG through the command line. The pictures that it must match are librsvg's."""

import base64
import gzip
import io
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageFilter

from support.program import decode, render, vitrine
from support.svg import FEATURES, document

BACKGROUND = (120, 130, 150)
SQUARE = '<rect x="20" y="20" width="60" height="60" {}/>'
BLUE = document(SQUARE.format('fill="#05c"'))


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def save(name, contents):
    with open(name, "wb") as file:
        file.write(contents.encode() if isinstance(contents, str) else contents)
    return name


def scene(keys=""):
    layer = f"{{type: image, frame: [0, 0, 100%, 100%], contents: a.svg, {keys}}}"
    return save("scene.yaml", f"backgroundColor: rgb{BACKGROUND}\nsublayers: [{layer}]")


def draw(svg, keys=""):
    save("a.svg", svg)
    return render(scene(keys), "--size", "200x200")


def librsvg():
    command = ["rsvg-convert", "-w", "200", "-h", "200", "-b", f"rgb{BACKGROUND}", "a.svg"]
    return decode(subprocess.run(command, capture_output=True, check=True).stdout)


def strays(first, second):
    """Count the pixels of either picture that lie over 12 levels outside the range of the other's 3x3 around them."""
    worst = np.zeros(first.size[::-1], int)
    for own, other in ((first, second), (second, first)):
        low, high = (np.asarray(other.filter(kind(3)), int) for kind in (ImageFilter.MinFilter, ImageFilter.MaxFilter))
        worst = np.maximum(worst, np.maximum(low - np.asarray(own), np.asarray(own) - high).max(axis=2))
    return int((worst > 12).sum())


def problems(svg, status=1):
    return vitrine("check", save("a.svg", svg), status=status).stderr.decode()


def png(colour, size=(4, 4)):
    file = io.BytesIO()
    Image.new("RGBA", size, colour).save(file, "PNG")
    return file.getvalue()


@pytest.mark.parametrize("name", FEATURES)
def test_a_feature_is_drawn_as_librsvg_draws_it(name):
    ours = draw(document(FEATURES[name]))
    assert strays(ours, Image.new("RGB", ours.size, BACKGROUND)) > 1000
    assert strays(ours, librsvg()) <= 30
    assert vitrine("check", "a.svg").stderr == b""


@pytest.mark.parametrize(
    ("inside", "plain"),
    [
        ("<style>:root { --a: #05c; --b: var(--a) }</style>" + SQUARE.format('style="fill: var(--b)"'), 'fill="#05c"'),
        (SQUARE.format('fill="var(--missing, #05c)"'), 'fill="#05c"'),
        # CSS Color 4 gives this pair as an example of one colour in both spaces.
        (SQUARE.format('fill="color(display-p3 0.43313 0.50108 0.37950)"'), 'fill="rgb(41.587%, 50.367%, 36.664%)"'),
        (SQUARE.format('fill="#05c icc-color(print, 1, 0.6, 0, 0)"'), 'fill="#05c"'),
        (
            SQUARE.format('style="transform: rotate(0.125turn); transform-origin: center"'),
            'transform="rotate(45 50 50)"',
        ),
        (
            SQUARE.format('style="transform: scale(0.5); transform-box: fill-box; transform-origin: right top"'),
            'transform="translate(40 10) scale(0.5)"',
        ),
        (SQUARE.format('stroke="red" pathLength="8" stroke-dasharray="1"'), 'stroke="red" stroke-dasharray="30"'),
        (
            '<mask id="m" style="mask-type: alpha"><path d="M0 0h100v100H0z"/></mask>'
            + SQUARE.format('mask="url(#m)"'),
            "",
        ),
    ],
)
def test_what_this_librsvg_lacks_equals_its_plain_spelling(inside, plain):
    assert draw(document(inside)) == draw(document(SQUARE.format(plain)))


@pytest.mark.parametrize(
    ("inside", "plain"),
    [
        (
            '<clipPath id="c"><circle cx="35" cy="50" r="30"/><circle cx="65" cy="50" r="30"/></clipPath>'
            '<path d="M0 0h100v100H0z" clip-path="url(#c)"/>',
            '<circle cx="35" cy="50" r="30"/><circle cx="65" cy="50" r="30"/>',
        ),
        (
            '<clipPath id="a"><circle cx="65" cy="50" r="30"/></clipPath>'
            '<clipPath id="c" clip-path="url(#a)"><circle cx="35" cy="50" r="30"/></clipPath>'
            '<path d="M0 0h100v100H0z" clip-path="url(#c)"/>',
            '<path d="M50 24.02a30 30 0 0 1 0 51.96a30 30 0 0 1 0-51.96"/>',
        ),
        (
            '<symbol id="s" viewBox="0 0 6 6"><circle cx="3" cy="3" r="9"/></symbol>'
            '<use href="#s" x="20" y="20" width="60" height="60"/>',
            SQUARE.format(""),
        ),
        (
            '<filter id="f" width="2" height="2"><feDropShadow dx="8" dy="5" flood-color="#a0c"/></filter>'
            + SQUARE.format('filter="url(#f)"'),
            '<filter id="f" width="2" height="2" color-interpolation-filters="sRGB">'
            '<feGaussianBlur stdDeviation="2"/></filter>'
            + SQUARE.format('filter="url(#f)" fill="#a0c" transform="translate(8 5)"')
            + SQUARE.format(""),
        ),
    ],
)
def test_what_this_librsvg_draws_wrongly_matches_its_picture_of_a_plain_spelling(inside, plain):
    ours = draw(document(inside))
    save("a.svg", document(plain))
    assert strays(ours, librsvg()) <= 30


@pytest.mark.parametrize(
    "saved",
    [
        b"\xef\xbb\xbf" + BLUE.replace("\n", "\r\n").encode(),
        ('<?xml version="1.0" encoding="UTF-16"?>' + BLUE).encode("utf-16"),
        b"\xfe\xff" + BLUE.encode("utf-16-be"),
        ('<?xml version="1.0" encoding="ISO-8859-1"?><!-- Größe -->' + BLUE).encode("latin-1"),
        '\n  <?xml version="1.0"?>' + BLUE,
        f"<!-- {'A long licence. ' * 1000} -->" + BLUE,
        '<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd" [<!ENTITY c "#05c">]>'
        + document(SQUARE.format('fill="&c;"')),
        '<svg viewBox="0,0,100,100"><defs>'
        + SQUARE.format('id="s" fill="#05c"')
        + '</defs><use xlink:href="#s"/></svg>',
        BLUE.replace("<svg xmlns", "<s:svg xmlns:s").replace("</svg", "</s:svg").replace("<rect", "<s:rect"),
        document('<editor:view><rect width="9" height="9"/></editor:view>' + SQUARE.format('fill="#05c"')),
        document(SQUARE.format('fill="#05c"'), 'width="100" height="100px"'),
        document(SQUARE.format('fill="#05c"'), 'width="100%" height="3cm" viewBox="0 0 100 100"'),
        document(SQUARE.format('fill="#05c"'), 'width="100" height="100" style="width: 100%; height: auto"'),
        document(SQUARE.format('fill="#05c"'), 'viewBox="0 0 100 100" transform="scale(-1 1)"'),
        gzip.compress(BLUE.encode()),
    ],
    ids=lambda saved: None,
)
def test_a_file_as_it_is_really_saved_equals_a_clean_one(saved):
    assert draw(saved) == draw(BLUE)
    assert vitrine("check", "a.svg").stderr == b""


def test_artwork_keeps_its_proportions_and_is_clipped_to_its_box():
    picture = draw(document('<rect x="-99" y="-99" width="300" height="300" fill="#05c"/>', 'viewBox="5 5 20 10"'))
    inside = np.asarray(picture)[:, :, 2] == 0xCC
    assert inside[50:150].all() and inside.sum() == 200 * 100


@pytest.mark.parametrize("root", ["", 'width="100%" height="100%"'])
def test_percentages_in_a_file_with_no_size_are_shares_of_its_content(root):
    inside = """<rect width="100%" height="100%" fill="#fc0"/><circle cx="50%" cy="50%" r="60" fill="#c00"/>
        <rect x="300" y="300" width="100" height="100" fill="#05c"/>"""
    unsized = draw(document(inside, root))
    assert unsized == draw(document(inside, 'viewBox="0 0 400 400"'))
    assert strays(unsized, librsvg()) == 0


def test_a_file_that_is_the_scene_fills_the_screen():
    save("a.svg", document('<rect width="2" height="2" fill="#05c"/>', 'viewBox="0 0 2 2"'))
    inside = np.asarray(render("a.svg", "--size", "300x100"))[:, :, 2] == 0xCC
    assert inside[:, 100:200].all() and inside.sum() == 100 * 100


def test_pictures_are_read_from_data_and_from_the_files_folder(folder):
    (folder / "parts").mkdir()
    save("parts/a b.png", png("red"))
    data = base64.encodebytes(png("lime", (2, 1))).decode()
    inner = base64.b64encode(BLUE.encode()).decode()
    picture = draw(
        document(
            f"""<image href="parts/a%20b.png" width="50" height="50"/>
            <image xlink:href="data:image/png;base64,{data}" x="50" width="50" height="50"/>
            <image href="data:image/svg+xml;base64,{inner}" y="50" width="50" height="50"/>"""
        )
    )
    points = [(50, 50), (150, 50), (150, 10), (50, 150)]
    assert [picture.getpixel(point) for point in points] == [(255, 0, 0), (0, 255, 0), BACKGROUND, (0, 0x55, 0xCC)]


def test_nothing_outside_the_files_folder_is_opened(folder):
    (folder / "logo").mkdir()
    save("secret.png", png("red"))
    (folder / "logo/link.png").symlink_to(folder / "secret.png")
    addresses = ["../secret.png", "%2E%2E/secret.png", folder / "secret.png", f"file://{folder}/secret.png", "link.png"]
    inside = "\n".join(f'<image href="{address}" width="100" height="100"/>' for address in addresses)
    inside += '\n<text>&e;</text>\n<use href="../secret.svg#a"/>\n<style>@import "../secret.css";</style>'
    save("logo/a.svg", '<!DOCTYPE svg [<!ENTITY e SYSTEM "../secret.png">]>' + document(inside))
    lines = vitrine("check", "logo/a.svg", status=1).stderr.decode().splitlines()
    assert [line.split(":")[1] for line in lines] == [str(number) for number in range(2, 10)]
    assert render("logo/a.svg").getextrema() == ((0, 0),) * 3


@pytest.mark.parametrize(
    ("inside", "message"),
    [
        ('<clipPath id="c"><g/></clipPath><circle r="5" clip-path="url(#c)"/>', "<g> cannot be part of a clipPath"),
        ('<circle r="5" style="r: calc(1px + 2px)"/>', "is not understood"),
        ('<filter id="f"><feOffset in="FillPaint"/></filter><circle r="5" filter="url(#f)"/>', "<feOffset>"),
        ('<circle r="5" shape-rendering="crispEdges"/>', "crispEdges"),
        ('<circle id="c" r="5"/><use href="#c" style="--a: red"/>', "do not pass through <use>"),
        ('<text direction="rtl">a</text>', "without its direction"),
        ('<g style="text-transform: uppercase"><text>a</text></g>', "without its text-transform"),
        ('<text font-variant="small-caps" word-spacing="0px">a</text>', "without its font-variant"),
        ('<text word-spacing="3">a b</text>', "without its word-spacing"),
        ("<text>\u05d0<tspan>\u05d1</tspan></text>", "from right to left"),
        ('<text font-family="Unheard Of, serif">a</text>', "not installed, so the text is drawn in DejaVu Serif"),
        ('<text font-family="Droid Sans Fallback" font-weight="bold">\u4e00</text>', "not installed in bold"),
        ('<circle r="5" style="scale: 2"/>', 'scale "2"'),
        ('<circle r="5" style="rotate: 9deg"/>', 'rotate "9deg"'),
        ('<g image-rendering="pixelated"/>', "pixelated"),
        (
            '<linearGradient id="g" color-interpolation="linearRGB"><stop/><stop offset="1" stop-color="red"/>'
            '</linearGradient><circle r="5" fill="url(#g)"/>',
            "linearRGB",
        ),
        ("<foreignObject/>", "<foreignObject> is not drawn"),
        ('<g><animate attributeName="opacity"/></g>', "<animate> is not drawn"),
        ('<circle r="5"><animateTransform/></circle>', "<animateTransform> is not drawn"),
        ('<path d="M0 0h9v9z" marker-end="url(#m)"/>', "markers are not drawn"),
        ('<path d="M0 0h9v9L7"/>', "the path is drawn only up to a mistake"),
        ('<filter id="f"><feTurbulence/></filter><circle r="5" filter="url(#f)"/>', "<feTurbulence>"),
        (
            '<filter id="f"><feOffset dx="1"/><feComposite in2="SourceGraphic" operator="arithmetic" k2="1" k3="-1"/>'
            '</filter><circle r="5" fill="#f008" filter="url(#f)"/>',
            "only roughly drawn",
        ),
        ('<circle r="5" fill="url(#gone)"/>', 'no element has the id "gone"'),
        ('<circle r="5" fill="bleu"/>', 'fill "bleu" is not understood'),
        ('<g id="a"><use href="#a"/></g>', "refers to itself"),
        ('<text font-family="Unheard Of">a</text>', 'the font "Unheard Of" is not installed'),
        ("<text><textPath>a</textPath></text>", "<textPath> is not drawn"),
        ("<style>@keyframes spin { to { opacity: 0 } }</style>", "@keyframes"),
    ],
)
def test_check_names_what_is_not_drawn_with_its_line(inside, message):
    svg = document(SQUARE.format('fill="#05c"') + "\n" + inside)
    (line,) = problems(svg).splitlines()
    assert line.startswith("a.svg:3:") and message in line
    assert draw(svg).getpixel((100, 100)) == (0, 0x55, 0xCC)


def test_a_path_is_drawn_up_to_its_mistake():
    assert draw(document('<path d="M20 20h60v60h-60zM1 1L" fill="#05c"/>')) == draw(BLUE)


def doubling(template, levels=40):
    return "".join(template.format(level, level + 1) for level in range(levels))


@pytest.mark.parametrize(
    ("svg", "cause"),
    [
        (BLUE[:-20], "Damaged SVG: at line 2, the file ends too soon"),
        (document("<g></a>"), "Damaged SVG: at line 2, mismatched tag"),
        ('<?xml version="1.0" encoding="windows-1252"?>' + BLUE, "save it as UTF-8"),
        (document("<title>Größe</title>").encode("cp1252"), "save it as UTF-8"),
        ("<rss/>", "not an SVG"),
        (document("", ""), "has no size"),
        (document("<g>" * 70 + "</g>" * 70), "nest more than 64 deep"),
        (document(doubling('<use id="{0}" href="#{1}"/>', 70)), "nest more than 64 deep"),
        (document(doubling('<g id="{0}"><use href="#{1}"/><use href="#{1}"/></g>', 28)), "too many steps"),
        (
            document(doubling('<g id="{0}"><use href="#{1}"/><use href="#{1}"/></g>', 28) + '<circle id="28" r="5"/>'),
            "too large",
        ),
        (
            document(
                '<filter id="f">'
                + '<feOffset result="a"/><feBlend in2="a"/>' * 40
                + "</filter>"
                + SQUARE.format('filter="url(#f)"')
            ),
            "more than 50000 shapes",
        ),
        (
            "<!DOCTYPE svg ["
            + doubling('<!ENTITY e{0} "&e{1};&e{1};">')
            + '<!ENTITY e40 "ha">]>'
            + document('<g id="&e0;"/>'),
            "its entities grow past the limit",
        ),
        (
            document(
                "<style>svg {" + doubling("--v{0}: var(--v{1}) var(--v{1});") + "--v40: 1; fill: var(--v0)}</style>"
            ),
            "too many steps",
        ),
        (gzip.compress(b"<svg>" + b" " * (40 << 20)), "32 MiB"),
    ],
    ids=lambda value: value if len(value) < 40 else "",
)
def test_a_bad_file_is_refused_with_its_cause(svg, cause):
    assert cause in problems(svg)


def test_the_tint_colours_current_colour_and_leaves_the_rest():
    svg = document(SQUARE.format('fill="currentColor" stroke="#05c" stroke-width="10"'))
    assert draw(svg, "tintColor: red") == draw(svg.replace("currentColor", "red"))
    assert draw(svg) == draw(svg.replace("currentColor", "black"))


def test_the_tint_replaces_a_pictures_one_colour():
    red = draw(BLUE.replace("#05c", "red"))
    assert draw(BLUE, "tintColor: red") == red
    marked = BLUE.replace("<rect", '<rect width="9" height="9" fill="lime" opacity="0"/><rect')
    assert draw(marked, "tintColor: red") == red
    assert strays(draw(png((0, 80, 200, 128)), "tintColor: red"), draw(png((255, 0, 0, 128)))) == 0
    two_colours = document(SQUARE.format('fill="#05c" stroke="black"'))
    assert draw(two_colours, "tintColor: red") == draw(two_colours)
    assert b"takes no tint" in vitrine("check", scene("tintColor: red"), status=1).stderr


def test_the_tint_replaces_what_is_one_colour_to_the_eye():
    two_blacks = document(
        '<rect width="100" height="100" fill="white" opacity="0.01"/><circle cx="30" cy="50" r="20" fill="#231f20"/>'
        '<circle cx="70" cy="50" r="20"/>'
    )
    save("a.svg", two_blacks.replace("#231f20", "#147").replace('r="20"/>', 'r="20" fill="#147"/>'))
    logo = Image.open(io.BytesIO(subprocess.check_output(["rsvg-convert", "-w", "333", "a.svg"])))
    file = io.BytesIO()
    logo.resize((100, 100), Image.Resampling.LANCZOS).quantize(16).save(file, "PNG")
    data = base64.b64encode(file.getvalue()).decode()
    wrapped = document(f'<image href="data:image/png;base64,{data}" width="100" height="100"/>')
    for picture in (two_blacks, file.getvalue(), wrapped):
        tinted = draw(picture, "tintColor: red")
        assert all(tinted.getpixel((x, 100)) >= (250,) for x in (60, 140))


@pytest.mark.parametrize("theme", ["spinner", "retro", "rings", "bgrt", "update"])
def test_a_theme_shows_a_logo_that_has_the_colour_of_its_background(theme):
    def shown(logo, *values):
        sets = [word for value in (f"logo={save('logo', logo)}", *values) for word in ("--set", value)]
        return render(theme, "--size", "320x240", *sets)

    def square(fill):
        return document(SQUARE.format(f'fill="{fill}"'))

    for dark in ("black", "#231f20", "currentColor"):
        assert strays(shown(square(dark)), shown(square("white"))) == 0
    assert strays(shown(square("white"), "background=#fafafa"), shown(square("black"), "background=#fafafa")) == 0
    assert strays(shown(png((0, 0, 0, 200))), shown(png((255, 255, 255, 200)))) == 0
    assert strays(shown(square("black"), "logoColor=red"), shown(square("red"))) == 0


def test_a_picture_that_can_be_seen_or_has_no_outline_keeps_its_colours():
    badge = document(SQUARE.format('fill="currentColor" stroke="white" stroke-width="10"'))
    for picture in (BLUE, badge, png((0, 0, 0, 255))):
        assert draw(picture, "legibleOn: black") == draw(picture)


def test_alignment_baseline_places_text_as_dominant_baseline_does():
    text = '<text y="50" font-size="40" {}>Ag</text>'
    middle = draw(document(text.format('alignment-baseline="middle"')))
    assert middle == draw(document(text.format('dominant-baseline="middle"'))) != draw(document(text.format("")))
