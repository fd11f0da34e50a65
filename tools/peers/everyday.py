"""The peers' hand-made methods for the scenes in everyday/. WORKLOADS.md has the rules."""

import json
from collections.abc import Iterator
from functools import partial
from math import floor, hypot, pi, radians
from xml.etree import ElementTree

import numpy as np

import bitmaps
from drawing import (
    FOLDER,
    LINE_HEIGHT,
    Rect,
    around,
    ease,
    erase,
    in_bands,
    outline,
    placed,
    points_of,
    source,
    stamp,
    there_and_back,
    write,
)
from recorder import (
    BLEND,
    BLIT,
    CLEAR,
    CLIP,
    FRAMES,
    LINE,
    MOVE,
    OPAQUE,
    PATH,
    PATTERN,
    RECT,
    RRECT,
    SCALE,
    SOLID,
    STROKE,
    WHITE,
    H,
    Recorder,
    Scene,
    W,
)
from scenes import arc, box, polar

SCREEN = (0, 0, W, H)
TIMES = [frame / 60 for frame in range(FRAMES)]


def credits(d: Recorder, method: str) -> Iterator[None]:
    lines = source("credits")["values"]["verse"].splitlines() * 10

    def page() -> None:
        d.fill(0x101418, RECT, 0, 0, 1120, 1920)
        for index, line in enumerate(lines):
            write(d, line, 36, 0xD8DEE9, 0, 48 * index + (48 - 36 * LINE_HEIGHT) / 2)

    image = d.cached(page, 1120, 1920)
    d.fill(0x101418, RECT, *SCREEN)
    for t in TIMES:
        yield
        d(BLIT, image, 0, round(1100 * t / 8), 1120, H, 360, 0)


def ticker(d: Recorder, method: str) -> Iterator[None]:
    def strip() -> None:
        d.fill(0x0F172A, RECT, 0, 0, 3000, 58)
        write(d, source("ticker")["values"]["news"] * 2, 56, WHITE, 0, -7)

    image = d.cached(strip, 3000, 58)
    d.sprite(bitmaps.picture(), 0, 0)
    d.fill(0x0F172A, RECT, 0, 980, W, 100)
    for t in TIMES:
        yield
        d(BLIT, image, round(1700 * t / 8), 0, W, 58, 0, 1005)


def wave(d: Recorder, method: str) -> Iterator[None]:
    # The gradient's axis in pixels, which is at right angles to its lines of equal colour.
    slope = np.array([0.8 / 2880, 1 / 600]) / 1.64
    axis = slope / slope.dot(slope)
    for t in TIMES:
        yield
        x = -810 * t / 8
        erase(d, 0x0B1020, (0, 556, W, 148), t == 0)
        d.linear(x, 480, x + axis[0], 480 + axis[1], 0, 0xFF38BDF8, 1, 0xFF6D4AFF)
        d(PATH, *outline(source("wave")["sublayers"][0]["path"], placed(x, 480)))


def petals(d: Recorder, method: str) -> Iterator[None]:
    data = source("petals")["sublayers"][0]["sublayers"][0]["path"]
    for t in TIMES:
        yield
        erase(d, 0x0B1020, (560, 140, 800, 800), t == 0)
        for index in range(36):
            d(SOLID, 0x66FF0078 | round(0xC0 * (1 - 0.02 * index)) << 8)
            d(PATH, *outline(data, placed(960, 540, 2 * pi * (t / 20 + index / 36), about=(400, 400))))


def crossfade(d: Recorder, method: str) -> Iterator[None]:
    def mix(opacity: float, rect: Rect) -> None:
        d.restore(d.image(bitmaps.picture()), *rect)
        d(SCALE, d.image(bitmaps.other_picture()), *SCREEN, opacity)

    for t in TIMES:
        yield
        in_bands(d, SCREEN, method, partial(mix, t / 4))


def spokes(d: Recorder, method: str) -> Iterator[None]:
    data = "M -5 -55 C -5 -61.67 5 -61.67 5 -55 L 5 -33 C 5 -26.33 -5 -26.33 -5 -33"
    rects = [around(placed(960, 540, index * pi / 6)(*point) for point in points_of(data)) for index in range(12)]

    def alone(index: int) -> None:
        d(CLEAR)
        d.fill(WHITE, PATH, *outline(data, placed(960 - rects[index][0], 540 - rects[index][1], index * pi / 6)))

    sprites = [d.cached(partial(alone, index), w, h, False) for index, (_, _, w, h) in enumerate(rects)]
    for t in TIMES:
        yield
        erase(d, 0x101418, (900, 480, 120, 120), t == 0)
        for index, (x, y, _, _) in enumerate(rects):
            opacity = 1 - 0.85 * ((t + 1.1 * index + 1e-9) / 1.2 % 1)
            if method == "sprites":
                stamp(d, sprites[index], x, y, opacity)
            else:
                d(SOLID, round(255 * opacity) << 24 | WHITE)
                d(PATH, *outline(data, placed(960, 540, index * pi / 6)))


