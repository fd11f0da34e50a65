"""Writes starting inputs for the `picture` fuzz target: small files of every format, by Pillow. Argument: FOLDER."""

import itertools
import sys
from pathlib import Path
from typing import Any

from PIL import Image, ImageCms, PngImagePlugin


def frame(number: int, mode: str) -> Image.Image:
    picture = Image.new("RGBA", (19, 13), (200, 40, 90, 0 if number % 2 else 255))
    picture.paste((10, 90 * number, 250, 140), (3 * number, number, 3 * number + 6, 9))
    return picture.convert(mode)


def main(folder: Path) -> None:
    exif = Image.Exif()
    exif[0x112] = 6
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"-XYZ").replace(b"gXYZ", b"rXYZ").replace(b"-XYZ", b"gXYZ")
    codes = PngImagePlugin.PngInfo()
    codes.add(b"cICP", bytes([12, 13, 0, 1]))
    extras: list[dict[str, Any]] = [
        {"exif": exif, "lossless": True, "progressive": True},
        {"icc_profile": srgb, "disposal": 2, "blend": 1},
        {"icc_profile": swapped, "disposal": 1, "interlace": True},
        {"pnginfo": codes, "default_image": True},
    ]
    kinds = {"png": "RGBA P LA I;16", "jpeg": "RGB L CMYK", "webp": "RGB RGBA", "gif": "RGBA RGB", "bmp": "RGBA P 1"}
    folder.mkdir(parents=True, exist_ok=True)
    for kind, modes in kinds.items():
        counts = (1,) if kind in ("jpeg", "bmp") else (1, 4)
        for index, (mode, options, count) in enumerate(itertools.product(modes.split(), extras, counts)):
            if count > 1 and mode in ("RGB", "RGBA"):
                options = options | {"save_all": True, "append_images": [frame(n, mode) for n in range(1, count)]}
            frame(0, mode).save(folder / f"{index}.{kind}", **options)


main(Path(sys.argv[1]))
