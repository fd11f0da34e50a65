"""The kernel's virtual framebuffer at one bit a pixel, where a bit that is set is black."""

import base64

import pytest
from PIL import Image

from displays.screen import guest_fixture, picture
from support.guest import Machine
from support.program import wait_until

guest = guest_fixture(Machine(None, modules=["vfb"]), loads_driver=False, tools=("fbset",))


@pytest.fixture(scope="module", autouse=True)
def panel(guest):
    guest.run("insmod /modules/vfb.ko vfb_enable=1 && fbset -g 128 64 128 64 1")


def shown(guest):
    data = base64.b64decode(guest.run("head -c 1024 /dev/fb0 | base64"))
    return Image.frombytes("1", (128, 64), data, "raw", "1;IR").convert("RGB")


def test_the_console_puts_its_first_pixel_in_the_lowest_bit(guest):
    """An L whose bits were read in the wrong order would have its stem at the right."""
    guest.run(r"printf '\033[?25l\033[2J\033[HL' >/dev/tty1")

    def stem():
        cell = shown(guest).convert("L").crop((0, 0, 8, 16))
        ground = cell.getpixel((0, 0))
        return max(range(8), key=lambda x: (sum(cell.getpixel((x, y)) != ground for y in range(16)), x))

    wait_until(lambda: stem() < 4, "the L has its stem at the left")


@pytest.mark.parametrize("turn", ["0", "90"])
def test_mono_is_chosen_by_itself(screen, guest, turn):
    screen.show(f"--rotate {turn}")
    guest.run("vitrine set progress=0.5")
    expected = picture("128x64", 0.5, "--format", "mono", "--rotate", turn).tobytes()
    wait_until(lambda: shown(guest).tobytes() == expected, "the framebuffer holds the picture")
    assert screen.status()["outputs"][0]["format"] == "mono"
