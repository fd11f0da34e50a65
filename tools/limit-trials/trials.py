"""For each stated limit, inputs that reach it in different ways."""

import itertools
import os
import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

MIB = 1 << 20
RENDER = "vitrine render scene.yaml --size 320x240 -o out.png"


@dataclass
class Trial:
    title: str
    limit: int
    refusal: str
    """Part of the message for input past the limit."""
    prepare: Callable[[Path, int], str]
    """Writes input of some size into a folder, and returns the line of shell that uses it."""


def scene(text: Callable[[int], str], script: str = "") -> Callable[[Path, int], str]:
    def prepare(folder: Path, size: int) -> str:
        (folder / "scene.yaml").write_text(text(size))
        (folder / "play.script").write_text(script)
        return f"{RENDER} --script play.script"

    return prepare


def filled(size: int, start: str, piece: Callable[[int], str], end: str = "") -> str:
    """Return as many pieces as fit in so many bytes, and spaces after them."""
    pieces, room = [], size - len(start) - len(end)
    for text in map(piece, itertools.count()):
        if len(text) > room:
            break
        pieces.append(text)
        room -= len(text)
    return start + "".join(pieces) + end + " " * room


def file_trial(what: str, start: str, piece: Callable[[int], str], end: str = "") -> Trial:
    return Trial(f"8 MiB of {what}", 8 * MIB, "8 MiB", scene(lambda size: filled(size, start, piece, end)))


def layer_trial(what: str, layer: Callable[[int], str], head: str = "", script: str = "") -> Trial:
    def text(count: int) -> str:
        return f"values: {{level: 1, state: booting}}\n{head}\nsublayers:\n" + "".join(
            f"- {{{layer(n)}}}\n" for n in range(count)
        )

    return Trial(f"100,000 {what}", 100_000, "100,000", scene(text, script))


def nesting_trial(what: str, outer: str, innermost: str = "backgroundColor: red") -> Trial:
    """`outer` holds the next layer at `@`."""

    def text(depth: int) -> str:
        before, after = f"{{{outer}}}".split("@")
        return "sublayers: " + before * (depth - 1) + f"{{{innermost}}}" + after * (depth - 1)

    return Trial(f"128 nested {what}", 128, "128", scene(text))


