"""Drawing lists, which every peer replays. replay.h describes the format."""

from collections.abc import Callable, Iterator

import numpy as np

import bitmaps
from bitmaps import Array

W, H, FRAMES = 1920, 1080, 240
FRAME, IMAGE, TARGET, CLIP, CLEAR, SOLID, LINEAR, CONIC, PATTERN, RECT, RRECT, PATH, STROKE, BLIT, SCALE = range(15)
BLEND = 15
MOVE, LINE, CURVE = range(3)
OPAQUE, WHITE = 0xFF000000, 0xFFFFFF


class Recorder:
    def __init__(self, has_conic: bool) -> None:
        self.has_conic, self.pixels = has_conic, bytearray()
        self.ops: list[tuple[int, tuple[float, ...]]] = []
        self.sizes: list[tuple[int, int]] = []
        self.known: dict[int, int] = {}
        self.ramps: dict[tuple[float, ...], int] = {}
        self.surface(W, H, True)  # image 0 is the screen

    def __call__(self, op: int, *args: float) -> None:
        self.ops.append((op, args))

    def surface(self, w: int, h: int, opaque: int, offset: int = -1) -> int:
        self(IMAGE, len(self.sizes), w, h, opaque, offset)
        self.sizes.append((w, h))
        return len(self.sizes) - 1

    def image(self, array: Array) -> int:
        if id(array) not in self.known:
            h, w, _ = array.shape
            self.known[id(array)] = self.surface(w, h, int(array[..., 3].min() == 255), len(self.pixels))
            self.pixels += array.tobytes() + bytes(-array.nbytes % 64)
        return self.known[id(array)]

    def cached(self, draw: Callable[[], None], w: int = W, h: int = H, opaque: bool = True) -> int:
        image = self.surface(w, h, opaque)
        self(TARGET, image)
        draw()
        self(TARGET, 0)
        return image

    def fill(self, colour: int, shape: int, *args: float) -> None:
        self(SOLID, OPAQUE | colour)
        self(shape, *args)

    def linear(self, x0: float, y0: float, x1: float, y1: float, *stops: float) -> None:
        self(LINEAR, self.ramps.setdefault(stops, len(self.ramps)), x0, y0, x1, y1, *stops)

    def sprite(self, array: Array, x: int, y: int) -> None:
        self(BLIT, self.image(array), 0, 0, array.shape[1], array.shape[0], x, y)

    def restore(self, image: int, x: int, y: int, w: int, h: int) -> None:
        self(BLIT, image, x, y, w, h, x, y)

    def text(self, string: str, size: int, colour: int, x: int, y: int, centred: bool = False) -> None:
        glyphs = [bitmaps.glyph(char, size, colour) for char in string]
        x -= sum(g[3] for g in glyphs) // 2 if centred else 0
        for pixels, left, top, advance in glyphs:
            if pixels is not None:
                self.sprite(pixels, x + left, y + top)
            x += advance


Scene = Callable[[Recorder, str], Iterator[None]]
"""Records its setup, then one frame after each `yield`. The string names the method."""


def record(scene: Scene, method: str, has_conic: bool) -> tuple[Array, bytearray]:
    """(the drawing list as doubles, the pixels of its bitmaps). Images are declared first."""
    d = Recorder(has_conic)
    for _ in scene(d, method):
        d(FRAME)
    d(FRAME)
    ops = sorted(d.ops, key=lambda op: op[0] != IMAGE)
    return np.array([v for op, args in ops for v in (op, len(args), *args)], float), d.pixels