def bubbles(d: Recorder, method: str) -> Iterator[None]:
    for t in TIMES:
        yield
        d.fill(0x082F49, RECT, *SCREEN)
        d(SOLID, 0x50BAE6FD)
        for index in range(40):
            for size, seconds in ((30, 9), (56, 7), (90, 5), (140, 4)):
                y = 1180 - 1280 * ((t + 1.37 * index) / seconds % 1)
                d(RRECT, 48 * index, y - size / 2, size, size, size / 2)


def zoom(d: Recorder, method: str) -> Iterator[None]:
    for t in TIMES:
        yield
        growth = 0.2 * t / 4
        d(SCALE, d.image(bitmaps.picture()), -W * growth / 2, -H * growth / 2, W * (1 + growth), H * (1 + growth), 1)


def train(number: int) -> dict[str, str]:
    places = ("Airport", "Harbour Bridge", "University Hospital", "Old Town", "Exhibition Centre")
    return {"id": str(number), "time": f"10:{2 * number:02}", "to": places[number % 5], "platform": str(number % 9 + 1)}


def board(d: Recorder, method: str) -> Iterator[None]:
    def row(number: int) -> None:
        d.fill(0x0B1020, RECT, 0, 0, 1200, 80)
        d.fill(0x1E293B, RRECT, 0, 0, 1200, 72, 12)
        for field, colour, x in (("time", 0xFBBF24, 24), ("to", WHITE, 240), ("platform", WHITE, 1100)):
            write(d, train(number)[field], 40, colour, x, 13)

    rows = [d.cached(partial(row, number), 1200, 80) for number in range(12)]
    d.fill(0x0B1020, RECT, *SCREEN)
    for frame in range(FRAMES):
        yield
        first, since = divmod(frame + 20, 30)
        if first and since == 0:
            rows.append(d.cached(partial(row, first + 11), 1200, 80))
        if frame and not (first and 0 < since <= 15):
            continue
        share = ease(since / 15) if first else 1
        if first:
            for y, image, opacity in ((60, rows[first - 1], 1 - share), (940, rows[-1], share)):
                d.fill(0x0B1020, RECT, 360, y, 1200, 80)
                stamp(d, image, 360, y, opacity)
        for place in range(11 if first else 12):
            stamp(d, rows[first + place], 360, round(60 + 80 * (place + 1 - share)))


def pages(d: Recorder, method: str) -> Iterator[None]:
    def page() -> None:
        d.fill(0xEEF1F6, RECT, *SCREEN)
        for x, y in ((30 + 480 * column, 40 + 350 * row) for column in range(4) for row in range(3)):
            d.sprite(bitmaps.box_shadow(420, 300, 20, 10, 0x0F172A, 0.25), x - 30, y - 24)
            d.fill(WHITE, RRECT, x, y, 420, 300, 20)
            write(d, "Water temperature", 28, 0x64748B, x + 24, y + 24)
            write(d, "21.5 °C", 80, 0x0F172A, x + 24, y + 100)

    images, last = (d.cached(page), d.cached(page)), None
    for t in TIMES:
        yield
        x = round(W * (ease(t - 2.25, 0.42, 0, 0.58, 1) - ease(t - 0.25, 0.42, 0, 0.58, 1)))
        if x != last:
            stamp(d, images[0], x, 0)
            stamp(d, images[1], x + W, 0)
        last = x


def frost(d: Recorder, method: str) -> Iterator[None]:
    sharp, frosted = d.image(bitmaps.picture()), d.image(bitmaps.frosted_picture())
    d.restore(sharp, *SCREEN)
    for t in TIMES:
        yield
        x = 200 + 700 * t / 4
        # Only the pane's two ends change.
        for left, width in ((floor(x) - 4, 46), (floor(x) + 756, 46)) if t else ((200, 800),):
            d(CLIP, left, 240, width, 600)
            d.restore(sharp, left, 240, width, 600)
            d(PATTERN, frosted)
            d(RRECT, x, 240, 800, 600, 40)
        d(CLIP, *SCREEN)


def glow(d: Recorder, method: str) -> Iterator[None]:
    lights = ((100, 100, 0xF43F5E, 500), (1000, 200, 0x22D3EE, -400), (500, 280, 0xA3E635, 200))

    def shine(t: float, rect: Rect) -> None:
        d.fill(0x101030, RECT, *rect)
        d(BLEND, 1)
        for x, y, colour, distance in lights:
            d.sprite(bitmaps.light(colour), round(x + distance * t / 4), y)
        d(BLEND, 0)

    d.fill(0x101030, RECT, *SCREEN)
    for t in TIMES:
        yield
        in_bands(d, box(97 + 500 * t / 4, 100, max(1803 - 100 * t, 1301 + 50 * t), H), method, partial(shine, t))


