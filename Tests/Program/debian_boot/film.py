"""Screenshots of a boot, taken as fast as QEMU gives them and told apart by their colours."""

import time
from collections.abc import Callable
from itertools import groupby

from PIL import Image

from support.guest import Guest

PATIENCE = 600
"""Seconds. An emulated Debian on a busy host is slow."""

RED_CONSOLE = "vt.default_red=170"
"""A kernel argument that colours the console's background, so that a console with no text on it counts too."""

KINDS = {
    (0x10, 0x20, 0x40): "splash",  # site.yaml
    (0x06, 0x0D, 0x1A): "prompt",  # the same, dimmed
    (192, 192, 192): "application",  # modetest's first bar
    (170, 0, 0): "console",
    (0, 0, 0): "black",
}
FAILURE = (0xF8, 0x71, 0x71)  # site.yaml
FIELD_EDGE = (0x6C, 0x9E, 0xFF)


def kind(frame: Image.Image) -> str:
    """Name a frame by the commonest colour in its top left corner."""
    _, color = max(frame.crop((0, 0, 100, 100)).getcolors(10_000) or [])
    return next((name for known, name in KINDS.items() if known == color), "other")


def count(frame: Image.Image, color: tuple[int, int, int]) -> int:
    return sum(number for number, found in frame.getcolors(frame.width * frame.height) or [] if found == color)


def bar_length(frame: Image.Image) -> int:
    """Return the width of the bar's filled part, which is bright whatever colour the state gives it."""
    box = frame.crop((0, 530, 800, 570)).convert("L").point([0] * 110 + [255] * 146).getbbox()
    return box[2] - box[0] if box else 0


def dots(frame: Image.Image) -> int:
    """Return how many characters the password field shows, by the row of pixels that crosses the most dots."""
    field = [y for y in range(frame.height) if frame.getpixel((400, y)) == FIELD_EDGE]
    rows = [
        frame.crop((190, y, 610, y + 1)).convert("L").tobytes()
        for y in range(min(field, default=0), max(field, default=0))
    ]
    runs = [[len(list(run)) for value, run in groupby(row) if value == 255] for row in rows]
    return max((len(lengths) for lengths in runs if len(set(lengths)) == 1 and lengths[0] >= 7), default=0)


class Film:
    def __init__(self, guest: Guest) -> None:
        self.guest = guest
        self.kinds: list[str] = []
        """What has been on screen since the last `cut`, without repeats."""
        self.bar: list[int] = []
        """The bar's length in each frame of the splash."""
        self._saved = 0

    def until(self, name: str, condition: Callable[[Image.Image], object] | None = None) -> Image.Image:
        """Film until a frame meets the condition, or is of the kind `name`. That frame is saved under the name."""
        deadline = time.monotonic() + PATIENCE
        while True:
            frame = self.guest.screenshot()
            seen = kind(frame)
            if self.kinds[-1:] != [seen]:
                self.kinds.append(seen)
                self.save(frame, f"first-{seen}")
            if seen == "splash":
                self.bar.append(bar_length(frame))
            if condition(frame) if condition else seen == name:
                self.save(frame, name)
                return frame
            assert time.monotonic() < deadline, f"never saw {name}, only {self.kinds}; see {self.guest.folder}"
            time.sleep(0.03)

    def cut(self) -> list[str]:
        kinds, self.kinds = self.kinds, []
        return kinds

    def save(self, frame: Image.Image, name: str) -> None:
        self._saved += 1
        frame.save(self.guest.folder / f"{self._saved:02}-{name}.png", compress_level=1)
