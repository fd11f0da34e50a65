"""Every kind of BMP file, against Pillow's decoder."""

import io
import itertools
import random
import struct

import pytest
from PIL import Image, ImageChops

from support.program import render

WIDTH, HEIGHT = 37, 11


def bmp(depth, pixels, *, header=40, compression=0, masks=(), height=HEIGHT):
    if header == 12:
        info = struct.pack("<IHHHH", header, WIDTH, height, 1, depth)
    else:
        info = struct.pack("<IiiHHI20x", header, WIDTH, height, 1, depth, compression)
        info = (info + struct.pack(f"<{len(masks)}I", *masks)).ljust(header, b"\0")
    if depth <= 8:
        info += random.Random(depth).randbytes((3 if header == 12 else 4) << depth)
    return b"BM" + struct.pack("<I4xI", 14 + len(info) + len(pixels), 14 + len(info)) + info + pixels


def rows(depth, **options):
    return bmp(depth, random.Random(1).randbytes((WIDTH * depth + 31) // 32 * 4 * HEIGHT), **options)


def runs(depth):
    """Each row has repeats, and literal pixels with and without padding."""
    chance, data = random.Random(2), b""
    for _ in range(HEIGHT):
        for count in (6, 8) if depth == 4 else (5, 9):
            literal = chance.randbytes(count * depth // 8)
            data += bytes([0, count]) + literal + bytes(len(literal) % 2)
        data += bytes([10, chance.randrange(256), 13, chance.randrange(256), 0, 0])
    return bmp(depth, data + b"\0\1", compression=1 if depth == 8 else 2)


def saved(mode):
    file = io.BytesIO()
    noise = Image.frombytes("RGB", (WIDTH, HEIGHT), random.Random(3).randbytes(3 * WIDTH * HEIGHT))
    noise.convert(mode).save(file, "BMP")
    return file.getvalue()


FILES = {
    **{f"{d} bits, header {h}": rows(d, header=h) for d, h in itertools.product([1, 4, 8, 24], [12, 40, 124])},
    **{f"Pillow's {mode}": saved(mode) for mode in ["1", "L", "P", "RGB", "RGBA"]},
    "555": rows(16),
    "565": rows(16, compression=3, masks=[0xF800, 0x7E0, 0x1F]),
    "32 bits": rows(32),
    "top down": rows(24, height=-HEIGHT),
    "alpha": rows(32, header=108, compression=3, masks=[0xFF0000, 0xFF00, 0xFF, 0xFF000000]),
    "alpha last": rows(32, header=56, compression=3, masks=[0xFF000000, 0xFF0000, 0xFF00, 0xFF]),
    "runs of bytes": runs(8),
    "runs of nibbles": runs(4),
}


@pytest.mark.parametrize("name", FILES)
def test_we_see_what_pillow_sees(name, tmp_path):
    (tmp_path / "picture").write_bytes(FILES[name])
    theirs = Image.open(tmp_path / "picture").convert("RGBA")
    expected = Image.alpha_composite(Image.new("RGBA", theirs.size, "black"), theirs).convert("RGB")
    difference = ImageChops.difference(render(tmp_path / "picture", "--size", f"{WIDTH}x{HEIGHT}"), expected)
    # Pillow rounds short channels down, and we round them to nearest.
    assert max(difference.tobytes()) <= (1 if name in ("555", "565") else 0)
    assert len(set(expected.tobytes())) > 1