def logo(d: Recorder, method: str) -> Iterator[None]:
    paths = ElementTree.parse(FOLDER / "logo.svg").findall("{*}path")
    for t in TIMES:
        yield
        transform = placed(960, 540, scale=0.9 + 0.2 * there_and_back(t), about=(200, 200))
        erase(d, 0x0A0C12, around([transform(38, 20), transform(362, 385)], 2), t == 0)
        for path in paths:
            if path.attrib["fill"].startswith("#"):
                d(SOLID, OPAQUE | int(path.attrib["fill"][1:], 16))
            else:
                d.linear(*transform(40, 40), *transform(360, 360), 0, 0xFF38BDF8, 1, 0xFF6D4AFF)
            d(PATH, *outline(path.attrib["d"], transform))


def loader(d: Recorder, method: str) -> Iterator[None]:
    for frame in range(FRAMES):
        yield
        share = frame % 90 / 90
        start, radius = 2 * pi * share, 32 + 48 * share
        end = start + 2 * pi * (0.1 + 0.75 * share)
        erase(d, 0x0A0C12, (785, 365, 350, 350), frame == 0)
        d.fill(0xFFCC33, RRECT, 960 - radius, 540 - radius, 2 * radius, 2 * radius, radius)
        d.fill(
            0x3399FF,
            PATH,
            *arc(MOVE, 174, start, end),
            *arc(None, 14, end, end + pi, *polar(160, end)),
            *arc(None, 146, end, start),
            *arc(None, 14, start + pi, start + 2 * pi, *polar(160, start)),
        )


def log_line(number: int) -> str:
    units = ("the journal", "network name resolution", "the display's backlight", "daily rotation of log files")
    return f"[{number / 10:8.3f}] Started {units[number % 4]} in {number * 37 % 900} ms"


def log(d: Recorder, method: str) -> Iterator[None]:
    def line(number: int) -> None:
        d.fill(0, RECT, 0, 0, 760, 34)
        write(d, log_line(number), 24, 0xB8C0CC, 0, 3)

    lines = [d.cached(partial(line, number), 760, 34) for number in range(30)]
    d.fill(0, RECT, *SCREEN)
    for frame in range(FRAMES):
        yield
        added, since = divmod(frame + 20, 30)
        if added and since == 0:
            lines.append(d.cached(partial(line, 29 + added), 760, 34))
        if frame and not (added and 0 < since <= 15):
            continue
        lag = 1 - ease(since / 15) if added else 0
        d(CLIP, 40, 30, 760, 1020)
        d.fill(0, RECT, 40, 30, 760, 1020)
        for age, image in enumerate(lines[:-32:-1]):
            height = age - lag
            strength = min(1, 30 - height, 1 + height) * (1 - 0.02 * max(0, height))
            if strength > 0:
                stamp(d, image, 40, round(1016 - 34 * height), strength)
        d(CLIP, *SCREEN)


def clock(d: Recorder, method: str) -> Iterator[None]:
    def corners(width: float, near: float, far: float, degrees: float) -> list[tuple[float, float]]:
        turn = placed(960, 540, radians(degrees))
        return [turn(-width / 2, -far), turn(width / 2, -far), turn(width / 2, -near), turn(-width / 2, -near)]

    def bar(colour: int, points: list[tuple[float, float]]) -> None:
        d.fill(colour, PATH, *(v for index, point in enumerate(points) for v in (LINE if index else MOVE, *point)))

    def face() -> None:
        d.fill(0x1E293B, RECT, *SCREEN)
        d.fill(WHITE, RRECT, 560, 140, 800, 800, 400)
        for minute in range(60):
            bar(0, corners(8, 344, 380, 6 * minute))
        bar(0, corners(28, 0, 240, 290))

    image = d.cached(face)
    d.restore(image, *SCREEN)
    for t in TIMES:
        yield
        hands = ((0, corners(20, 0, 340, 246 + t / 10)), (0xDC2626, corners(8, 0, 360, 30 + 6 * t)))
        for _, points in hands:
            d.restore(image, *around(points, 2))
        for colour, points in hands:
            bar(colour, points)


def levels(d: Recorder, method: str) -> Iterator[None]:
    def top(index: int, t: float) -> float:
        return 840 - 640 * there_and_back((t + 0.23 * index) / 0.7)

    d.fill(0x0B1020, RECT, *SCREEN)
    for t in TIMES:
        yield
        for index in range(32):
            x, now, before = 72 + 56 * index, top(index, t), top(index, t - 1 / 60)
            rect = box(x, min(now, before), x + 40, max(now, before) + 10 if t else 900)
            d(CLIP, *rect)
            d.fill(0x0B1020, RECT, *rect)
            d.fill(0x34D399, RRECT, x, now, 40, 900 - now, 10)


