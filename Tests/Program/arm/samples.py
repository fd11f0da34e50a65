"""Seeded scenes, artwork and pictures that are hard on a processor of 32 bits."""

import random
import re
import sys
from pathlib import Path

from support import debian

SUPPORT = Path(__file__).parents[3] / "tools/support"
NUMBERS = ("0", "0.001", "300", "-700", "40000", "70000", "-3000000", "2147483648", "4294967297", "1e12")


def seeds(target: str, folder: Path) -> list[bytes]:
    """Return what a target of the fuzzer starts from."""
    if target == "picture":
        debian.run(sys.executable, SUPPORT / "picture_seeds.py", folder / target / "seeds")
    else:
        debian.run(sys.executable, SUPPORT / "fuzz_seeds.py", target, folder / target)
    return [path.read_bytes() for path in sorted((folder / target / "seeds").iterdir())]


def with_extreme_numbers(text: bytes, choose: random.Random) -> bytes:
    for _ in range(choose.randint(1, 3)):
        found = choose.choice(list(re.finditer(rb"(?<![#\w.])\d+(?:\.\d+)?", text)))
        text = text[: found.start()] + choose.choice(NUMBERS).encode() + text[found.end() :]
    return text


def damaged(data: bytes, choose: random.Random) -> bytes:
    """Write a large number over four bytes. Sizes and offsets are mostly near one end of a file."""
    place = choose.randrange(min(len(data) - 4, 100))
    place = choose.choice((place, place, len(data) - 4 - place, choose.randrange(len(data) - 4)))
    word = choose.choice((0xFFFFFFFF, 0x7FFFFFFF, 0x80000000, 0x7FFFFFF0, 0xFFFFFFF0, 0x40000000))
    return data[:place] + word.to_bytes(4, choose.choice(("big", "little"))) + data[place + 4 :]


def random_scene(choose: random.Random) -> bytes:
    """Return layers for a screen of 160x120. Many are far larger than that, so that only an edge crosses it."""

    def color() -> str:
        return f"'#{choose.getrandbits(24):06x}{choose.choice(('ff', 'ff', '80'))}'"

    def layer(depth: int) -> str:
        reach = choose.choice((40, 40, 100, 300, 3000, 100_000, 3_000_000))

        def number(low: float = 0) -> str:
            return f"{choose.uniform(low * reach, reach):.2f}"

        def point() -> str:
            near = f"{choose.uniform(0, 160):.2f} {choose.uniform(0, 120):.2f}"
            return choose.choice((near, f"{number(-1)} {number(-1)}"))

        path = f"M {point()} L {point()} C {point()} {point()} {point()} L {point()}"
        shape = f"type: shape, path: {path}, strokeColor: {color()}"
        pen = choose.choice((2, 5, 13, 90))
        kind = choose.choice(("axial", "radial", "conic"))
        content = choose.choice(
            (
                f"backgroundColor: {color()}, cornerRadius: {number()}",
                f"borderColor: {color()}, borderWidth: {pen}, cornerRadius: {number()}",
                f"{shape}, fillColor: {color()}, lineWidth: {pen}",
                f"{shape}, fillColor: none, lineWidth: {pen}, lineCap: round, lineJoin: round",
                f"type: gradient, gradientType: {kind}, colors: [{color()}, {color()}, {color()}]",
                f"type: text, text: Wäg 0é, fontSize: {choose.choice((9, 30, 180, 900))}",
                "type: image, contents: ../picture.png",
                f"type: ring, value: {choose.random():.2f}",
            )
        )
        effects = (
            f"transform: {{rotation: {choose.uniform(-180, 180):.1f}deg, scale: {choose.choice((0.3, 1, 1, 7))}}}",
            f"shadowOpacity: 1, shadowRadius: {choose.choice((1, 9, 200))}, shadowOffset: [{number(-1)}, {number(-1)}]",
            f"filters: [{{gaussianBlur: {choose.choice((1, 6, 150))}}}]",
            *("opacity: 0.7", "masksToBounds: true", "shouldRasterize: true"),
        )
        frame = f"frame: [{choose.uniform(-20, 120):.2f}, {choose.uniform(-20, 90):.2f}, {number()}, {number()}]"
        keys = [content, frame, *(effect for effect in effects if choose.random() < 0.25)]
        if depth and choose.random() < 0.3:
            keys.append(f"sublayers: [{layer(depth - 1)}]")
        return "{" + ", ".join(keys) + "}"

    return ("sublayers:\n" + "".join(f"- {layer(2)}\n" for _ in range(3))).encode()
