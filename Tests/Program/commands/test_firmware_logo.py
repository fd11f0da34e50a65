"""The `bgrt` theme with tables that OVMF does not make. displays/test_firmware_logo.py has the real firmware."""

import random
import struct

import pytest
from PIL import Image

from support.program import decode, render, wait_until

LOGO = Image.frombytes("RGB", (61, 30), random.Random(1).randbytes(61 * 30 * 3))


def give_firmware(box, x, y, *, status=1, mode=None, logo=LOGO):
    """Give the sandbox a sysfs with a BGRT, and with `mode` as the firmware's video mode."""
    table = box.folder / "sys/firmware/acpi/bgrt"
    table.mkdir(parents=True)
    logo.save(table / "image", "BMP")
    for name, number in {"xoffset": x, "yoffset": y, "status": status}.items():
        (table / name).write_text(f"{number}\n")
    if mode:
        (box.folder / "sys/kernel/boot_params").mkdir(parents=True)
        (box.folder / "sys/kernel/boot_params/data").write_bytes(struct.pack("<15xB2xHH", 0x70, *mode).ljust(4096))
    box.run("mount --bind /run/sys /sys")


def framebuffer(box, settings=""):
    """Return the theme's frame as it is scanned out."""
    Image.new("RGB", (8, 8), "magenta").save(box.folder / "logo.png")
    box.configure(f"scene = bgrt\nset = logo=logo.png\nset = state=ready\n{settings}")
    box.plymouthd()
    return decode(box.run("vitrine screenshot -"))


def at(picture, x, y, size=LOGO.size):
    return picture.crop((x, y, x + size[0], y + size[1])).tobytes()


def has_fallback(picture):
    return (255, 0, 255) in {color for count, color in picture.getcolors(1 << 20) if count > 1000}


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
def test_the_logo_keeps_its_pixels_however_the_scene_is_turned(box, rotate):
    give_firmware(box, 101, 50)
    picture = framebuffer(box, f"rotate = {rotate}")
    assert at(picture, 101, 50) == LOGO.tobytes() and not has_fallback(picture)


@pytest.mark.parametrize("turns", [1, 2, 3])
def test_the_rotation_in_the_table(box, turns):
    """As in Plymouth, one quarter turn is a panel with its left side up, and the offsets are of the upright screen."""
    give_firmware(box, 101, 50, status=turns << 1)
    upright = framebuffer(box, f"rotate = {360 - 90 * turns}").rotate(-90 * turns, expand=True)
    assert at(upright, 101, 50) == LOGO.tobytes()


def test_in_another_video_mode_it_stays_where_the_monitor_showed_it(box):
    give_firmware(box, 130, 40, mode=(320, 240), logo=Image.new("RGB", (60, 30), "lime"))
    assert framebuffer(box).crop((0, 0, 640, 240)).getbbox() == (260, 80, 380, 140)


def test_a_logo_that_is_off_the_screen_is_brought_onto_it(box):
    give_firmware(box, 930, 4_000_000_000)
    assert at(framebuffer(box), 290, 168) == LOGO.tobytes()


def test_a_damaged_logo_is_logged_and_the_fallback_shows(box):
    give_firmware(box, 101, 50)
    image = box.folder / "sys/firmware/acpi/bgrt/image"
    image.write_bytes(image.read_bytes()[:999])
    assert has_fallback(framebuffer(box))
    wait_until(lambda: "bgrt/image: Damaged BMP" in box.log(), "the cause is logged")


def test_with_no_table_the_fallback_shows(box):
    box.run("mount -t tmpfs none /sys")
    assert has_fallback(framebuffer(box)) and box.status()["warnings"] == []


def test_render_is_the_same_on_every_machine(box):
    give_firmware(box, 101, 50)
    assert decode(box.run("vitrine render bgrt --size 640x480 -o -")) == render("bgrt", "--size", "640x480")
