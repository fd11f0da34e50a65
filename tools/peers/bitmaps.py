"""The bitmaps of WORKLOADS.md, as premultiplied BGRA arrays."""

import functools
from typing import Any

import numpy as np
import numpy.typing as npt
from PIL import Image, ImageDraw, ImageFont

Array = npt.NDArray[Any]
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"


def centres(w: int, h: int) -> tuple[Array, Array]:
    x, y = np.meshgrid(np.arange(w) + 0.5, np.arange(h) + 0.5)
    return x, y


def bgr(colour: int) -> Array:
    return np.array([colour & 255, colour >> 8 & 255, colour >> 16 & 255], float)


def mix(a: Array, b: Array, t: Array) -> Array:
    return np.asarray(a + (b - a) * np.clip(t, 0, 1)[..., None])


def pack(colour: Array, alpha: Array) -> Array:
    alpha = alpha[..., None]
    return np.asarray(np.rint(np.concatenate([colour * alpha, 255 * alpha], 2)).clip(0, 255).astype(np.uint8))


def coverage(size: tuple[int, int], x: float, y: float, w: float, h: float, r: float) -> Array:
    """Coverage of a rounded rectangle on a canvas of the given size."""
    px, py = centres(*size)
    dx = np.maximum(abs(px - x - w / 2) - w / 2 + r, 0)
    dy = np.maximum(abs(py - y - h / 2) - h / 2 + r, 0)
    return np.asarray(np.clip(r + 0.5 - np.hypot(dx, dy), 0, 1))


def blur(a: Array, sigma: int) -> Array:
    kernel = np.exp(-0.5 * (np.arange(-3 * sigma, 3 * sigma + 1) / sigma) ** 2)
    for axis in (0, 1):
        a = np.apply_along_axis(np.convolve, axis, a, kernel / kernel.sum(), "same")
    return a


@functools.cache
def logo() -> Array:
    size = (320, 320)
    x, y = centres(*size)
    tile = coverage(size, 40, 40, 240, 240, 60)
    d = np.hypot(x - 160, y - 160)
    ring = np.clip(10.5 - abs(d - 68), 0, 1) * np.clip(np.maximum(abs(x - 160) - 29.5, y - 160), 0, 1)
    mark = np.maximum(ring, coverage(size, 150, 72, 20, 92, 10))
    colour = mix(mix(bgr(0x38BDF8), bgr(0x6D4AFF), (x + y - 80) / 480), bgr(0xFFFFFF), mark)
    return pack(colour, tile + (1 - tile) * 0.6 * blur(tile, 13))


@functools.cache
def picture() -> Array:
    x, y = centres(1920, 1080)
    c = mix(mix(bgr(0x1B2A6B), bgr(0xD9587B), y / 420), bgr(0xFFC978), (y - 380) / 260)
    d = np.hypot(x - 1240, y - 470)
    c = mix(c, bgr(0xFFF3D0), np.maximum(90.5 - d, 0.6 * np.exp(-d / 220)))
    for k, colour in enumerate((0xB0598A, 0x77407F, 0x452C66, 0x1D1840)):
        ridge = (
            600 + 115 * k + sum(70 / n * np.sin(x * n * n / (330 + 40 * k) + 2.1 * k + n) for n in (1, 2, 3, 5)) * 0.7
        )
        c = mix(c, mix(bgr(colour), bgr(colour) * 0.7, (y - ridge) / 260), y - ridge + 0.5)
    grain = ((x.astype(np.int64) * 73856093 ^ y.astype(np.int64) * 19349663) >> 7) % 7 - 3
    return pack(c + grain[..., None], np.ones_like(x))


@functools.cache
def other_picture() -> Array:
    return np.ascontiguousarray(picture()[:, ::-1, [2, 1, 0, 3]])


@functools.cache
def frosted_picture() -> Array:
    blurred = np.stack([blur(picture()[..., channel].astype(float), 16) for channel in range(3)], 2)
    return pack(0.75 * blurred + 64, np.ones(blurred.shape[:2]))


@functools.cache
def light(colour: int) -> Array:
    x, y = centres(800, 800)
    return pack(bgr(colour), np.clip(1 - np.hypot(x - 400, y - 400) / 400, 0, 1))


@functools.cache
def box_shadow(w: int, h: int, radius: int, sigma: int, colour: int, opacity: float) -> Array:
    """The shadow of a rounded rectangle, with a margin of three times sigma."""
    margin = 3 * sigma
    shape = coverage((w + 2 * margin, h + 2 * margin), margin, margin, w, h, radius)
    return pack(bgr(colour), opacity * blur(shape, sigma))


def card_shadow() -> Array:
    return box_shadow(420, 280, 20, 10, 0x0F172A, 0.25)


def tip_shadow() -> Array:
    return box_shadow(80, 80, 40, 8, 0, 0.8)


@functools.cache
def inner_shadow() -> Array:
    outside = 1 - blur(coverage((928, 76), 16, 19, 896, 44, 22), 3)[16:-16, 16:-16]
    return pack(bgr(0), 0.5 * outside * coverage((896, 44), 0, 0, 896, 44, 22))


@functools.cache
def advance(text: str) -> float:
    """In ems."""
    return ImageFont.truetype(FONT, 2048).getlength(text) / 2048


@functools.cache
def glyph(char: str, size: int, colour: int) -> tuple[Array | None, int, int, int]:
    """(pixels or None, left, top, advance). Rendering at 8x and averaging removes the hinting."""
    font = ImageFont.truetype(FONT, 8 * size, layout_engine=ImageFont.Layout.BASIC)
    canvas = Image.new("L", (24 * size, 24 * size))
    ImageDraw.Draw(canvas).text((8 * size, 16 * size), char, 255, font, "ls")
    canvas = canvas.reduce(8)
    step = int(advance(char) * size + 0.5)
    box = canvas.getbbox()
    if not box:
        return None, 0, 0, step
    return pack(bgr(colour), np.asarray(canvas.crop(box)) / 255), box[0] - size, box[1] - 2 * size, step