def text_trial(what: str, piece: str, keys: str = "isWrapped: true") -> Trial:
    def text(size: int) -> str:
        words = piece * (size // len(piece.encode()))
        words = (words + "x" * (size - len(words.encode()))).replace("\n", "\\n")
        return f'sublayers: [{{type: text, fontSize: 12, {keys}, text: "{words}"}}]'

    return Trial(f"64 KiB of {what}", 64 << 10, "64 KiB", scene(text))


def members_trial(what: str, start: str, member: Callable[[int], str], end: str) -> Trial:
    return Trial(f"256 {what}", 256, "256", scene(lambda count: start + ", ".join(map(member, range(count))) + end))


def script_trial(title: str, limit: int, refusal: str, text: Callable[[int], str]) -> Trial:
    def prepare(folder: Path, size: int) -> str:
        (folder / "play.script").write_text("scene spinner\n" + text(size))
        return "vitrine test . --update"

    return Trial(title, limit, refusal, prepare)


def picture(ending: str, size: Callable[[int], tuple[int, int]]) -> Callable[[Path, int], str]:
    def prepare(folder: Path, count: int) -> str:
        Image.linear_gradient("L").resize(size(count), Image.Resampling.NEAREST).save(folder / f"picture.{ending}")
        return RENDER.replace("scene.yaml", f"picture.{ending}")

    return prepare


def padded(name: str, make: Callable[[Path], object], text: str) -> Callable[[Path, int], str]:
    def prepare(folder: Path, size: int) -> str:
        make(folder / name)
        os.truncate(folder / name, size)
        return scene(lambda _: text)(folder, size)

    return prepare


def frames(folder: Path, count: int) -> str:
    (folder / "frames").mkdir()
    for number in range(count):
        Image.new("L", (64, 64), number % 256).save(folder / f"frames/{number}.png")
    return scene(lambda _: "frames: frames")(folder, count)


def extending(folder: Path, depth: int) -> str:
    for level in range(depth):
        (folder / f"{level}.yaml").write_text(f"extends: {level + 1}.yaml\nsublayers: [{{backgroundColor: red}}]")
    (folder / f"{depth}.yaml").write_text("backgroundColor: tan")
    return RENDER.replace("scene.yaml", "0.yaml")


def command(folder: Path, size: int) -> str:
    (folder / "line").write_text(filled(size - len("set "), "message=", lambda _: "ab ").replace("  ", " x") + "\n")
    return """
        vitrine show status --output offscreen --size 320x240 &
        trap 'vitrine quit; wait' EXIT
        until [ -S socket ]; do sleep 0.1; done
        vitrine set - <line
        vitrine screenshot out.png
    """


def aliases(mebibytes: int) -> str:
    """Written out, each alias is a little under 1 MiB."""
    return f"definitions: [&a '{'x' * (MIB - 100)}', {', '.join(['*a'] * (mebibytes - 1))}]"


def references(count: int) -> str:
    inputs = "".join(f"  v{n}: {n}\n" for n in range(count))
    return f"values:\n{inputs}  all: {' '.join(f'$v{n}' for n in range(count))}"


def states(number: int) -> str:
    """Return a different condition for each number."""
    return ", ".join("ab"[int(bit)] for bit in f"{number:b}")


def spot(number: int) -> str:
    return f"frame: [{number % 317}, {number // 317 % 237}, 3, 3]"


CHANGE = "0.1 set level=5 state=failed\n0.2 end"
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
BOX = "frame: [0, 0, 300, 220], backgroundColor: '#F008'"

TRIALS = [
    file_trial("comments", "opacity: 1\n", lambda _: "# #fff words\n"),
    file_trial("path", "type: shape\npath: M 0 0", lambda n: f" L {n % 311} {n * 7 % 239}"),
    file_trial(
        "dashed curves",
        "type: shape\nstrokeColor: red\nlineDashPattern: [2, 2]\nstrokeEnd: 0.9\npath: M 9 9",
        lambda n: " q 3.25 4.25 8.5 0.25" if n % 2 else " q -3.25 4.25 -8.5 -0.25",
    ),
    file_trial("keyframes", "animation: {keyPath: opacity, values: [", lambda n: f"0.{n % 9}, ", "1]}"),
    file_trial("gradient stops", "type: gradient\ncolors: [", lambda n: f"'#{n % 999:06}', ", "red]"),
    file_trial("values", "values:\n", lambda n: f"  value_number_{n}: {{default: {n}, staleAfter: 9s}}\n"),
    file_trial("conditions", "states: [a, b]\nsublayers:\n- when:\n", lambda n: f"    {states(n)}: {{opacity: 0}}\n"),
    Trial("48 MiB of aliases", 48, "48 MiB", scene(aliases)),
    layer_trial("boxes", lambda n: f"{spot(n)}, backgroundColor: red"),
    layer_trial("boxes with shadows", lambda n: f"{spot(n)}, backgroundColor: red, shadowOpacity: 1"),
    layer_trial("texts", lambda n: f"{spot(n)}, type: text, fontSize: 9, text: '{n}'"),
    layer_trial("radii that are shares", lambda n: f"{spot(n)}, backgroundColor: red, cornerRadius: 50%"),
    layer_trial("rows of a stack", lambda _: "height: 1, backgroundColor: red", "type: stack"),
    layer_trial("layers that follow a value", lambda n: f"{spot(n)}, backgroundColor: red, scale: $level", "", CHANGE),
    layer_trial("widths that follow a value", lambda _: "width: $level, height: 1, backgroundColor: red", "", CHANGE),
    layer_trial(
        "layers that follow a state", lambda n: f"{spot(n)}, backgroundColor: red, visibleIn: failed", "", CHANGE
    ),
    Trial(
        "100,000 replicas",
        100_000,
        "100,000",
        scene(lambda n: f"sublayers: {{type: replicator, instanceCount: {n - 1}, sublayers: {{{spot(0)}}}}}"),
    ),
    nesting_trial("groups", f"{BOX}, opacity: 0.99, sublayers: @"),
    nesting_trial("clips", f"{BOX}, cornerRadius: 9, masksToBounds: true, sublayers: @"),
    nesting_trial("masks", f"{BOX}, mask: @"),
    nesting_trial("shadows", f"{BOX}, shadowOpacity: 1, sublayers: @"),
    nesting_trial("offscreens", f"{BOX}, shouldRasterize: true, sublayers: @"),
    nesting_trial("stacks", "type: stack, sublayers: [@, {type: text, text: a}]", "type: text, text: a"),
    text_trial("one line", "word ", "isWrapped: false"),
    text_trial("words", "word "),
    text_trial("one word", "w"),
    text_trial("lines", "a\n"),
    text_trial("both directions", "a \u05d0 "),
    text_trial("accents on one letter", "\u0301"),
    text_trial("truncated text", "word ", "truncationMode: middle"),
    Trial("64 KiB of command", 64 << 10, "64 KiB", command),
    Trial("2,331 bytes of QR code", 2331, "2,331", scene(lambda n: f"sublayers: {{type: qrCode, text: {'a' * n}}}")),
    Trial("16 scenes that extend", 16, "16 deep", extending),
    Trial(
        "16 values that follow",
        16,
        "16 deep",
        scene(lambda n: "values:\n" + "".join(f"  v{i}: $v{i + 1}\n" for i in range(n - 1)) + f"  v{n - 1}: 1"),
    ),
    Trial("1,000 values that one reads", 1000, "limit of 1000", scene(references)),
    members_trial("animations", "animations: [", lambda _: "{keyPath: opacity, to: 0}", "]"),
    members_trial("rings", "type: activityRings\nrings: [", lambda _: "{progress: 0.5}", "]"),
    members_trial("results", "values: {v: 0}\nopacity: {value: $v, to: [", lambda n: f"0.{n}", "]}"),
    members_trial("states", "states: [", lambda n: f"s{n}", "]"),
    Trial("16,384 pixels of PNG a side", 16_384, "16384", picture("png", lambda n: (n, 64))),
    Trial("64 megapixels of PNG", 8192, "64 megapixels", picture("png", lambda n: (8192, n))),
    Trial("64 megapixels of JPEG", 8192, "64 megapixels", picture("jpg", lambda n: (8192, n))),
    Trial("64 megapixels of output", 8192, "64 megapixels", lambda _, n: f"vitrine render status --size 8192x{n} -o a"),
    Trial("10,000 frames", 10_000, "10000 frames", frames),
    Trial(
        "256 MiB of picture file",
        256 * MIB,
        "256 MiB",
        padded("a.png", lambda path: Image.new("L", (8, 8)).save(path), "contents: a.png"),
    ),
    Trial(
        "128 MiB of font file",
        128 * MIB,
        "128 MiB",
        padded("a.ttf", lambda path: shutil.copy(FONT, path), "{type: text, font: a.ttf, text: a}"),
    ),
    script_trial("An hour of script", 3600, "3600", lambda seconds: f"{seconds} snapshot"),
    script_trial(
        "16 MiB of script",
        16 * MIB - len("scene spinner\n"),
        "16 MiB",
        lambda size: filled(size, "", lambda n: f"{n // 1000 / 100} set message=Step number {n}\n"),
    ),
    script_trial("100 sizes of a script", 100, "100 sizes", lambda n: "".join(f"size {64 + i}x64\n" for i in range(n))),
    script_trial(
        "1,000 ignored regions", 1000, "1,000", lambda n: "".join(f"ignore 1x400+{i % 700}+0\n" for i in range(n))
    ),
]