def toast(d: Recorder, method: str) -> Iterator[None]:
    def notice() -> None:
        d(CLEAR)
        d.sprite(bitmaps.box_shadow(800, 140, 28, 12, 0, 0.4), 0, 0)
        d.fill(WHITE, RRECT, 36, 28, 800, 140, 28)
        write(d, "The update has been installed", 44, 0x0F172A, 84, 72)

    image, picture = d.cached(notice, 872, 212, False), d.image(bitmaps.picture())
    d.restore(picture, *SCREEN)
    for t in TIMES:
        yield
        share = there_and_back(t / 1.5)
        y = round(862 - 90 * share)
        d.restore(picture, *box(524, y - 1, 1396, y + 213))
        stamp(d, image, 524, y, share)


def counter(d: Recorder, method: str) -> Iterator[None]:
    shown = ["", ""]
    d.fill(0x052E16, RECT, *SCREEN)
    for frame in range(FRAMES):
        yield
        texts = [f"{0.14 * frame:06.2f}", f"{0.21 * frame:06.2f} EUR"]
        for text, old, size, top in zip(texts, shown, (160, 64), (380, 620), strict=True):
            x = 500.0
            for index, char in enumerate(text):
                width = bitmaps.advance(char) * size
                if char != old[index : index + 1]:
                    d.fill(0x052E16, RECT, *box(x, top + 0.17 * size, x + width, top + 0.95 * size))
                    write(d, char, size, WHITE, x, top)
                x += width
        shown = texts


def chart(d: Recorder, method: str) -> Iterator[None]:
    points = points_of(source("chart")["sublayers"][0]["path"])
    lengths = np.cumsum([0, *(hypot(*step) for step in np.diff(points, axis=0))])

    def at(length: float) -> tuple[float, float]:
        x, y = (float(np.interp(length, lengths, values)) for values in zip(*points, strict=True))
        return x, y

    d.fill(WHITE, RECT, *SCREEN)
    for t in TIMES:
        yield
        # Only the line's end is drawn again, with as much before it as can reach those pixels.
        end = lengths[-1] * t / 4
        line = [at(end - 120), *(p for p, s in zip(points, lengths, strict=True) if end - 120 < s < end), at(end)]
        rect = around([at(end - lengths[-1] / FRAMES * step / 4) for step in range(5)], 6)
        d(CLIP, *rect)
        d.fill(WHITE, RECT, *rect)
        d.fill(0x2563EB, STROKE, 8, *(v for point in line for v in point))


def carousel(d: Recorder, method: str) -> Iterator[None]:
    small = d.cached(lambda: d(SCALE, d.image(bitmaps.picture()), 0, 0, 640, 360, 1), 640, 360)

    def card() -> None:
        d.fill(0x18181B, RECT, 0, 0, 644, 360)
        d(PATTERN, small)
        d(RRECT, 0, 0, 640, 360, 32)

    # The margin at its right wipes out the card's last place.
    image = d.cached(card, 644, 360)
    d.fill(0x18181B, RECT, *SCREEN)
    for frame in range(FRAMES):
        yield
        for index in range(5):
            stamp(d, image, 40 + 680 * index - 4 * frame, 360)


def script(name: str) -> list[str]:
    """What is sent to a scene that follows data."""

    def trains(first: int) -> str:
        return f"json trains={json.dumps([train(first + place) for place in range(12)])}"

    def when(frame: int) -> str:
        return f"{floor(frame / 60 * 1e6) / 1e6:.6f}"

    return {
        "board": [trains(0), *(f"{when(30 * first - 20)} {trains(first)}" for first in range(1, 9))],
        "log": [f"{when(30 * n - 890) if n >= 30 else ''} set line={json.dumps(log_line(n))}" for n in range(38)],
        "counter": [f"{when(frame)} set litres={0.14 * frame:.2f}" for frame in range(FRAMES)],
    }.get(name, [])


ONE, BANDS = [""], ["whole", "bands"]
TUNED: dict[Scene, list[str]] = {
    **dict.fromkeys((credits, ticker, wave, petals, bubbles, zoom, board, pages, frost, logo, loader), ONE),
    crossfade: BANDS,
    glow: BANDS,
    spokes: ["paths", "sprites"],
}
UNTUNED: dict[Scene, list[str]] = dict.fromkeys((log, clock, levels, toast, counter, chart, carousel), ONE)
"""Nobody profiles these, so that they show how a new scene would fare."""
