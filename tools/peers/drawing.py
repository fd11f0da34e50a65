"""What the everyday scenes' hand-made methods share: curves, paths, text and sprites."""

import functools
from collections.abc import Callable, Iterable
from math import cos, sin
from pathlib import Path
from typing import Any

import yaml

import bitmaps
from recorder import BLIT, CLIP, CURVE, LINE, MOVE, RECT, SCALE, H, Recorder, W
from scenes import box

FOLDER = Path(__file__).resolve().parent / "everyday"
ASCENT, LINE_HEIGHT = 0.928, 1.164
"""DejaVu Sans's, in ems."""

Rect = tuple[int, int, int, int]
Point = tuple[float, float]
Transform = Callable[[float, float], Point]


@functools.cache
def source(name: str) -> Any:
    return yaml.safe_load((FOLDER / f"{name}.yaml").read_text())


def ease(time: float, x1: float = 0.25, y1: float = 0.1, x2: float = 0.25, y2: float = 1) -> float:
    """A cubic timing function. The default is that of implicit animations."""

    def cubic(first: float, second: float, s: float) -> float:
        return 3 * (1 - s) ** 2 * s * first + 3 * (1 - s) * s * s * second + s**3

    if not 0 < time < 1:
        return float(time >= 1)
    low, high = 0.0, 1.0
    for _ in range(40):
        middle = (low + high) / 2
        low, high = (middle, high) if cubic(x1, x2, middle) < time else (low, middle)
    return cubic(y1, y2, low)


def there_and_back(passes: float) -> float:
    return 1 - abs(passes % 2 - 1)


def placed(x: float, y: float, angle: float = 0, scale: float = 1, about: Point = (0, 0)) -> Transform:
    """Turns and scales about a point, and puts that point at (x, y)."""
    a, b = scale * cos(angle), scale * sin(angle)
    return lambda u, v: (x + a * (u - about[0]) - b * (v - about[1]), y + b * (u - about[0]) + a * (v - about[1]))


def points_of(data: str) -> list[Point]:
    numbers = [float(word) for word in data.split() if not word.isalpha()]
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def outline(data: str, transform: Transform) -> list[float]:
    """The arguments of PATH for SVG path data that has only M, L and C, with spaces between all its words."""
    points = iter(points_of(data))
    result: list[float] = []
    for letter in filter(str.isalpha, data.split()):
        result.append({"M": MOVE, "L": LINE, "C": CURVE}[letter])
        for _ in range(3 if letter == "C" else 1):
            result += transform(*next(points))
    return result


def around(points: Iterable[Point], margin: float = 1) -> Rect:
    """The pixels of the screen that are near the points."""
    xs, ys = zip(*points, strict=True)
    return box(min(xs) - margin, min(ys) - margin, max(xs) + margin, max(ys) + margin)


def write(d: Recorder, string: str, size: int, colour: int, x: float, top: float) -> None:
    """Draws a line of text from glyph sprites, kerned, and each at the nearest pixel."""
    for char, following in zip(string, string[1:] + " ", strict=True):
        pixels, left, above, _ = bitmaps.glyph(char, size, colour)
        if pixels is not None:
            d.sprite(pixels, round(x) + left, round(top + ASCENT * size) + above)
        x += (bitmaps.advance(char + following) - bitmaps.advance(following)) * size


def stamp(d: Recorder, image: int, x: int, y: int, opacity: float = 1) -> None:
    """Draws as much of an image as is on the screen."""
    width, height = d.sizes[image]
    left, top, w, h = box(x, y, x + width, y + height)
    if opacity < 1:
        d(SCALE, image, x, y, width, height, opacity)
    elif w > 0 and h > 0:
        d(BLIT, image, left - x, top - y, w, h, left, top)


def erase(d: Recorder, colour: int, rect: Rect, is_first: bool) -> None:
    """Fills a rectangle, or in the first frame the whole screen."""
    d.fill(colour, RECT, *((0, 0, W, H) if is_first else rect))


def in_bands(d: Recorder, rect: Rect, method: str, draw: Callable[[Rect], None]) -> None:
    """Draws a rectangle whole, or with the method "bands" in strips that stay in the processor's cache."""
    x, y, w, h = rect
    step = 32 if method == "bands" else h
    for top in range(y, y + h, step):
        band = (x, top, w, min(step, y + h - top))
        d(CLIP, *band)
        draw(band)
    d(CLIP, 0, 0, W, H)
